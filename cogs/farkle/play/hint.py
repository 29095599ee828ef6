"""Hint: a line on the board with the best move, and the taps that make it."""

from functools import partial

from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.game.scoring import Dice
from bot.services.analysis.analyst import Analyst
from bot.services.tables.actions import Actions
from bot.strategy.moves import Move
from bot.strategy.taps import Press, Taps, taps
from bot.table import checks, modes, play
from bot.table.table import HintedMove, Playing
from bot.words.coach import move, move_value
from bot.words.dice import Emojis, pictures
from bot.words.language import Language, mark
from bot.words.markup import spaced
from cogs.farkle.play.buttons import Hint
from cogs.guidance import refusals

_PRESSES: dict[Press, str] = {
    "roll": mark("Press **{Roll}**."),
    "bank": mark("Press **{Bank}**."),
    "keep": mark("Press **{Keep}**."),
    "take_over": mark("Press **{Take over}**."),
}


class HintButton:
    def __init__(self, actions: Actions, analyst: Analyst) -> None:
        self._actions = actions
        self._analyst = analyst

    def add_routes(self, router: Router) -> None:
        router.add(Hint, self._hint)

    async def _hint(self, reply: Reply, button: Hint) -> None:
        table = await self._actions.table(reply, button.table)
        playing = checks.require_mover(table, reply.user, button.step)
        if not modes.of(table).offers_hints(table):
            raise refusals.WordedRefusal(mark("Hints are off in this game. The host can allow them in the next lobby."))
        found = await self._analyst.hint(playing.game, reply.user)
        hint = HintedMove(*found.moves[0], exact=found.exact)
        await self._actions.press(
            reply, table.id, partial(play.show_hint, user=reply.user, step=button.step, hint=hint)
        )


def line(playing: Playing, say: Language, emojis: Emojis) -> str | None:
    """Return the hint's line for the board, with directions from the dice now held, or None if there is no hint."""
    if not (hint := playing.hint):
        return None
    game = playing.game
    best = Move(hint.action, hint.keep, hint.value)
    advice = say("💡 **Best:** {move} · **{worth}**", move=move(best, say, emojis), worth=move_value(game, best, say))
    estimate = None if hint.exact or game.practice else say("(an estimate)")
    return spaced(advice, estimate, _tap_instructions(taps(game, playing.held, best), best.keep, say, emojis))


def _tap_instructions(way: Taps, keep: Dice, say: Language, emojis: Emojis) -> str:
    tap = say("Tap {dice}.", dice=pictures(way.tap, emojis)) if way.tap else None
    if way.repeats_a_group(keep):
        tap = say("Tap until you keep {dice}.", dice=pictures(keep, emojis))
    return spaced(
        "👉",
        say("Tap {dice} again to let go.", dice=pictures(way.release, emojis)) if way.release else None,
        tap,
        say(_PRESSES[way.press]),
    )
