"""FAARKLE: play Farkle with friends in Discord."""

__version__ = "3.0.0"
