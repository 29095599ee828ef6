"""What players, their comings and goings, and their tables are called."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from bot.game.events import Departure
from bot.table.table import Closing, Player, Table, Timer
from bot.words.escaping import escape_markdown, is_blank, shorten
from bot.words.language import Language, mark

TIMERS: dict[Timer, str] = {
    "fast": mark("45 seconds a throw"),
    "normal": mark("2 minutes a throw"),
    "day": mark("24 hours a turn"),
}
CLOSED: dict[Closing, str] = {
    "cancelled": mark("It was cancelled."),
    "expired": mark("It was left idle."),
    "ended": mark("It was ended early."),
    "replaced": mark("It was idle, and a new game took its place."),
    "crowded_out": mark("Only your five latest breaks from games on your own are kept."),
    "lost": mark("Its channel is no longer open to me."),
}
GONE: dict[Departure, str] = {"left": mark("left"), "absent": mark("timed out"), "kicked": mark("removed")}
SHORT_NAME_LENGTH = 9  # characters
MAX_NAMED_RIVALS = 2  # so that a page of games fits in one message
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def disambiguate(people: Sequence[tuple[str, str]]) -> list[str]:
    """Name each (name, username). Those who share a name get their username after it, or failing that a number."""
    names = Counter(name.casefold() for name, _ in people)
    return [
        name if names[name.casefold()] == 1 else f"{name} ({username or number})"
        for number, (name, username) in enumerate(people, 1)
    ]


def board_names(people: Mapping[int, tuple[str, str]], say: Language) -> dict[int, str]:
    """Name each person on a server's boards. Older rows may hold a blank name, and no username."""
    named = {
        user: (username or say("Anonymous") if is_blank(name) else name, username)
        for user, (name, username) in sorted(people.items())
    }
    return dict(zip(named, disambiguate(list(named.values())), strict=True))


def shown_name(player: Player, say: Language) -> str:
    if player.computer:
        return say(player.name)
    return player.name or say("Anonymous")  # one word, which no language has to decline


def plain_names(players: Sequence[Player], say: Language) -> list[str]:
    """Name a table's players for a menu or a file."""
    return disambiguate([(shown_name(player, say), player.username) for player in players])


@lru_cache(maxsize=256)
def _names(players: tuple[Player, ...], say: Language) -> list[str]:
    return [escape_markdown(name) for name in plain_names(players, say)]


def name(table: Table, seat: int, say: Language) -> str:
    """Name a player for a message."""
    return _names(table.players, say)[seat]


@lru_cache(maxsize=256)
def short_names(players: tuple[Player, ...], say: Language) -> list[str]:
    """Name a table's players where a line must not wrap. Those who then read alike get their seat's number."""
    names = [shorten(shown_name(player, say), SHORT_NAME_LENGTH) for player in players]
    return [escape_markdown(name) for name in disambiguate([(name, "") for name in names])]


def placing(place: int, name: str, *, medal: bool) -> str:
    """Begin a row of any standings."""
    return f"{MEDALS[place]} **{name}**" if medal and place in MEDALS else f"`{place}.` **{name}**"


def fingerprint(table: Table, say: Language) -> str:
    return say("dice fingerprint `{fingerprint}`", fingerprint=table.dice.fingerprint)


def against(rivals: Sequence[str], say: Language) -> str | None:
    return say("against {rivals}", rivals=truncated_list(rivals, MAX_NAMED_RIVALS, say)) if rivals else None


def and_more(count: int, say: Language) -> str | None:
    """End a list that has had to stop short."""
    return say.plural("…and {count} more", "…and {count} more", count) if count > 0 else None


def truncated_list(names: Sequence[str], most: int, say: Language) -> str:
    """List some names, and count those that there is no room for."""
    more = len(names) - most
    return say.listing([*names[:most], *([say.plural("{count} other", "{count} others", more)] if more > 0 else [])])
