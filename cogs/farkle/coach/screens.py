"""A puzzle, its answer, and the table of when to bank."""

from collections.abc import Iterator, Sequence

from bot.chat.components import BLUE, GOLD, GREEN, Part, Style, button, card, row
from bot.chat.screen import Screen
from bot.game.rules import PRESETS, Named, Rules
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
from cogs.farkle.rules.buttons import ShowRules


def question(
    puzzle: Puzzle, lesson: Lesson, at: buttons.NextPuzzle, count: int, intro: str | None, say: Language, emojis: Emojis
) -> Screen:
    game = puzzle.game
    where = at.course, at.number, at.right, lesson.game_id, lesson.mistake.step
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
    progress = say("-# Puzzle {number} of {count}", number=at.number + 1, count=count)
    below = row(
        when_to_bank(lesson.game_id, say) if at.course == buttons.RECENT else None,
        button(say("Rules"), ShowRules(lesson.game_id)),
    )
    return Screen([card(BLUE, intro, words, *choices, progress, below)])


def answer(puzzle: Puzzle, chosen: Move, pressed: buttons.Answer, say: Language, emojis: Emojis) -> Screen:
    game = puzzle.game
    right = puzzle.is_right(chosen)
    other = puzzle.wrong_move_to_compare() if chosen == puzzle.best else chosen
    compared = [chosen, other if chosen == puzzle.best else puzzle.best]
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
        *(_move_lines(puzzle, move, chosen, say, emojis) for move in compared if move),
        reasons.why(puzzle, other, say) if other else None,
        small(reasons.better_button(game, puzzle.made, puzzle.best, say, emojis)) if other == puzzle.made else None,
        coach.value_footnote(game, say, exact=puzzle.exact),
    )
    right_so_far = pressed.right + 1 if right else pressed.right
    choices = row(
        button(say("Next"), buttons.NextPuzzle(pressed.course, pressed.number + 1, right_so_far), Style.PRIMARY),
        when_to_bank(pressed.table, say),
    )
    return Screen([card(GREEN if right else GOLD, words, choices)])


def _move_lines(puzzle: Puzzle, move: Move, chosen: Move, say: Language, emojis: Emojis) -> str:
    """Return one move of an answer, with figures that come from that move alone."""
    return lines(
        f"{_move_icon(puzzle, move, chosen)} {coach.move(move, say, emojis)}",
        coach.move_figures(puzzle.game, move, say),
        small(say("your move in the game")) if move == puzzle.made else None,
    )


def _move_icon(puzzle: Puzzle, move: Move, chosen: Move) -> str:
    """Return a tick for any right move, a cross for the chosen move if it is wrong, and a blank square for the rest."""
    if puzzle.is_right(move):
        return "✅"
    return "❌" if move == chosen else "▫️"


def situation(game: Game, say: Language) -> Iterator[str]:
    """Yield the lines that set out a puzzle: the scores, how the game ends, and the rules that matter."""
    rivals = [
        say.number(game.seats[seat].score) for seat in game.standings if seat in game.playing and seat != game.turn.seat
    ]
    yield dotted(
        say("Your score: **{score}**", score=game.mover.score),
        say.plural("rival: {scores}", "rivals: {scores}", len(rivals), scores=say.listing(rivals)) if rivals else None,
    )
    yield from ("-# " + sentence for sentence in (*_ending(game, say), *_rules_in_play(game, say)))


def _ending(game: Game, say: Language) -> Iterator[str]:
    """Yield what the player needs to know about how the game ends and, if turns are limited, the scores of rivals still
    to play this round.
    """
    rules = game.rules
    needed = rules.goal - game.mover.score
    if game.last_turn and game.to_lead:
        yield say("It is your last turn, and you need {points} to lead.", points=game.to_lead)
    elif rules.end.fixed_rounds:
        yield say("round {round} of {rounds}", round=game.round, rounds=rules.rounds)
    elif game.last_turn:
        yield say("It is your last turn.")
    elif rules.end.exact:
        yield say("You need exactly {points} to win.", points=needed)
    elif rules.end.first_out_wins and not (game.practice or game.all_at_once):
        yield say("You need {points} to reach the target, which wins at once.", points=needed)
    else:
        yield say("You need {points} to reach the target.", points=needed)
    if (left := game.turns_left(game.turn.seat)) and not game.practice:
        later = [seat for seat in game.playing if seat != game.turn.seat and (game.turns_left(seat) or 0) >= left]
        scores = say.listing(say.number(game.seats[seat].score) for seat in later)
        yield say("Still to play this round: {scores}", scores=scores) if later else say("You play last in this round.")


def _rules_in_play(game: Game, say: Language) -> Iterator[str]:
    """Yield a sentence for each rule that bears on this decision, and one more if scoring differs from Classic."""
    rules = game.rules
    if game.opening_applies:
        yield say("Your first bank must be at least {points}.", points=rules.opening)
    if rules.least_bank:
        yield say("Every bank must be at least {points}.", points=rules.least_bank)
    if rules.must_roll_hot:
        yield say("With hot dice you must roll again.")
    if game.penalty_at_stake:
        yield say("A farkle now is your third running, and costs {points}.", points=game.penalty_at_stake)
    if offer := game.piggyback:
        yield say.plural("You may take over with {count} die.", "You may take over with {count} dice.", offer.dice)
    elif rules.piggyback and not game.practice:
        yield say("The next player may take over what you bank.")
    if scoring.table(rules, say) != scoring.table(PRESETS["classic"], say):
        yield say(
            "The dice do not score as in {rules}: see **{Rules}**.", rules=rules_words.display_name("classic", say)
        )


def when_to_bank(table: int, say: Language) -> Part:
    """Return the When to bank button for a table's rules."""
    return button(say("When to bank"), buttons.WhenToBank(table))


def bank_table(rules: Rules, origin: Named | None, totals: Sequence[int | None], say: Language) -> Screen:
    heading = lines(
        say("### 💰 When to bank"), small(say("Rules: {rules}", rules=rules_words.title(rules, say, origin)))
    )
    return Screen([card(BLUE, heading, lines(*coach.bank_table(totals, say)), small(coach.bank_table_footnote(say)))])


def _label(game: Game, move: Move, say: Language) -> str:
    """Return the label of the button that answers a puzzle with this move."""
    if move.action == "take_over" and game.piggyback:
        return say("Take over {points}", points=game.piggyback.points)
    if not (keep := as_keep(game.rules, move.keep)):
        return say("Roll {dice}", dice=game.rules.dice)
    # A lone digit would read as a number of dice, and more dice in words would not fit a phone.
    kept = scoring.explain(keep, say) if len(keep.dice) == 1 else digits(keep.dice)
    if move.action == "bank":
        return say("Keep {dice}, bank {points}", dice=kept, points=game.turn.points + keep.points)
    return say("Keep {dice}, roll {rest}", dice=kept, rest=game.dice_after(keep))
