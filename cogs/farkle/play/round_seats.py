"""A seat's lines on the card of a round: two while it has a move, and else one. None may wrap on a phone."""

from bot.game.scoring import Keep
from bot.game.state import Game
from bot.table import highlights
from bot.words import players
from bot.words.dice import Emojis, scoring_first
from bot.words.language import Language
from bot.words.markup import dotted, spaced
from cogs.farkle.play import faarkle

FEWEST = "🤏"  # marks the Keep fewest button, and its odds
WARNING = "⚠️"  # marks those whom a farkle would cost the penalty
MIN_WIDE_SCORE = 10_000


def all_lines(game: Game, names: list[str], say: Language, emojis: Emojis) -> list[str]:
    """Return the text for each seat, in order."""
    width = len(say.number(max([seat.score for seat in game.seats])))
    leader = highlights.leader(game)
    texts = []
    for index, (seat, name) in enumerate(zip(game.seats, names, strict=True)):
        score = f"`{say.number(seat.score):>{width}}`"
        marks = ["🤖"] if seat.computer else []
        if index == leader:
            marks.append("👑")
        if index in game.movers:
            texts.append(_mover(game.seen_by(index), score, name, marks, say, emojis))
        else:
            texts.append(spaced(score, name + "".join(marks), _outcome(game, index, say)))
    return texts


def _mover(game: Game, score: str, name: str, marks: list[str], say: Language, emojis: Emojis) -> str:
    """Return the two lines of `game`'s mover: what they have at stake, and their dice with the odds of going on."""
    if game.penalty_at_stake:
        marks = [*marks, WARNING]
    who = f"{score} **{name}**" + "".join(marks)
    if not game.turn.throws:
        waiting = say("has yet to roll")
        return f"{who}\n-# ⏳ {waiting}"
    dice = scoring_first(game.turn.dice, game.keeps[0].dice, emojis)
    # Beside a long name, one mark or a wide score leaves no room for the dot, and two none for the verb.
    extras = len(marks) + int(game.best_score >= MIN_WIDE_SCORE)
    stake = _stake(game, say, is_tight=extras > 1)
    heading = spaced(who, stake) if extras else dotted(who, stake)
    return f"{heading}\n-# {dice} {_odds(game, say)}"


def _stake(game: Game, say: Language, *, is_tight: bool) -> str:
    """Return what Bank would take or, where that is too little to bank or to win, how much is missing."""
    stake = game.at_stake
    if game.last_round and game.rules.end.exact:  # whoever landed on the target first has won
        return say("cannot win")
    needed = 0 if game.best_bank else game.least_bank(game.mover)
    if game.last_round:
        needed = max(needed, game.to_lead)
    if stake < needed:
        return say("{points} short", points=needed - stake)
    if not game.best_bank:
        return f"🔥 {say.number(stake)}"
    return say.signed(stake) if is_tight else say("Bank +{points}", points=stake)


def _odds(game: Game, say: Language) -> str:
    """Return how many dice Roll would throw and its chance of a farkle, and the same for Keep fewest if it differs."""
    if game.finish:
        return say("exactly on target")

    def figures(keep: Keep) -> tuple[int, str]:
        return game.dice_after(keep), say.percent(game.farkle_chance(keep))

    dice, chance = figures(game.keeps[0])
    if not (fewest := game.least_keep):
        return say.plural("roll {count} die: {chance} risk", "roll {count} dice: {chance} risk", dice, chance=chance)
    other_dice, other_chance = figures(fewest)
    return say.plural(
        "{count} die: {chance} {fewest}{other_dice}: {other_chance}",
        "{count} dice: {chance} {fewest}{other_dice}: {other_chance}",
        dice,
        chance=chance,
        fewest=FEWEST,
        other_dice=other_dice,
        other_chance=other_chance,
    )


def _outcome(game: Game, seat: int, say: Language) -> str:
    """Return how the round went for a seat that has no move, or why it has no turn."""
    turn = game.turn_of(seat)
    if gone := game.seats[seat].gone:
        return f"🚪 {say(players.GONE[gone])}"
    if seat in game.away:
        return "💤 " + say("away")
    if not turn:
        return say("🎯 goes last") if seat == game.runner_up else say("🏁 finished")
    if turn.end == "banked":
        return f"✅ {say.signed(turn.points)}"
    if turn.end != "farkled":
        return "⏰"
    return spaced("💥", faarkle.cost(turn, say) or "0")
