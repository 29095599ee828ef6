"""Coming and going by command: join, leave, kick, finding the board again, and ending a game or putting it by."""
