"""Yell: the button under a FAARKLE, which makes it louder."""
