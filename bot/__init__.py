"""FAARKLE: play Farkle with friends in Discord."""

__version__ = "2.0.0"
