"""One change to a table: who may do what, and the events that come of it."""

from msgspec.structs import replace

from bot.game import dice, engine, selection
from bot.game import events as e
from bot.game.refusal import GAME_OVER, Refusal, Stale
from bot.game.replay import apply, begin
from bot.game.scoring import Keep, as_keep
from bot.game.state import Game
from bot.table import clock, lobby
from bot.table.table import FORGOTTEN, Closing, Player, Record, Table

MOST_UNTOLD = 10  # turns that wait to be told while the bot cannot post


def to_roll(table: Table, game: Game) -> Keep | None:
    """Say what Roll would keep: the tapped dice, or else the best."""
    if table.held:
        return as_keep(game.rules, selection.faces(game.turn.dice, table.held))
    return next(iter(game.keeps), None)


def to_bank(table: Table, game: Game) -> Keep | None:
    """Say what Bank would keep, if it may be pressed."""
    keep = to_roll(table, game) if table.held else game.best_bank
    return keep if keep and game.may_bank(keep) else None


def require_game(table: Table) -> Game:
    if table.over:
        raise Stale(GAME_OVER)
    if not table.game:
        raise Refusal("The game has not started yet. The host presses Start.")
    return table.game


def require_turn(table: Table, user: int, step: int) -> Game:
    game = require_game(table)
    if step != game.step:
        raise Stale("That throw is over, so nothing changed.")
    if user not in table.seated:
        raise Refusal(f"You are not in this game. {lobby.way_in(table, user)}")
    if table.seated[user] != game.turn.seat:
        raise Refusal("It is not your turn. Your dice will come!")
    return game


class Sitting:
    """Changes a table in place. One that raises a Refusal is thrown away unsaved."""

    def __init__(self, table: Table, now: int, throw: dice.Thrower) -> None:
        self.table, self.now, self._throw = table, now, throw
        self.events: list[e.Event] = []

    @property
    def game(self) -> Game:
        return require_game(self.table)

    def cup(self, number: int, count: int) -> tuple[int, ...]:
        return self._throw(dice.mix(bytes.fromhex(self.table.secret), self.table.salt), number, count)

    def record(self, events: list[e.Event]) -> None:
        table = self.table
        start = game = self.game
        for event in events:
            before, game = game, apply(game, event)
            if isinstance(event, e.TurnEnd):
                ended = Record(game.turn, game.mover, game.farkles, before.last_turn)
                table.untold = [ended] if table.quiet else [*table.untold[1 - MOST_UNTOLD :], ended]
            elif isinstance(event, e.WentOut):
                table.untold[-1] = replace(table.untold[-1], went_out=True)
            elif isinstance(event, e.Left) and game.turn.end:
                table.untold[-1] = replace(table.untold[-1], seat=game.mover)
        table.game = game
        self.events += events
        lobby.pass_host(table)
        if game.round != start.round:
            table.agreed = []  # so that nobody is held to what they offered when the scores were different
        if game.step != start.step:
            table.held = ()
        if game.step != start.step or not clock.timed(table):
            clock.wind(table, self.now)

    def start(self, user: int, salt: str, lot: int) -> None:
        """Start the game. `lot` is a large random number, which picks who begins unless the host has."""
        table = self.table
        lobby.require_host(table, user)
        first = lot % len(table.players) if table.first is None else table.first
        started = e.Started(table.rules, tuple(player.computer for player in table.players), first)
        table.game, table.salt, table.invited = begin(started), salt, []
        self.events.append(started)
        clock.wind(table, self.now)

    def tap(self, position: int, *, keep: bool) -> None:
        game, table = self.game, self.table
        if position not in range(len(game.turn.dice)):
            raise Stale("That die is not on the table.")
        if not keep:
            table.held = selection.release(game.rules, game.turn.dice, table.held, position)
        elif held := selection.tap(game.rules, game.turn.dice, table.held, position):
            table.held = held
        else:
            raise Stale("That die does not score with the ones you have kept.")

    def roll(self) -> None:
        keep = to_roll(self.table, self.game)
        self.record(engine.roll(self.game, keep.dice if keep else (), self.cup))

    def take_over(self) -> None:
        self.record(engine.take_over(self.game, self.cup))

    def bank(self, amount: int) -> None:
        keep = to_bank(self.table, self.game)
        if not keep or self.game.turn.points + keep.points != amount:
            raise Stale("The amount has changed, so nothing was banked. Look again, then press Bank.")
        self.record(engine.bank(self.game, keep.dice))

    def expire(self) -> None:
        """Act on a deadline that has passed."""
        if self.table.computer_to_move:
            clock.wind(self.table, self.now)
        elif clock.timed(self.table):
            self.record(engine.time_out(self.game))
            self._count_votes()
        else:
            self.close("expired")

    def join(self, player: Player) -> None:
        if not self.table.game:
            lobby.require_open(self.table)
            lobby.seat(self.table, player)
            return
        lobby.require_newcomer(self.table, player.user)
        events, was_timed = engine.join(self.game), clock.timed(self.table)
        self.table.players.append(player)
        self.record(events)
        if not was_timed:
            clock.wind(self.table, self.now)

    def leave(self, user: int, how: e.Departure = "left") -> None:
        table = self.table
        if user not in table.seated:
            raise Refusal("You have no seat in this game." if how == "left" else "They have no seat in this game.")
        if table.game:
            self.record(engine.leave(self.game, table.seated[user], how))
            self._count_votes()
        else:
            lobby.require_open(table)
            table.barred += [user] if how == "kicked" else []
            lobby.unseat(table, table.seated[user])

    def kick(self, by: int, user: int, *, moderator: bool) -> None:
        if not moderator and (self.table.game or by != self.table.host):
            raise Refusal("Only the host can kick in the lobby, and someone with Manage Messages at any time.")
        if by == user:
            raise Refusal("You cannot kick yourself. Use /farkle leave.")
        self.leave(user, "kicked")

    def end(self, user: int, *, moderator: bool) -> None:
        """End the game, or open a vote once there is a loss that could be erased."""
        table, game = self.table, self.table.game
        at_stake = game and (game.round > 1 or game.out is not None)
        if at_stake and table.computers and [*table.seated] == [user]:
            self.leave(user)  # computers cannot object, so this is resigning
        elif moderator or (user == table.host and not at_stake):
            self.close("ended")
        elif at_stake and user in table.seated:
            self.agree(user)
        else:
            raise Refusal("Only the host, or someone with Manage Messages, can end this game. See /farkle leave.")

    def agree(self, user: int) -> None:
        table = self.table
        if user not in table.seated:
            raise Refusal("Only the players who are seated have a say.")
        table.agreed = sorted({*table.agreed, table.seated[user]})
        self._count_votes()

    def _count_votes(self) -> None:
        if not self.table.over and set(self.game.people) <= set(self.table.agreed):
            self.close("ended")

    def close(self, why: Closing) -> None:
        if self.table.game:
            self.record(engine.close())
        self.table.closed = why

    def forget(self, user: int) -> None:
        table = self.table
        table.players = [Player(0, FORGOTTEN) if player.user == user else player for player in table.players]
        table.invited = [other for other in table.invited if other != user]
        table.barred = [other for other in table.barred if other != user]
        table.host = 0 if table.host == user else table.host
