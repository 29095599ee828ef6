"""Rendering of dice, animated letters, charts and the score sheet to bytes."""
