"""Review: a finished game's figures for anyone, and for each player the habit that cost them most."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.components import BLUE, Style, button, card, row, separator
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.services.analysis.analyst import Analyst
from bot.services.tables.actions import Actions
from bot.store import yells
from bot.store.database import Database
from bot.strategy import puzzles
from bot.strategy.moves import Decision, Performance
from bot.strategy.puzzles import Lesson
from bot.table.refusals import GameOver
from bot.table.table import Finished
from bot.words.coach import move, move_figures, value_footnote
from bot.words.dice import Emojis, pictures
from bot.words.language import Language
from bot.words.markup import dotted, lines, small
from cogs.farkle.coach import habits
from cogs.farkle.coach.buttons import TryAgain
from cogs.farkle.coach.reasons import better_button
from cogs.farkle.coach.screens import when_to_bank
from cogs.farkle.result import figures
from cogs.farkle.result.buttons import Highlights, Review
from cogs.farkle.rules.buttons import ShowKey


@dataclass
class ReviewButton:
    database: Database
    actions: Actions
    analyst: Analyst
    emojis: Emojis

    def add_routes(self, router: Router) -> None:
        router.add(Review, self._review)
        router.add(Highlights, self._highlights)

    async def _review(self, reply: Reply, pressed: Review) -> None:
        """Privately show the game's figures, with the caller's own review if they played and it was judged.

        Raise GameOver unless the table's phase is Finished.
        """
        table = await self.actions.table(reply, pressed.table)
        say = reply.say
        if not isinstance(table.phase, Finished):
            raise GameOver
        seat = next((index for index, player in enumerate(table.players) if player.user == reply.user), None)
        verdict = await self.analyst.judge(table.id, reply.user)
        grouped = {} if seat is None else puzzles.lessons({table.id: verdict}, {table.id: seat})
        worst = next(iter(grouped.values()), [])
        review = await self.analyst.review(table.id, [lesson.mistake for lesson in worst[:1]], reply.user)
        crowded = figures.is_crowded(table)
        own = say("### 🔍 The game in figures")
        if seat is not None and not figures.predates_judging(table, verdict):
            form = verdict.forms[seat]
            own = words(form, worst, review.mistakes, say, self.emojis, exact=verdict.exact, crowded=crowded)
        learning = row(
            button(say("Try again"), TryAgain(table.id), Style.PRIMARY) if grouped else None,
            when_to_bank(table.id, say),
        )
        yelled = await yells.counts_by_seat(self.database, table.id)
        everyone = figures.words(table, verdict, review.runs, yelled, say)
        highlights_apart = crowded and figures.highlight_lines(table, review.runs, yelled, say)
        highlights = button(say("Highlights"), Highlights(table.id)) if highlights_apart else None
        more = None if table.contest else row(highlights, button(say("Dice key"), ShowKey(table.id)))
        await reply.private(Screen([card(BLUE, own, learning, separator() if everyone else None, everyone, more)]))

    async def _highlights(self, reply: Reply, pressed: Highlights) -> None:
        """Privately show the highlights that a crowded Review has no room for."""
        table = await self.actions.table(reply, pressed.table)
        if not isinstance(table.phase, Finished):
            raise GameOver
        runs = (await self.analyst.review(table.id, [], reply.user)).runs
        told = figures.highlight_lines(table, runs, await yells.counts_by_seat(self.database, table.id), reply.say)
        await reply.private(Screen([card(BLUE, lines(reply.say("### 🔍 The game in figures"), *told))]))


def words(
    form: Performance,
    worst: Sequence[Lesson],
    mistakes: Sequence[Decision],
    say: Language,
    emojis: Emojis,
    *,
    exact: bool,
    crowded: bool = False,
) -> str:
    """Return a player's own review: their costliest habit with an example, or praise if they made no mistake.

    `worst` holds the mistakes of that habit, and `mistakes` holds the one to show as the example.
    """
    if not form.decisions:
        return say("🔍 You had no decision that could matter in that game, so there is nothing to review.")
    found = say.plural(
        "You found the best move in {sound} of {count} decision.",
        "You found the best move in {sound} of {count} decisions.",
        form.decisions,
        sound=form.sound,
    )
    if not worst:
        return lines(say("### 🔍 Flawless!"), found)
    (example,) = mistakes
    return lines(
        habits.in_one_game(worst, say),
        _mistake(example, say, emojis),
        better_button(example.game, example.made, example.best, say, emojis),
        value_footnote(example.game, say, exact=exact),
        None if crowded else small(found),  # their row of figures says as much
    )


def _mistake(decision: Decision, say: Language, emojis: Emojis) -> str:
    game = decision.game
    by_opening_scores = game.all_at_once and not game.in_finale
    rivals = [game.seats[seat].score for seat in game.playing if seat != game.turn.seat]
    if rivals:
        scores = say("on {score} against {rival}", score=game.mover.score, rival=max(rivals))
    else:
        scores = say("on {score}", score=game.mover.score)
    return lines(
        small(
            dotted(
                say("As round {round} began", round=game.round)
                if by_opening_scores
                else say("Round {round}", round=game.round),
                scores,
                say("{points} needed to lead", points=game.to_lead) if game.last_turn and game.to_lead else None,
            )
        ),
        dotted(pictures(game.turn.dice, emojis), say("turn so far {points}", points=game.turn.points))
        if game.turn.dice
        else None,
        say("You: {move}", move=move(decision.made, say, emojis)),
        move_figures(game, decision.made, say),
        say("Better: {move}", move=move(decision.best, say, emojis)),
        move_figures(game, decision.best, say),
    )
