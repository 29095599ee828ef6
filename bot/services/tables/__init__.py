"""Saving moves, running clocks and computers, and keeping a table's messages in step."""
