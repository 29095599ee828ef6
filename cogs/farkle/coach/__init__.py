"""Learning from one's own mistakes: Try again, /farkle train, and when to bank."""
