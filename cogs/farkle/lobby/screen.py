"""The lobby's message, and the short card that replaces it when the game starts or is cancelled."""

from bot.chat.components import BLUE, GREY, Part, Style, button, card, row, with_revision
from bot.chat.screen import Screen
from bot.game.rules import RULES, edits
from bot.game.state import MAX_SEATS
from bot.table import revisions
from bot.table.table import Cancelled, Lobby, Table, Timer
from bot.words import house_rules, players
from bot.words import rules as rules_words
from bot.words.computers import COMPUTERS
from bot.words.language import Language
from bot.words.markup import dotted, lines, mention, small, spaced
from cogs.farkle.lobby import buttons

MAX_CHANGES_SHOWN = 3
MIN_SEATS_FOR_MODE_BUTTON = 3  # from this many seats, the lobby itself offers both ways to play


def screen(table: Table, lobby: Lobby, say: Language, series: str | None = None) -> Screen:
    """Build the lobby's message, which pings the invited players unless the table is quiet."""
    shared = table.venue.shared
    offers_both = len(table.players) >= MIN_SEATS_FOR_MODE_BUTTON and table.layout.is_public
    start_label = say("Start anyway") if lobby.asking and lobby.invited else say("Start")
    start = button(start_label, buttons.Start(table.id), Style.PRIMARY)
    seating = row(
        button(say("Join"), buttons.Join(table.id), Style.SUCCESS), button(say("Leave"), buttons.Leave(table.id))
    )
    starting = row(start, other_mode_button(table, say) if offers_both else None)
    extras = row(
        button(say("Add computer"), buttons.AddComputer(table.id), enabled=len(table.players) < MAX_SEATS),
        button(say("Options"), buttons.ShowOptions(table.id)),
    )
    seats = (f"`{seat + 1}.` {_seat(table, seat, say)}" for seat in range(len(table.players)))
    shown = card(
        BLUE,
        lines(say("### 🎲 Farkle: who's in?"), *seats),
        series,
        _settings_summary(table, lobby, say),
        lines(
            _next_step(table, lobby, say),
            all_at_once_note(table, lobby, say) if offers_both or table.options.all_at_once else None,
        ),
        seating if shared else None,
        starting,
        extras,
    )
    shown = with_revision(shown, revisions.current(table))
    return Screen([shown], ping=lobby.invited)


def other_mode_button(table: Table, say: Language, *, anyway: bool = False) -> Part:
    """Return the button that starts the game all at once or in turns, whichever Start would not."""
    if table.options.all_at_once:
        return button(say("Take turns"), buttons.StartAs(table.id, "in_turns", anyway))
    return button(say("All at once"), buttons.StartAs(table.id, "together", anyway))


def all_at_once_note(table: Table, lobby: Lobby, say: Language) -> str:
    if table.options.all_at_once:
        meaning = say("-# This game is all at once: everyone plays each round together, so it is quicker.")
    else:
        meaning = say("-# **{All at once}**: everyone plays each round together, so it is quicker.")
    chose_first = table.options.first_chosen and (lobby.first is not None or lobby.to_begin)
    return spaced(
        meaning,
        say("Piggyback does not apply to it.") if lobby.rules.piggyback else None,
        say("It has no hints.") if table.options.hints else None,
        say("Nobody goes first in it.") if chose_first else None,
    )


def _next_step(table: Table, lobby: Lobby, say: Language) -> str:
    invited = say.listing(map(mention, lobby.invited))
    if lobby.invited and lobby.asking:
        return say("⚠️ Not seated yet: {players}. Start without them?", players=invited)
    if lobby.invited and not table.series:
        return say("A game of Farkle, {players}? Press **{Join}**.", players=invited)
    if lobby.invited:
        return say("Rematch, {players}? Press **{Join}**.", players=invited)
    if len(table.players) > 1:
        host = players.name(table, table.seated[table.host], say)
        return spaced(say("**{name}** presses **{Start}** to begin.", name=host), _when_guests_may_start(table, say))
    if table.venue.shared:
        return say("Friends press **{Join}**. On your own? **{Add computer}**, or **{Start}** to practise.")
    return say("Press **{Start}** to practise, or **{Add computer}** for a rival.")


def _when_guests_may_start(table: Table, say: Language) -> str | None:
    if table.solo:
        return None
    if table.options.timer == "day":
        return say("If the host is idle for a day, anyone seated can.")
    return say("If the host is idle for five minutes, anyone seated can.")


def _settings_summary(table: Table, lobby: Lobby, say: Language) -> str:
    """Return a few lines on the rules, the timer, who begins and whether the game is unranked."""
    rules = table.rules
    title = say("**Rules: {rules}**", rules=rules_words.title(rules, say, table.origin))
    timer = timer_in_use(table)
    first = (
        None
        if lobby.first is None or len(table.players) == 1 or table.all_at_once
        else players.name(table, lobby.first, say)
    )
    details = dotted(
        say("{name} begins", name=first) if first else None,
        say(players.TIMERS[timer]) if timer else None,
        say("Unranked, with computers") if table.computers else None,
        say("Hints on, so unranked") if table.options.hints and not (table.computers or table.all_at_once) else None,
    )
    return lines(dotted(title, rules_words.goal_phrase(rules, say)), *_changes(table, say), small(details))


def _changes(table: Table, say: Language) -> list[str]:
    """Return a line for each of the first few rules that differ from the preset or saved set."""
    _, changed = edits(table.rules, table.origin)
    unsaid = [name for name in changed if RULES[name].topic != "ending" or name in ("ending", "pass_target")]
    shown = [f"-# ✏️ {house_rules.setting(table.rules, name, say)}" for name in unsaid[:MAX_CHANGES_SHOWN]]
    if (more := len(unsaid) - MAX_CHANGES_SHOWN) > 0:
        shown.append(
            say.plural("-# …and {count} more under **{Options}**", "-# …and {count} more under **{Options}**", more)
        )
    return shown


def timer_in_use(table: Table) -> Timer | None:
    """Return the table's timer, or None if the game will have only one person, whom nobody waits for."""
    return table.options.timer if table.venue.shared and not (table.solo and table.computers) else None


def _seat(table: Table, seat: int, say: Language) -> str:
    player = table.players[seat]
    name = players.name(table, seat, say)
    if player.computer:
        return f"**{name}** 🤖 {say(COMPUTERS[player.computer].about)}"
    return say("**{name}** ⭐ host", name=name) if player.user == table.host else f"**{name}**"


def started(table: Table, say: Language) -> Part:
    """Return the card that stands in for the lobby once the game has started."""
    who = say.plural("{count} player", "{count} players", len(table.players))
    rules = rules_words.title(table.rules, say, table.origin), rules_words.goal_phrase(table.rules, say)
    return card(
        GREY,
        lines(
            dotted(say("🎲 **Game on!**"), who, *rules, say("All at once") if table.all_at_once else None),
            small(players.fingerprint(table, say)),
        ),
    )


def closed(lobby: Cancelled, say: Language) -> Screen:
    words = say("🎲 This lobby has closed. {why}", why=say(players.CLOSED[lobby.why]))
    return Screen([card(GREY, words)], silent=True)
