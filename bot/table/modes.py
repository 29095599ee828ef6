"""What differs at a table between taking turns and playing all at once. The rules' own differences are in bot/game."""

from msgspec.structs import replace

from bot.game import events as e
from bot.game.refusals import Refusal
from bot.game.state import Game
from bot.table import highlights, pages, refusals
from bot.table.table import Finished, Layout, Pick, Playing, Record, Table

MIN_SPOKEN_BUST_POINTS = 400  # all at once, where nearly every round has some bust


class InTurns:
    """One seat moves at a time. A page is a person's turn, with the computers' turns before it."""

    def why_not_a_mover(self, game: Game, seat: int) -> type[Refusal]:
        """Return the refusal for a press by someone who is present, but may not move now."""
        return refusals.NoTurnLeft if game.turns_left(seat) == 0 else refusals.NotYourTurn

    def starts_page(self, event: e.Event, game: Game) -> bool:
        """Return whether an event starts a new page. `game` is the state after it."""
        return isinstance(event, e.TurnEnd) and not game.mover.computer and game.turn.seat not in game.away

    def final_page(self, page: int, game: Game) -> int:
        """Return the page for the result of a game that ended on `page`. A computer's last turn shares it."""
        return page if game.mover.computer else page + 1

    def leading_records(self, table: Table, layout: Layout) -> tuple[Record, ...]:
        """Return the finished turns to show above the board: the computers', and with no pages the last person's."""
        if not layout.has_pages:
            return _since_last_person(table)
        if table.on_break or (isinstance(table.phase, Finished) and not table.phase.game.mover.computer):
            return ()
        return tuple(record for record in table.records if record.page == table.page)

    def seen_by(self, table: Table, playing: Playing, seat: int | None) -> Playing:
        """Return the phase with this seat's turn in play, if it has one, and the dice that it has tapped."""
        return playing

    def with_held(self, table: Table, playing: Playing, held: tuple[int, ...]) -> Table:
        """Return the table with these dice tapped by the mover of `playing`."""
        return replace(table, phase=replace(playing, held=held))

    def shows_computers_throws(self, table: Table) -> bool:
        """Return whether computers' throws are shown one by one. If not, their turns are shown whole, once over."""
        return table.venue.bot_can_post

    def offers_hints(self, table: Table) -> bool:
        """Return whether the host has allowed hints, or one person plays outside a contest."""
        return table.options.hints or (table.solo and not table.contest)

    def is_spoken(self, record: Record) -> bool:
        """Return whether a turn is a bust that may be yelled aloud, by text-to-speech or in a voice channel."""
        return highlights.is_human_bust(record)


class AllAtOnce:
    """Every seat that has not finished the round may move. A page is a round. The methods are those of InTurns."""

    def why_not_a_mover(self, game: Game, seat: int) -> type[Refusal]:
        if seat == game.runner_up:
            return refusals.GoesLast
        return refusals.NoTurnLeft if game.turns_left(seat) == 0 else refusals.RoundGoesOn

    def starts_page(self, event: e.Event, game: Game) -> bool:
        return isinstance(event, e.RoundBegan)

    def final_page(self, page: int, game: Game) -> int:
        return page + 1

    def leading_records(self, table: Table, layout: Layout) -> tuple[Record, ...]:
        before = tuple(record for record in table.records if record.page == table.page - 1)
        has_message = layout.has_pages and pages.records_of_past_page(table, table.page - 1)
        return () if has_message else before

    def seen_by(self, table: Table, playing: Playing, seat: int | None) -> Playing:
        game = playing.game.seen_by(seat)
        tapped = (pick.held for pick in table.picks if (pick.seat, pick.since) == (seat, game.turn.since))
        return replace(playing, game=game, held=next(tapped, ()))

    def with_held(self, table: Table, playing: Playing, held: tuple[int, ...]) -> Table:
        turn = playing.game.turn
        others = (pick for pick in table.picks if pick.seat != turn.seat)
        return replace(table, picks=(*others, Pick(turn.seat, turn.since, held)))

    def shows_computers_throws(self, table: Table) -> bool:
        return False

    def offers_hints(self, table: Table) -> bool:
        return False

    def is_spoken(self, record: Record) -> bool:
        return highlights.is_human_bust(record) and (record.turn.points >= MIN_SPOKEN_BUST_POINTS or record.beaten)


class Finale(InTurns):
    """The runner-up's last turn in an all-at-once game. It is played as in turns, but follows pages that are rounds."""

    def starts_page(self, event: e.Event, game: Game) -> bool:
        return False

    def leading_records(self, table: Table, layout: Layout) -> tuple[Record, ...]:
        """Return the page before, unless it has a message of its own, and a computer's last turn once it is over."""
        has_message = layout.has_pages and pages.records_of_past_page(table, table.page - 1)
        game = table.game
        has_read_it = game and not game.over and not game.mover.computer and game.turn.throws
        first_page = table.page if has_message or has_read_it else table.page - 1
        return tuple(record for record in table.records if record.page >= first_page)

    def offers_hints(self, table: Table) -> bool:
        return False

    def is_spoken(self, record: Record) -> bool:
        return ALL_AT_ONCE.is_spoken(record)


Mode = InTurns | AllAtOnce
IN_TURNS = InTurns()
ALL_AT_ONCE = AllAtOnce()
FINALE = Finale()


def of(table: Table) -> Mode:
    """Return the way in which the table is played now."""
    if table.game and table.game.in_finale:
        return FINALE
    return ALL_AT_ONCE if table.all_at_once else IN_TURNS


def shows_round_card(table: Table) -> bool:
    """Return whether the table is in a round that is played all at once, on one card that everyone presses."""
    return isinstance(table.phase, Playing) and of(table) is ALL_AT_ONCE


def _since_last_person(table: Table) -> tuple[Record, ...]:
    """Return the last turn by a person and all turns since, or nothing if that person has thrown again."""
    people = [at for at, record in enumerate(table.records) if not record.seat.computer]
    if not (people and table.game):
        return table.records
    records = table.records[people[-1] :]
    turn = table.game.turn
    has_read_them = turn.seat == records[0].turn.seat and turn.throws and turn != records[0].turn
    return () if has_read_them else records
