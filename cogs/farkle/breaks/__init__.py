"""A game on a break: its card, and taking it up again."""
