"""The coach's answers to positions from seeded games, read back from their text and checked."""

import random
import re
from collections import Counter
from functools import cache, reduce
from itertools import cycle
from math import inf

from msgspec.structs import replace

from bot.game import PRESETS
from bot.game import events as e
from bot.game.replay import apply, begin
from bot.strategy import coach
from bot.strategy.puzzles import Puzzle
from bot.strategy.turn import bank_thresholds
from bot.words.language import ENGLISH
from cogs.farkle.coach import buttons, screens
from tests.support import messages, reference, simulation
from tests.support.rulesets import independent_score

DIGITS = {f"die_{face}": str(face) for face in range(1, 7)}
# Each is (seats, piggyback, all at once).
TABLES = [(1, False, False), (2, False, False), (3, False, False), (2, True, False), (3, True, False), (3, False, True)]
ROW = re.compile(
    r"^(?:✅|❌|▫️) (?:keep (?P<keep>[\d ]+), then (?P<action>bank|roll)|(?P<start>take over|roll all the dice))"
    r"\n-# (?:banks (?P<banks>[\d,]+)|(?P<stake>[\d,]+) at stake)"
    r" · (?P<risk>\S+) farkle · \*\*(?P<value>[^*\n]+)\*\*\n"
    r"(?:-# piggyback: hands on (?P<offer>[\d,]+) and (?P<dice>\d) dic?e\n)?",
    re.MULTILINE,
)
when_to_bank = cache(bank_thresholds)


def _decisions(rules, seats, all_at_once, chance):
    """Play one careless game, and yield each position with a choice as the coach would judge it."""
    game = begin(e.Started(rules, (None,) * seats, 0, all_at_once=all_at_once))
    while not game.over:
        seat = chance.choice(game.movers)
        seen = game.seen_by(seat)
        if (seen.keeps and not seen.finish) or seen.piggyback:
            yield seen.as_the_round_opened if all_at_once else seen
        move = simulation.careless(chance, seen)
        events = simulation.make(seen, move, lambda _, dice: chance.choices(range(1, 7), k=dice))
        game = reduce(apply, events, seen)


def positions(per_game, seed):
    """Yield positions without end, going through every preset at every kind of table."""
    chance = random.Random(seed)
    kinds = [(preset, *table) for table in TABLES for preset in PRESETS.values()]
    for preset, seats, piggyback, all_at_once in cycle(kinds):
        found = list(_decisions(replace(preset, piggyback=piggyback), seats, all_at_once, chance))
        yield from chance.sample(found, min(per_game, len(found)))


def puzzle_for(game, solution, chance):
    moves = coach.advise(game, solution)
    alternatives = coach.alternatives(game, solution, moves[0])
    return Puzzle(game, moves, chance.choice(moves), coach.is_exact(game, solution), alternatives)


def answer_text(puzzle, chosen):
    screen = screens.answer(puzzle, chosen, buttons.Answer(1, 0, 0, 1, 0, "roll", 0), ENGLISH, DIGITS)
    return messages.text({"components": screen.cards})


def _number(text):
    return int(text.replace(",", ""))


def _is_shown_as(share, text):
    """Return whether a percentage is `share`, to the places that it shows."""
    if text[0] in "<>":
        return share < 0.00101 if text[0] == "<" else share > 0.99899
    if text in ("0%", "100%"):
        return abs(100 * share - float(text[:-1])) < 1e-3
    return abs(100 * share - float(text[:-1])) <= (0.051 if "." in text else 0.501)


def _read_move(game, row):
    """Return (action, keep, points, dice left) for the move that a row names."""
    if row["start"] == "take over":
        return "take_over", (), game.offer.points, game.offer.dice
    if row["start"]:
        return "roll", (), 0, game.rules.dice
    keep = tuple(map(int, row["keep"].split()))
    assert Counter(keep) <= Counter(game.turn.dice), "keep"
    points = game.turn.points + independent_score(game.rules, keep)
    return row["action"], keep, points, len(game.turn.dice) - len(keep) or game.rules.dice


def _hands_on(game, points):
    """Return whether the next player could take over a bank of these points."""
    rules = game.rules
    following = (game.turn.seat + 1) % len(game.seats)
    rival = game.seats[following]
    if rules.ending == "rounds":
        plays = rival.turns < rules.rounds
    elif rules.ending == "last_turn":
        plays = following != game.out
    else:
        plays = game.mover.score + points < rules.goal
    fits = rules.ending != "exactly" or rival.score + points < rules.target
    return rules.piggyback and plays and fits and (rival.opened or not rules.opening)


def _check_row(puzzle, row, valuer):
    game = puzzle.game
    rules = game.rules
    action, keep, points, dice = _read_move(game, row)
    banks = action == "bank"
    assert _number(row["banks" if banks else "stake"]) == points, "points"
    room = rules.target - game.mover.score - points if rules.ending == "exactly" else inf
    assert _is_shown_as(
        0 if banks else reference.farkle_chance(replace(rules, piggyback=False), dice, room), row["risk"]
    ), "farkle risk"
    offer = (_number(row["offer"]), int(row["dice"])) if row["offer"] else None
    assert offer == ((points, dice) if banks and _hands_on(game, points) else None), "piggyback"
    value = valuer(action, points, dice) if valuer else puzzle.find((action, keep)).value
    figure = row["value"].split()[0]
    if row["value"] == "finishes the game":
        assert banks, "value"
        assert game.mover.score + points >= rules.goal, "value"
    elif game.practice:
        assert abs(_number(figure) - value) <= 0.51, "value"
    else:
        assert _is_shown_as(value, figure), "value"


def _claims(game):
    """Return each sentence that would be true of a position, with the position that lacks what the sentence names."""
    rules, mover, me = game.rules, game.mover, game.turn.seat
    lead = mover.score - max((seat.score for index, seat in enumerate(game.seats) if index != me), default=0)
    needed = rules.goal - mover.score
    fresh = tuple(replace(seat, turns=0) for seat in game.seats)
    endless = replace(game, rules=replace(rules, ending="rounds", rounds=50), seats=fresh, out=None, owed=())
    trailing = [seat for seat in game.seats if seat.score < mover.score - max(lead, 0)]
    tied = (seat if seat in trailing else replace(seat, score=mover.score, opened=mover.opened) for seat in game.seats)
    level = replace(game, seats=tuple(tied))
    opened = tuple(replace(seat, opened=seat.opened or index == me) for index, seat in enumerate(game.seats))
    last_turn = "The end of the game decides it: this is your last turn"
    claims = {
        "Piggyback decides it: the next player may take over what you bank.": replace(
            game, rules=replace(rules, piggyback=False)
        ),
        f"The penalty decides it: a third farkle running costs you {min(rules.penalty, mover.score):,}.": replace(
            game, rules=replace(rules, penalty=0)
        ),
        f"The opening score decides it: your first bank must be at least {rules.opening:,}.": replace(
            game, seats=opened
        ),
        f"The score decides it: you are {abs(lead):,} {'ahead' if lead > 0 else 'behind'}.": level,
    }
    if game.out is not None or (rules.ending == "rounds" and mover.turns == rules.rounds - 1):
        if lead >= 0:
            claims[f"{last_turn}."] = endless
        if lead <= 0:
            claims[f"{last_turn}, and you need {50 - lead:,} to lead."] = endless
    elif rules.ending == "exactly":
        claims[f"The target decides it: you need exactly {needed:,}."] = endless
    elif rules.ending != "rounds":
        claims[f"The target decides it: you need {needed:,} to reach it."] = endless
    return claims


def _prefers(game, solution, one, other):
    values = {move[:2]: move.value for move in coach.advise(game, solution)}
    return values[one[:2]] > values[other[:2]] + 1e-9


def check(puzzle, text, solution):
    """Assert that an answer's text is true of its position, and return the names of what it held."""
    game = puzzle.game
    rows = list(ROW.finditer(text))
    assert len(rows) == 2, "two moves"
    valuer = reference.valuer(game, solution)
    for row in rows:
        _check_row(puzzle, row, valuer)
    best, other = sorted((_read_move(game, row) for row in rows), key=lambda move: move[:2] != puzzle.best[:2])
    assert best[:2] == puzzle.best[:2], "the best move"
    held = ["answers", "values checked independently" if valuer else "values that are the coach's estimates"]

    assert len(text[: rows[0].start()].splitlines()) <= 2, "figures first"
    sentences = [line for line in text[rows[1].end() :].splitlines() if not line.startswith("-# ")]
    assert len(sentences) <= 1, "one sentence"
    claims = _claims(game)
    for sentence in sentences:
        # Every claim names a score or a rule, so no other sentence can disagree with When to bank.
        assert sentence in claims, "a sentence that names no true score or rule"
        assert _prefers(claims[sentence], solution, other, best), "a cause that changes nothing"
        held += ["sentences", sentence.split(":")[0]]
    piggyback, without = next(iter(claims.items()))
    if game.rules.piggyback and game.keeps and _prefers(without, solution, other, best):
        assert sentences == [piggyback], "piggyback is not named"

    action, keep, points, dice = best
    bank_or_roll = keep and action != other[0] and points >= game.least_bank(game.mover)
    table_banks = points >= (when_to_bank(game.rules)[dice - 1] or inf)
    if bank_or_roll and table_banks != (action == "bank"):
        held.append(f"against When to bank, with {'a cause' if sentences else 'figures alone'}")
    return held


def check_many(total, per_game, solution_for, seed=0):
    """Check the answers to `total` wrong moves, and count what they held."""
    chance = random.Random(seed)
    tally = Counter()
    for game in positions(per_game, seed):
        solution = solution_for(game)
        puzzle = puzzle_for(game, solution, chance)
        if not (wrong := [move for move in puzzle.choices if not puzzle.is_right(move)]):
            continue
        text = answer_text(puzzle, chance.choice(wrong))
        try:
            tally.update(check(puzzle, text, solution))
        except AssertionError as error:
            error.add_note(f"{text}\n{game}")
            raise
        tally["with piggyback"] += game.rules.piggyback
        tally["all at once"] += game.all_at_once
        if tally["answers"] == total:
            break
    return tally
