"""FAARKLE: play Farkle with friends in Discord."""

__version__ = "1.0.0"
