"""A game on a break: its card, and resuming it."""
