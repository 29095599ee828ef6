"""Review: a finished game's figures for anyone, and for each player their own costliest decisions."""

from collections.abc import Iterator

from bot.chat.components import BLUE, button, card, row
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.game.state import Game
from bot.services.analysis import jobs
from bot.services.analysis.analyst import Analyst
from bot.services.tables.moves import Moves
from bot.strategy.moves import Decision, Performance
from bot.table.refusals import GameOver
from bot.table.table import Finished
from bot.words.coach import basis, move, worth
from bot.words.dice import Emojis, pictures
from bot.words.language import Language
from bot.words.markup import lines
from cogs.farkle.result import figures
from cogs.farkle.result.buttons import Review
from cogs.farkle.rules.buttons import ShowKey


class ReviewButton:
    def __init__(self, moves: Moves, analyst: Analyst, emojis: Emojis) -> None:
        self._moves = moves
        self._analyst = analyst
        self._emojis = emojis

    def add_routes(self, router: Router) -> None:
        router.add(Review, self._review)

    async def _review(self, reply: Reply, pressed: Review) -> None:
        table = await self._moves.table(reply, pressed.table)
        say = reply.say
        if not isinstance(table.phase, Finished):
            raise GameOver
        seat = next((index for index, player in enumerate(table.players) if player.user == reply.user), None)
        review = await self._analyst.review(table, seat, reply.user)
        own = say("### 🔍 The game in figures")
        if seat is not None:
            own = words(table.phase.game, review.verdict.forms[seat], review, say, self._emojis)
        key = None if table.contest else row(button(say("Dice key"), ShowKey(table.id)))
        await reply.private(Screen([card(BLUE, own, figures.words(table, review, say), key)]))


def words(game: Game, form: Performance, review: jobs.ReviewResult, say: Language, emojis: Emojis) -> str:
    mistakes = review.mistakes
    if not form.decisions:
        return say("🔍 You had no decision that could matter in that game, so there is nothing to review.")
    heading = say.plural(
        "### 🔍 You found the best move in {sound} of {count} decision",
        "### 🔍 You found the best move in {sound} of {count} decisions",
        form.decisions,
        sound=form.sound,
    )
    costliest = (_mistake(decision, say, emojis) for decision in mistakes)
    return lines(heading, *costliest, basis(game, say, exact=review.verdict.exact) if mistakes else say("Flawless!"))


def _mistake(decision: Decision, say: Language, emojis: Emojis) -> str:
    game, made, best = decision
    return lines(
        say(
            "**Round {round}**, on {score} with {points} at stake: {dice}",
            round=game.round,
            score=game.mover.score,
            points=game.at_stake,
            dice=pictures(game.turn.dice, emojis),
        ),
        *_scores(game, say),
        say("- You: {move} · {worth}", move=move(made, say, emojis), worth=worth(game, made, say)),
        say("- Better: {move} · **{worth}**", move=move(best, say, emojis), worth=worth(game, best, say)),
    )


def _scores(game: Game, say: Language) -> Iterator[str]:
    """Give what the move was up against."""
    rivals = [
        say.number(game.seats[seat].score) for seat in game.standings if seat in game.playing and seat != game.turn.seat
    ]
    if rivals:
        yield say.plural(
            "- Your rival had {scores}", "- Your rivals had {scores}", len(rivals), scores=say.listing(rivals)
        )
    if game.last_turn and game.to_lead:
        yield say("- It was your last turn, and you needed {points} to lead", points=game.to_lead)
    elif game.out is None and game.rules.ending != "rounds":
        yield say("- You needed {points} to go out", points=game.rules.goal - game.mover.score)
