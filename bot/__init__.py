"""FAARKLE: play Farkle with friends in Discord."""
