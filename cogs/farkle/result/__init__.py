"""The end of a game: its winner, standings, chart, highlights and review."""
