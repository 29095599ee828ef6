"""The game of Farkle. Pure: no I/O, clock or Discord."""

from bot.game.rules import PRESETS
from bot.game.scoring import score

__all__ = ["PRESETS", "score"]
