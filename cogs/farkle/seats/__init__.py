"""The commands that join, leave, kick, show the board again, end a game, or take a break."""
