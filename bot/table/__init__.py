"""A table is a game with what surrounds it: the channel, the people, the clock. Pure."""
