"""A puzzle, its answer, and the table of when to bank."""

from collections.abc import Iterator, Sequence

from bot.chat.components import BLUE, GOLD, GREEN, Part, Style, button, card, row
from bot.chat.screen import Screen
from bot.game.rules import Named, Rules
from bot.game.scoring import as_keep
from bot.game.state import Game
from bot.strategy.moves import Move
from bot.strategy.puzzles import Lesson, Puzzle
from bot.words import coach, scoring
from bot.words import rules as rules_words
from bot.words.dice import Emojis, digits, pictures
from bot.words.language import Language
from bot.words.markup import dotted, lines, small
from cogs.farkle.coach import buttons, reasons


def question(
    puzzle: Puzzle, lesson: Lesson, at: buttons.NextPuzzle, intro: str | None, say: Language, emojis: Emojis
) -> Screen:
    game = puzzle.game
    where = at.course, at.number, at.run, lesson.game_id, lesson.mistake.step
    choices = (
        row(button(_label(game, move, say), buttons.Answer(*where, move.action, buttons.as_number(move.keep))))
        for move in puzzle.choices
    )
    words = lines(
        say("### 🎯 What is the best move?"),
        *situation(game, say),
        say("Turn so far: **{points}**", points=game.turn.points),
        f"## {pictures(game.turn.dice, emojis)}" if game.turn.dice else None,
    )
    below = row(when_to_bank(lesson.game_id, say)) if at.course == buttons.RECENT else None
    return Screen([card(BLUE, intro, words, *choices, _run(at.run, say), below)])


def answer(puzzle: Puzzle, chosen: Move, pressed: buttons.Answer, say: Language, emojis: Emojis) -> Screen:
    game = puzzle.game
    right = puzzle.is_right(chosen)
    run = pressed.run + 1 if right else 0
    rows = (
        dotted(
            f"{'✅' if puzzle.is_right(move) else '❌' if move == chosen else '▫️'} {coach.move(move, say, emojis)}",
            f"**{coach.worth(game, move, say)}**" if move == chosen else coach.worth(game, move, say),
            say("your move in the game") if move == puzzle.made else None,
        )
        for move in sorted({*puzzle.choices, chosen}, key=puzzle.moves.index)
    )
    if not right:
        heading = say("### ❌ There was a better move")
    else:
        heading = (
            say("### ✅ That is the best move") if chosen == puzzle.best else say("### ✅ That is as good as the best")
        )
    words = lines(
        heading,
        dotted(pictures(game.turn.dice, emojis), say("turn so far {points}", points=game.turn.points))
        if game.turn.dice
        else None,
        reasons.why(game, puzzle.best, foil, say) if (foil := puzzle.foil(chosen)) else None,
        *rows,
        coach.basis(game, say, exact=puzzle.exact),
    )
    choices = row(
        button(say("Next"), buttons.NextPuzzle(pressed.course, pressed.number + 1, run), Style.PRIMARY),
        when_to_bank(pressed.table, say),
    )
    return Screen([card(GREEN if right else GOLD, words, _run(run, say), choices)])


def situation(game: Game, say: Language) -> Iterator[str]:
    """Give the scores, and what the mover was up against."""
    rivals = [
        say.number(game.seats[seat].score) for seat in game.standings if seat in game.playing and seat != game.turn.seat
    ]
    yield dotted(
        say("Your score: **{score}**", score=game.mover.score),
        say.plural("rival: {scores}", "rivals: {scores}", len(rivals), scores=say.listing(rivals)) if rivals else None,
    )
    if game.last_turn and game.to_lead:
        yield say("-# It is your last turn, and you need {points} to lead.", points=game.to_lead)
    elif game.rules.end.fixed_rounds:
        yield "-# " + say("round {round} of {rounds}", round=game.round, rounds=game.rules.rounds)
    elif game.rules.end.exact:
        yield say("-# You need exactly {points} to win.", points=game.rules.goal - game.mover.score)
    elif game.out is None:
        yield say("-# You need {points} to reach the target.", points=game.rules.goal - game.mover.score)
    if not game.mover.opened and game.rules.opening:
        yield say("-# You need {points} in one turn to open.", points=game.least_bank(game.mover))


def when_to_bank(table: int, say: Language) -> Part:
    return button(say("When to bank"), buttons.WhenToBank(table))


def bank_table(rules: Rules, origin: Named | None, totals: Sequence[int | None], say: Language) -> Screen:
    heading = lines(
        say("### 💰 When to bank"), small(say("Rules: {rules}", rules=rules_words.title(rules, say, origin)))
    )
    return Screen([card(BLUE, heading, lines(*coach.bank_table(totals, say)), small(coach.bank_table_basis(say)))])


def _label(game: Game, move: Move, say: Language) -> str:
    if move.action == "take_over" and game.piggyback:
        return say("Take over {points}", points=game.piggyback.points)
    if not (keep := as_keep(game.rules, move.keep)):
        return say("Roll {dice}", dice=game.rules.dice)
    # A lone digit would read as a number of dice, and more dice in words would not fit a phone.
    kept = scoring.explain(keep, say) if len(keep.dice) == 1 else digits(keep.dice)
    if move.action == "bank":
        return say("Keep {dice}, bank {points}", dice=kept, points=game.turn.points + keep.points)
    return say("Keep {dice}, roll {rest}", dice=kept, rest=game.dice_after(keep))


def _run(run: int, say: Language) -> str | None:
    return say.plural("-# 🔥 {count} right in a row", "-# 🔥 {count} right in a row", run) if run else None
