"""Getting a table ready. Each function changes the table, or raises a Refusal before it has."""

from itertools import count

from bot.game import engine
from bot.game.events import Character
from bot.game.refusal import GAME_OVER, Refusal, Stale
from bot.game.state import MAX_SEATS
from bot.table.table import Player, Table

COMPUTER_NAMES: dict[Character, str] = {"perfect": "Sigma", "gambler": "Lucky Lou", "timid": "Timid Tam"}


def require_open(table: Table) -> None:
    if table.over:
        raise Stale(GAME_OVER)
    if table.game:
        raise Stale("That game has already started. Use /farkle join to come in late.")


def require_host(table: Table, user: int) -> None:
    require_open(table)
    if user != table.host:
        raise Refusal("Only the host can do that. Ask them, or press Join to take a seat.")


def require_newcomer(table: Table, user: int) -> None:
    if user in table.seated:
        raise Refusal("You already have a seat in this game.")
    if user in table.barred or any(player.user == user for player in table.players):
        raise Refusal("You are out of this game and cannot rejoin. Catch the next one!")


def way_in(table: Table, user: int) -> str:
    """Tell an onlooker how to get a game, without sending them to a command that would refuse."""
    try:
        require_newcomer(table, user)
        if table.game:
            engine.join(table.game)
    except Refusal:
        return "Use /farkle start in another channel."
    return "Use /farkle join for a seat, or /farkle start in another channel."


def seat(table: Table, player: Player) -> None:
    if player.user:
        require_newcomer(table, player.user)
    if len(table.players) >= MAX_SEATS:
        raise Refusal(f"All {MAX_SEATS} seats are taken. Start another game in another channel.")
    table.players.append(player)
    table.invited = [user for user in table.invited if user != player.user]


def add_computer(table: Table, character: Character) -> None:
    base, taken = COMPUTER_NAMES[character], {player.name for player in table.players}
    names = (base if number == 1 else f"{base} {number}" for number in count(1))
    seat(table, Player(0, next(name for name in names if name not in taken), character))


def unseat(table: Table, index: int) -> None:
    del table.players[index]
    if table.first is not None and table.first >= index:
        table.first = None if table.first == index else table.first - 1
    if not table.seated:
        table.closed = "cancelled"
    pass_host(table)


def pass_host(table: Table) -> None:
    if table.seated and table.host not in table.seated:
        table.host = next(iter(table.seated))


def find(table: Table, handle: str) -> int:
    """Find the seat that a menu names. Seats shift as people leave, so menus hold handles."""
    for index, player in enumerate(table.players):
        if handle == handle_of(player):
            return index
    raise Stale("That player has left the lobby. Choose again.")


def handle_of(player: Player) -> str:
    return str(player.user or player.name)
