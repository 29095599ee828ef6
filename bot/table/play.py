"""The moves of a turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game import dice, engine, selection
from bot.game import events as e
from bot.game.replay import apply
from bot.game.scoring import Dice, Keep, as_keep, keeps
from bot.game.state import Game
from bot.table import checks, drama, pages, refusals, votes
from bot.table.table import Change, Finished, HintedMove, Playing, Record, Table


def to_roll(playing: Playing) -> Keep | None:
    """Say what Roll would keep: the tapped dice, or else the best."""
    game = playing.game
    if playing.held:
        return as_keep(game.rules, selection.faces(game.turn.dice, playing.held))
    return next(iter(game.keeps), None)


def to_bank(playing: Playing) -> Keep | None:
    """Say what Bank would keep, if it may be pressed."""
    if not playing.held:
        return playing.game.best_bank
    keep = to_roll(playing)
    return keep if keep and playing.game.may_bank(keep) else None


def tap(table: Table, user: int, step: int, position: int, *, hold: bool) -> Change:
    playing = checks.to_move(table, user, step)
    game = playing.game
    throw = game.turn.dice
    if position not in range(len(throw)):
        raise refusals.ThrowOver
    choose = selection.tap if hold else selection.release
    held = choose(game.rules, throw, playing.held, position, game.room)
    if held is None:
        raise refusals.DieDoesNotScore
    return Change(replace(table, phase=replace(playing, held=held)))


def show_hint(table: Table, user: int, step: int, hint: HintedMove) -> Change:
    return Change(replace(table, phase=replace(checks.to_move(table, user, step), hint=hint)))


def roll(table: Table, user: int, step: int, throw: dice.Thrower) -> Change:
    playing = checks.to_move(table, user, step)
    keep = to_roll(playing)
    return advance(table, engine.roll(playing.game, keep.dice if keep else (), _cup(table, throw)))


def keep_least(table: Table, user: int, step: int, throw: dice.Thrower) -> Change:
    """Keep the fewest dice and roll the rest, whatever has been tapped since the button was drawn."""
    game = checks.to_move(table, user, step).game
    return advance(table, engine.roll(game, (game.least_keep or game.keeps[0]).dice, _cup(table, throw)))


def take_over(table: Table, user: int, step: int, throw: dice.Thrower) -> Change:
    return advance(table, engine.take_over(checks.to_move(table, user, step).game, _cup(table, throw)))


def bank(table: Table, user: int, step: int, amount: int) -> Change:
    playing = checks.to_move(table, user, step)
    keep = to_bank(playing)
    if not keep or playing.game.turn.points + keep.points != amount:
        raise refusals.AmountChanged
    return advance(table, engine.bank(playing.game, keep.dice))


def computer_move(table: Table, step: int, action: engine.Action, kept: Dice, throw: dice.Thrower) -> Change:
    return advance(table, engine.make(checks.at_step(table, step).game, action, kept, _cup(table, throw)))


def _cup(table: Table, throw: dice.Thrower) -> engine.Cup:
    return table.dice.cup(checks.in_play(table).game, throw)


def advance(table: Table, events: Sequence[e.Event]) -> Change:
    """Apply the engine's events, and note each turn that they finish."""
    playing = checks.in_play(table)
    game = playing.game
    deficits = playing.deficits
    worst = playing.worst_busts
    page = playing.page
    records = table.records
    for event in events:
        before = game
        game = apply(game, event)
        if isinstance(event, e.TurnEnd) and game.turn.seat not in game.away:
            seat = game.turn.seat
            record = _record(playing.game, before, game, deficits[seat], page)
            if worst and isinstance(event, e.Farkled) and event.lost > worst[seat]:
                worst = (*worst[:seat], event.lost, *worst[seat + 1 :])
                record = replace(record, worst=True)
            records = pages.add(records, record)
            page += not game.mover.computer
            if records[-1].lead > 0:
                deficits = (*deficits[:seat], 0, *deficits[seat + 1 :])
        elif game.round > before.round:
            deficits = drama.deficits(game, deficits)
        elif isinstance(event, e.WentOut):
            records = (*records[:-1], replace(records[-1], went_out=True))
        elif isinstance(event, e.WentAway):
            records = (*records[:-1], replace(records[-1], went_away=True))
        elif isinstance(event, e.Left) and game.turn.end:
            records = (*records[:-1], replace(records[-1], seat=game.mover))
    if game.over:
        return Change(replace(table, phase=Finished(game, page=pages.last(page, game)), records=records), events)
    after = replace(playing, game=game, deficits=deficits, worst_busts=worst, page=page)
    if game.step != playing.game.step:
        after = replace(after, held=(), hint=None, lapsed=playing.lapsed and bool(playing.game.mover.computer))
    return Change(replace(table, phase=votes.after_move(playing.game, after, events), records=records), events)


def _record(choosing: Game, before: Game, after: Game, deficit: int, page: int) -> Record:
    """`choosing` is the game as it was when the player made their last choice."""
    turn = after.turn
    bust = turn.end == "farkled"
    had_a_choice = choosing.best_bank or (turn.taken_over and not choosing.turn.throws)
    return Record(
        turn,
        after.mover,
        after.farkles,
        lead=drama.lead(after, turn.seat),
        beaten=before.last_turn and after.standings[0] != turn.seat,
        forced=bust and not had_a_choice,
        too_many=bust and bool(keeps(after.rules, turn.dice)),
        cheer=drama.cheer(before, after, deficit) if turn.end == "banked" and not turn.timed_out else None,
        chance=round(before.farkle_chance(), 4) if bust else 0.0,
        page=page,
    )
