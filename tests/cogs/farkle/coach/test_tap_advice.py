"""Advice on which dice to tap, where one tap takes several."""

from msgspec.structs import replace

from bot.strategy.moves import Move
from bot.table.table import HintedMove
from bot.words.language import ENGLISH
from cogs.farkle.coach.reasons import better_button
from cogs.farkle.play import hint
from tests.support.tables import after, playing, rolling

FIVE_SIXES = (6,) * 5
EMOJIS = {f"die_{face}": str(face) for face in range(1, 7)}
THROWN = after(playing(), rolling("666665"))


def test_the_coach_shows_all_five_dice_to_keep():
    advice = better_button(THROWN.game, Move("roll", (5, *FIVE_SIXES)), Move("roll", FIVE_SIXES), ENGLISH, EMOJIS)
    assert advice.endswith("tap until you keep 6 6 6 6 6.")


def test_a_hint_shows_all_five_dice_to_keep():
    hinted = replace(THROWN.phase, hint=HintedMove("roll", FIVE_SIXES, 0.5, exact=True))
    assert "Tap until you keep 6 6 6 6 6." in hint.line(hinted, ENGLISH, EMOJIS)
