"""The moves of a turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game import dice, engine, selection
from bot.game import events as e
from bot.game.flow import switch_to
from bot.game.replay import apply
from bot.game.scoring import Dice, Keep, as_keep, keeps
from bot.game.state import Game
from bot.table import checks, highlights, modes, pages, refusals, votes
from bot.table.table import Change, Finished, HintedMove, Playing, Record, Table


def keep_for_roll(playing: Playing) -> Keep | None:
    """Return the dice that Roll would keep: the tapped dice, or else the best keep. Return None if there is none."""
    game = playing.game
    if playing.held:
        return as_keep(game.rules, selection.faces(game.turn.dice, playing.held))
    return next(iter(game.keeps), None)


def keep_for_bank(playing: Playing) -> Keep | None:
    """Return the dice that Bank would keep: the tapped dice, or else the best.

    Return None if banking is not allowed.
    """
    if not playing.held:
        return playing.game.best_bank
    keep = keep_for_roll(playing)
    return keep if keep and playing.game.may_bank(keep) else None


def tap(table: Table, user: int, step: int, position: int, *, hold: bool) -> Change:
    """Select the die at `position`, with any others that it needs in order to score, or release it if not `hold`.

    Raise a Refusal if it is not the user's move, the throw is over or the die cannot score.
    """
    playing = checks.require_mover(table, user, step)
    game = playing.game
    throw = game.turn.dice
    if position not in range(len(throw)):
        raise refusals.ThrowOver
    choose = selection.tap if hold else selection.release
    held = choose(game.rules, throw, playing.held, position, game.room)
    if held is None:
        raise refusals.DieDoesNotScore
    return Change(modes.of(table).with_held(table, playing, held))


def show_hint(table: Table, user: int, step: int, hint: HintedMove) -> Change:
    """Store a hint on the table, for the board to show until the next move."""
    return Change(replace(table, phase=replace(checks.require_mover(table, user, step), hint=hint)))


def roll(table: Table, user: int, step: int, throw: dice.Thrower) -> Change:
    """Keep the tapped dice, or else the best keep, and throw the rest."""
    playing = checks.require_mover(table, user, step)
    keep = keep_for_roll(playing)
    return _make_move(table, playing.game, "roll", keep.dice if keep else (), throw)


def roll_best(table: Table, user: int, step: int, throw: dice.Thrower) -> Change:
    """Keep the most points and throw the rest, ignoring any tapped dice. This is Roll on a round's shared card.

    Raise a Refusal if it is not the user's move or they must bank.
    """
    game = checks.require_mover(table, user, step).game
    if game.finish:
        raise refusals.MustBank
    return _make_move(table, game, "roll", game.keeps[0].dice if game.keeps else (), throw)


def keep_least(table: Table, user: int, step: int, throw: dice.Thrower) -> Change:
    """Keep the fewest dice and roll the rest, whatever has been tapped since the button was drawn.

    Raise a Refusal if it is not the user's move or they must bank.
    """
    game = _require_throw(table, user, step)
    if game.finish:
        raise refusals.MustBank
    return _make_move(table, game, "roll", (game.least_keep or game.keeps[0]).dice, throw)


def take_over(table: Table, user: int, step: int, throw: dice.Thrower) -> Change:
    """Begin the user's turn from the points and dice that the previous player banked, under the piggyback rule."""
    return _make_move(table, checks.require_mover(table, user, step).game, "take_over", (), throw)


def bank(table: Table, user: int, step: int, amount: int) -> Change:
    """Bank the user's turn, or raise AmountChanged unless it is worth the `amount` that the button showed."""
    playing = checks.require_mover(table, user, step)
    keep = keep_for_bank(playing)
    if not keep or playing.game.turn.points + keep.points != amount:
        raise refusals.AmountChanged
    return _as_mover(table, playing.game, engine.bank(playing.game, keep.dice))


def bank_best(table: Table, user: int, step: int) -> Change:
    """Bank the most points, ignoring any tapped dice.

    This is Bank on a round's shared card. That button is never disabled, so a Refusal says why banking is not allowed.
    """
    game = _require_throw(table, user, step)
    if keep := game.best_bank:
        return _as_mover(table, game, engine.bank(game, keep.dice))
    missing = game.least_bank(game.mover) - game.at_stake
    if missing <= 0:
        raise refusals.MustRoll
    raise refusals.ShortOfOpening(missing) if game.opening_applies else refusals.ShortOfLeastBank(missing)


def computer_move(table: Table, seat: int, step: int, action: engine.Action, kept: Dice, throw: dice.Thrower) -> Change:
    return _make_move(table, checks.require_current_step(table, seat, step).game, action, kept, throw)


def _require_throw(table: Table, user: int, step: int) -> Game:
    """Return the game as the user sees it, or raise a Refusal unless they may move and have thrown."""
    game = checks.require_mover(table, user, step).game
    if not game.turn.throws:
        raise refusals.NothingThrown
    return game


def _make_move(table: Table, game: Game, action: engine.Action, kept: Dice, throw: dice.Thrower) -> Change:
    return _as_mover(table, game, engine.make(game, action, kept, table.dice.cup(game, throw)))


def _as_mover(table: Table, game: Game, events: Sequence[e.Event]) -> Change:
    """Apply the events of `game`'s mover to the table, after making that seat the table's mover."""
    return advance(table, [*switch_to(checks.in_play(table).game, game.turn.seat), *events])


def advance(table: Table, events: Sequence[e.Event]) -> Change:
    """Apply the engine's events to a table in play, and update its records, page, votes and phase to match."""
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
            record = _build_record(playing.game.seen_by(seat), before, game, deficits[seat], page)
            if worst and isinstance(event, e.Farkled) and event.lost > worst[seat]:
                worst = (*worst[:seat], event.lost, *worst[seat + 1 :])
                record = replace(record, worst=True)
            records = pages.add_record(records, record)
            if record.lead > 0:
                deficits = (*deficits[:seat], 0, *deficits[seat + 1 :])
        elif game.round > before.round:
            deficits = highlights.update_deficits(game, deficits)
        elif isinstance(event, e.WentOut):
            records = _amend_latest_record(records, event.seat, went_out=True)
        elif isinstance(event, e.WentAway):
            records = _amend_latest_record(records, event.seat, went_away=True)
        elif isinstance(event, e.Left) and (turn := game.turn_of(event.seat)) and turn.end:
            records = _amend_latest_record(records, event.seat, seat=game.seats[event.seat])
        if game.all_at_once and isinstance(event, e.TurnEnd | e.Left):
            records = tuple(highlights.reassess(each, game) if each.page == page else each for each in records)
        if modes.of(table).starts_page(event, game):
            page += 1

    if game.over:
        records = tuple(highlights.at_the_finish(each) if each.page >= playing.page else each for each in records)
        return Change(
            replace(table, phase=Finished(game, page=modes.of(table).final_page(page, game)), records=records), events
        )
    after = replace(playing, game=game, deficits=deficits, worst_busts=worst, page=page)
    if game.step != playing.game.step:
        by_computer = playing.game.computer_to_move is not None
        after = replace(after, held=(), hint=None, lapsed=playing.lapsed and by_computer)
    return Change(replace(table, phase=votes.after_move(playing.game, after, events), records=records), events)


def unmarked_bust(table: Table, bust: int) -> Record | None:
    """Return the record of the game's farkle with this number, or None if it is gone or marked as yelled at."""
    busts = (each for each in table.records if each.turn.end == "farkled")
    return next((each for each in busts if each.farkles == bust and not each.yelled), None)


def mark_yelled(table: Table, bust: int) -> Change:
    """Note on its record that someone has yelled at the game's farkle with this number."""
    unmarked = unmarked_bust(table, bust)
    records = (replace(each, yelled=True) if each is unmarked else each for each in table.records)
    return Change(replace(table, records=tuple(records)))


def _amend_latest_record(records: tuple[Record, ...], whose: int, /, **changes: object) -> tuple[Record, ...]:
    """Return the records with these fields changed in the latest record of the seat `whose`."""
    latest = next((record for record in reversed(records) if record.turn.seat == whose), None)
    return tuple(replace(record, **changes) if record is latest else record for record in records)


def _build_record(choosing: Game, before: Game, after: Game, deficit: int, page: int) -> Record:
    """Build the record of the turn that ended between the games `before` and `after`.

    `choosing` is the game as it was when the player made their last choice.
    """
    turn = after.turn
    bust = turn.end == "farkled"
    had_a_choice = choosing.best_bank or (turn.taken_over and not choosing.turn.throws)
    return Record(
        turn,
        after.mover,
        after.farkles,
        lead=highlights.lead(after, turn.seat),
        beaten=highlights.is_beaten(after, turn.seat),
        forced=bust and not had_a_choice,
        too_many=bust and bool(keeps(after.rules, turn.dice)),
        cheer=highlights.cheer(before, after, deficit) if turn.end == "banked" and not turn.timed_out else None,
        chance=round(before.farkle_chance(), 4) if bust else 0.0,
        page=page,
        took_lead=highlights.leader(before) != turn.seat == highlights.leader(after),
    )
