"""Hint: the best move, and the taps that make it."""

from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.game.selection import Held
from bot.game.state import Game
from bot.services.analysis import jobs
from bot.services.analysis.analyst import Analyst
from bot.services.tables.moves import Moves
from bot.strategy.taps import Press, Taps, taps
from bot.table import checks
from bot.words.coach import basis, move, worth
from bot.words.dice import Emojis, pictures
from bot.words.language import Language, mark
from bot.words.markup import lines, spaced
from cogs.farkle.play.buttons import Hint
from cogs.guidance import refusals

_PRESSES: dict[Press, str] = {
    "roll": mark("Press **{Roll}**."),
    "bank": mark("Press **{Bank}**."),
    "keep": mark("Press **{Keep}**."),
    "take_over": mark("Press **{Take over}**."),
}


class HintButton:
    def __init__(self, moves: Moves, analyst: Analyst, emojis: Emojis) -> None:
        self._moves = moves
        self._analyst = analyst
        self._emojis = emojis

    def add_routes(self, router: Router) -> None:
        router.add(Hint, self._hint)

    async def _hint(self, reply: Reply, button: Hint) -> None:
        table = await self._moves.table(reply, button.table)
        say = reply.say
        playing = checks.to_move(table, reply.user, button.step)
        if not table.hints_on:
            raise refusals.HintsOff
        hint = await self._analyst.hint(playing.game, reply.user)
        await reply.private(words(playing.game, playing.held, hint, say, self._emojis))


def words(game: Game, held: Held, hint: jobs.HintResult, say: Language, emojis: Emojis) -> str:
    best, *rest = hint.moves
    if rest:
        second = say("Runner-up: {move} · {worth}", move=move(rest[0], say, emojis), worth=worth(game, rest[0], say))
    else:
        second = say("It is your only move.")
    first = say("💡 **Best:** {move} · **{worth}**", move=move(best, say, emojis), worth=worth(game, best, say))
    return lines(first, _how(taps(game, held, best), say, emojis), second, basis(game, say, exact=hint.exact))


def _how(way: Taps, say: Language, emojis: Emojis) -> str:
    return spaced(
        "👉",
        say("Release ✓ {dice}.", dice=pictures(way.release, emojis)) if way.release else None,
        say("Tap {dice}.", dice=pictures(way.tap, emojis)) if way.tap else None,
        say(_PRESSES[way.press]),
    )
