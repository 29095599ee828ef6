"""Display names for players, and phrases for timers, departures and closed tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from bot.game.events import Departure
from bot.table.table import Closing, Player, Table, Timer
from bot.words.escaping import escape_markdown, is_blank, strip_control_characters
from bot.words.language import Language, mark
from bot.words.truncation import distinct_short_names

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
SHORT_NAME_WIDTH = 9  # in average letters
MAX_NAMED_RIVALS = 2  # so that a page of games fits in one message
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def disambiguate(people: Sequence[tuple[str, str]]) -> list[str]:
    """Return a display name for each (name, username) pair.

    A name that several share is followed by the username in brackets, or by its position from 1 if there is no
    username.
    """
    names = Counter(name.casefold() for name, _ in people)
    return [
        name if names[name.casefold()] == 1 else f"{name} ({username or number})"
        for number, (name, username) in enumerate(people, 1)
    ]


def board_names(people: Mapping[int, tuple[str, str]], say: Language) -> dict[int, str]:
    """Map each user id to a distinct leaderboard name, from its (name, username).

    A blank name, which older rows may hold, becomes the username or "Anonymous".
    """
    named = {}
    for user, (name, username) in sorted(people.items()):
        fallback = username or say("Anonymous")
        named[user] = (fallback if is_blank(name) else name, username)
    return dict(zip(named, disambiguate(list(named.values())), strict=True))


def shown_name(player: Player, say: Language) -> str:
    """Return a player's unescaped name: translated for a computer, and "Anonymous" if it is empty."""
    if player.computer:
        return say(player.name)
    return player.name or say("Anonymous")  # one word, which no language has to decline


def plain_names(players: Sequence[Player], say: Language) -> list[str]:
    """Return the players' distinct, unescaped names, for a menu or a file."""
    return disambiguate([(shown_name(player, say), player.username) for player in players])


@lru_cache(maxsize=256)
def _names(players: tuple[Player, ...], say: Language) -> list[str]:
    """Return the players' distinct names, escaped for a message."""
    return [escape_markdown(name) for name in plain_names(players, say)]


def name(table: Table, seat: int, say: Language) -> str:
    """Return the distinct name of the player in a seat, escaped for a message."""
    return _names(table.players, say)[seat]


@lru_cache(maxsize=256)
def short_names(players: tuple[Player, ...], say: Language) -> list[str]:
    """Return the players' names, truncated and escaped for a line that must not wrap.

    Names that still read alike get their seat's number, within the same width.
    """
    names = [strip_control_characters(shown_name(player, say)) for player in players]
    return [escape_markdown(name) for name in distinct_short_names(names, SHORT_NAME_WIDTH)]


def placing(place: int, name: str, *, medal: bool) -> str:
    """Return a standings row's place (with `medal`, a medal for the top three) and its name in bold."""
    return f"{MEDALS[place]} **{name}**" if medal and place in MEDALS else f"`{place}.` **{name}**"


def fingerprint_without_lobby(table: Table, say: Language) -> str | None:
    """Return the dice's fingerprint if the layout has left no lobby to show it, and else None."""
    return None if table.layout.has_pages else fingerprint(table, say)


def fingerprint(table: Table, say: Language) -> str:
    """Return the phrase that shows the fingerprint of a table's dice key."""
    return say("dice fingerprint `{fingerprint}`", fingerprint=table.dice.fingerprint)


def against(rivals: Sequence[str], say: Language) -> str | None:
    """Return a phrase such as "against Ann, Bo, and 2 others", or None if there are no rivals."""
    return say("against {rivals}", rivals=truncated_list(rivals, MAX_NAMED_RIVALS, say)) if rivals else None


def and_more(count: int, say: Language) -> str | None:
    """Return "…and N more" for the end of a truncated list, or None if nothing was left out."""
    return say.plural("…and {count} more", "…and {count} more", count) if count > 0 else None


def truncated_list(names: Sequence[str], most: int, say: Language) -> str:
    """Join the first `most` names into a phrase and count the rest, such as "Ann, Bo, and 2 others"."""
    items = list(names[:most])
    more = len(names) - most
    if more > 0:
        items.append(say.plural("{count} other", "{count} others", more))
    return say.listing(items)
