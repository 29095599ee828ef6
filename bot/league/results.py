"""What a game meant for each person in it. Everything else in the league is derived from these."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from bot.game import events as e
from bot.game.rules import PRESETS, Rules, differences, nearest
from bot.game.state import Game
from bot.league.story import story
from bot.table.table import ContestKind, Finished, Table

Outcome = Literal["won", "lost", "left", "practice", "void", "kicked"] | ContestKind
# Three 1s may be either written value, and these others do not change what a turn can be worth.
_NOT_SCORING = {"three_ones", "opening", "least_bank", "must_roll_hot", "penalty"}
_ENDING = {"ending", "target", "pass_target", "rounds"}


class Result(Struct):
    guild_id: int
    number: int  # counts the server's games as they finish; negative for an entry in a contest
    seat: int
    user_id: int  # negative once the person has been forgotten
    name: str
    game_id: int
    ended: int
    outcome: Outcome
    place: int
    ranked: int
    contested: int  # 0 after a walkover
    fair: int  # 0 if house rules changed what dice are worth
    preset: str  # set if they reached the target of an unchanged preset
    computers: str
    score: int
    turns: int
    banked: int
    best_turn: int
    farkles: int
    worst_bust: int
    longest_run: int
    throws: int
    expected_farkles: float
    decisions: int = 0
    sound: int = 0
    luck: int = 0
    username: str = ""
    beat: str = ""  # the computers that they finished ahead of
    lost_to: str = ""
    date: int = 1  # of its end in the server's time zone, as an ordinal


def has_standard_scoring(rules: Rules) -> bool:
    """Return whether the rules score like one of the presets, so that their games can set records.

    A very high opening score or minimum bank, or a bonus for all dice alike, also rules that out.
    """
    forced = rules.least_bank > 300 or rules.opening > 1000  # more than any written rules ask, which breeds big busts
    if forced or rules.all_alike:
        return False
    return any(set(differences(rules, each)) <= _NOT_SCORING | _ENDING for each in PRESETS.values())


# The presets for which the fewest turns to reach the target are kept as a record.
TIMED_PRESETS = [name for name, rules in PRESETS.items() if rules.end.has_target and has_standard_scoring(rules)]


def is_abandoned(table: Table) -> bool:
    """Return whether a game ended with no winner because nobody was playing, in which case it is unranked."""
    end = table.phase
    return isinstance(end, Finished) and not end.why and end.game.winner is None and bool(end.game.people)


def _outcome(game: Game, seat: int) -> Outcome:
    """Return how a finished game ended for one seat, such as "won", "left" or "void"."""
    if game.seats[seat].gone == "kicked":
        return "kicked"  # listed in their history, and counted nowhere
    if game.practice:
        return "void" if game.winner is None else "practice"
    if game.seats[seat].gone:
        return "left"
    if game.winner is None:
        return "void"
    return "won" if seat == game.winner else "lost"


def _computers(game: Game, seat: int, *, ahead: bool) -> set[str]:
    """Return the kinds of computer that finished ahead of a seat or, if `ahead` is False, behind it."""
    own_place = game.place(seat)
    computers: set[str] = set()
    for index, other in enumerate(game.seats):
        place = game.place(index)
        on_that_side = place < own_place if ahead else place > own_place
        if other.computer and on_that_side:
            computers.add(other.computer)
    return computers


def without_kicked(results: Iterable[Result]) -> list[Result]:
    """Return the results of the players who were not kicked, since a kicked player's game counts for nothing."""
    return [result for result in results if result.outcome != "kicked"]


def results(table: Table, game: Game, log: Sequence[e.Event], number: int, now: int) -> list[Result]:
    """Build a Result for each human player of a finished game. `number` is its position among the server's games."""
    rules = game.rules
    (preset, changed) = nearest(game.rules)
    is_timed_preset = not changed and preset in TIMED_PRESETS
    can_set_record = game.winner is not None and (table.ranked or game.practice)
    timed = is_timed_preset and can_set_record
    return [
        Result(
            guild_id=table.venue.guild,
            number=number,
            seat=index,
            user_id=player.user or -table.id - index,
            name=player.name,
            game_id=table.id,
            ended=now,
            outcome=_outcome(game, index),
            place=game.place(index),
            ranked=int(table.ranked and not is_abandoned(table)),
            contested=int(not game.walkover),
            fair=int(has_standard_scoring(rules)),
            preset=preset if timed and seat.score >= rules.goal and not seat.gone else "",
            computers=" ".join(sorted(set(table.computers))),
            score=seat.score,
            turns=seat.turns,
            banked=run.banked,
            best_turn=run.best_turn,
            farkles=len(run.busts),
            worst_bust=run.worst_bust,
            longest_run=run.longest_run,
            throws=run.throws,
            expected_farkles=run.expected_farkles,
            username=player.username,
            beat=" ".join(sorted(_computers(game, index, ahead=False) - _computers(game, index, ahead=True))),
            lost_to=" ".join(sorted(_computers(game, index, ahead=True))),
        )
        for index, (player, seat, run) in enumerate(zip(table.players, game.seats, story(log), strict=True))
        if not player.computer
    ]
