"""Errors and refusals in words, what to do next, and the buttons that start a game."""
