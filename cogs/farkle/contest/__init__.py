"""Contests: /farkle race, /farkle daily, and the cards and results of the weekly night."""
