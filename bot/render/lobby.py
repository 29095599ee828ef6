"""The words in a lobby, and what it shrinks to."""

from bot.game import codes, dice
from bot.render import rules
from bot.render.text import count, countdown, dotted, lines, listing, literal
from bot.render.voices import VOICES
from bot.table.table import Closing, Player, Table, Timer

TIMERS: dict[Timer, str] = {"fast": "45 seconds a throw", "normal": "2 minutes a throw", "day": "24 hours a throw"}
CLOSED: dict[Closing, str] = {
    "cancelled": "it was cancelled",
    "expired": "it was left idle",
    "ended": "it was ended early",
    "replaced": "it was idle, and a new game took its place",
    "lost": "its channel is no longer open to me",
}


def _seat(table: Table, player: Player) -> str:
    if player.computer:
        return f"**{literal(player.name)}** 🤖 {VOICES[player.computer].about}"
    return f"**{literal(player.name)}**" + " 👑 host" * (player.user == table.host)


def seats(table: Table) -> str:
    if not table.guild:
        advice = "Press **Start** to practise, or **Add computer** for a rival."
    elif len(table.players) == 1:
        advice = "Friends press **Join**. On your own? **Add computer**, or **Start** to practise."
    else:
        advice = "Press **Join** for a seat. The host presses **Start**."
    return lines(
        "## 🎲 Farkle: who's in?",
        *(f"`{number}.` {_seat(table, player)}" for number, player in enumerate(table.players, 1)),
        f"Rematch, {listing(f'<@{user}>' for user in table.invited)}?" if table.invited else None,
        advice,
    )


def terms(table: Table) -> str:
    first = "a random player" if table.first is None else literal(table.players[table.first].name)
    return lines(
        rules.summary(table.rules),
        dotted(
            f"Begins: {first}" if table.editing else None,  # else the menu says it
            TIMERS[table.timer] if table.timer and table.guild and not (table.solo and table.computers) else None,
            "Unranked, with computers" if table.computers else "Hints on, so unranked" if table.hints else None,
        ),
    )


def _hash(table: Table) -> str:
    return f"-# Fair dice, sealed by this key hash: `{dice.commitment(bytes.fromhex(table.secret))}`"


def footer(table: Table) -> str:
    closes = f"lobby closes {countdown(table.deadline)}" if table.timer else None
    return lines("-# " + dotted(f"Rules code: `{codes.encode(table.rules)}`", closes), _hash(table))


def started(table: Table) -> str:
    who = count(len(table.players), "player")
    return lines(dotted("🎲 **Game on!**", who, rules.title(table.rules), rules.finish(table.rules)), _hash(table))


def closed(table: Table) -> str:
    return f"🎲 This lobby has closed: {CLOSED[table.closed or 'cancelled']}. Use `/farkle start` for a new one."
