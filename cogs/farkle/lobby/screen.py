"""The lobby as a message, and what it shrinks to."""

from bot.chat.components import BLUE, GREY, Part, Style, button, card, menu, row, rows
from bot.chat.screen import Screen
from bot.game.rules import PRESETS, edits
from bot.game.state import MAX_SEATS
from bot.table.lobby import handle_of
from bot.table.table import Cancelled, Lobby, Table, Timer
from bot.words import house_rules, players
from bot.words import rules as rules_words
from bot.words.computers import COMPUTERS
from bot.words.dice import dice_count
from bot.words.escaping import label
from bot.words.language import Language
from bot.words.markup import countdown, dotted, lines, mention, small
from cogs.farkle.lobby import buttons
from cogs.farkle.lobby.forms import FORMS
from cogs.farkle.rules.buttons import ShowRules

RANDOM = "random"
CROWDED = 4  # players, from which a phone has no room for advice


def screen(table: Table, lobby: Lobby, say: Language) -> Screen:
    shared = table.place.shared
    if lobby.asking and lobby.invited:
        start = button(say("Start anyway"), buttons.StartAnyway(table.id), Style.PRIMARY)
    else:
        start = button(say("Start"), buttons.Start(table.id), Style.PRIMARY)
    seating = row(
        button(say("Join"), buttons.Join(table.id), Style.SUCCESS) if shared else None,
        button(say("Leave"), buttons.Leave(table.id)) if shared else None,
        start,
        button("🌐", buttons.AskLanguage(table.id)) if not table.place.private else None,
    )
    choices = _editor(table, say) if lobby.editing else _choices(table, lobby, say)
    terms = lines(_rules(table, say), small(_options(table, lobby, say)))
    shown = card(BLUE, _seats(table, lobby, say), seating, terms, *choices, _footer(table, say))
    return Screen([shown], ping=() if table.options.quiet else lobby.invited, silent=table.options.quiet)


def _seats(table: Table, lobby: Lobby, say: Language) -> str:
    if not table.place.shared:
        advice = say("Press **{Start}** to practise, or **{Add computer}** for a rival.")
    elif lobby.asking and lobby.invited:
        advice = say(
            "⚠️ Not seated yet: {players}. Start without them?", players=say.listing(map(mention, lobby.invited))
        )
    elif len(table.players) == 1:
        advice = say("Friends press **{Join}**. On your own? **{Add computer}**, or **{Start}** to practise.")
    elif len(table.players) < CROWDED:
        advice = say("Press **{Join}**. The host starts.")
    else:
        advice = ""
    return lines(
        say("### 🎲 Farkle: who's in?"),
        *(f"`{seat + 1}.` {_seat(table, seat, say)}" for seat in range(len(table.players))),
        say("Rematch, {players}?", players=say.listing(map(mention, lobby.invited)))
        if lobby.invited and not lobby.asking
        else None,
        advice,
    )


def _seat(table: Table, seat: int, say: Language) -> str:
    player = table.players[seat]
    name = players.name(table, seat, say)
    if player.computer:
        return f"**{name}** 🤖 {say(COMPUTERS[player.computer].about)}"
    return say("**{name}** ⭐ host", name=name) if player.user == table.host else f"**{name}**"


def _rules(table: Table, say: Language) -> str:
    """Name the rules and the host's edits, which is what players agree to. The rest is behind a button."""
    rules = table.rules
    title = say("**Rules: {rules}**", rules=rules_words.title(rules, say, table.origin))
    return lines(
        dotted(title, dice_count(rules.dice, say), rules_words.finish(rules, say)),
        *(f"✏️ {house_rules.setting(rules, name, say)}" for name in edits(rules, table.origin)[1]),
    )


def _options(table: Table, lobby: Lobby, say: Language) -> str:
    options = []
    if lobby.editing and lobby.first is not None:  # else the menu says it
        options.append(say("Begins: {name}", name=players.name(table, lobby.first, say)))
    elif lobby.editing:
        options.append(say("Begins: a random player"))
    if lobby.editing and (timer := _timer(table)):  # the same
        options.append(say(players.TIMERS[timer]))
    if table.options.timer and table.place.shared and not table.place.bot_can_post:
        options.append(say("I cannot post here unasked, so a timeout is played by pressing the board"))
    if table.computers:
        options.append(say("Unranked, with computers"))
    elif table.options.hints:
        options.append(say("Hints on, so unranked"))
    return dotted(*options)


def _timer(table: Table) -> Timer | None:
    """Give the timer, unless the game is set to have one person, whom nobody waits for."""
    return table.options.timer if table.place.shared and not (table.solo and table.computers) else None


def _choices(table: Table, lobby: Lobby, say: Language) -> list[Part | None]:
    firsts = {RANDOM: say("Who begins: random")}
    for player, name in zip(table.players, players.plain_names(table.players, say), strict=True):
        firsts[handle_of(player)] = say("Who begins: {name}", name=label(name))
    first = RANDOM if lobby.first is None else handle_of(table.players[lobby.first])
    details = button(say("Rules"), ShowRules(table.id))
    cancel = button(say("Cancel"), buttons.Cancel(table.id), Style.DANGER)
    if table.options.hints:
        hints = button(say("Forbid hints"), buttons.SetHints(table.id, "off"))
    else:
        hints = button(say("Allow hints"), buttons.SetHints(table.id, "on"))
    return [
        row(
            button(say("Add computer"), buttons.AddComputer(table.id), enabled=len(table.players) < MAX_SEATS),
            button(say("Change rules"), buttons.SetEditing(table.id, "on")),
        ),
        row(details, None if table.solo else hints, cancel),
        menu(buttons.ChooseFirst(table.id), say("Who begins"), firsts, first),
        _timers(table, say) if _timer(table) else None,
        _swaps(table, say) if table.computers else None,
    ]


def _timers(table: Table, say: Language) -> Part:
    timers: dict[str, str] = {key: say("Timer: {timer}", timer=say(words)) for key, words in players.TIMERS.items()}
    return menu(buttons.ChooseTimer(table.id), say("Timer"), timers, table.options.timer)


def _swaps(table: Table, say: Language) -> Part:
    seated = [player for player in table.players if player.computer]
    last = seated[-1]
    taken = {player.name for player in table.players}
    swaps = {
        f"{character}:{last.name}": say(
            "Swap {old} for {new}, {about}",
            old=last.name,
            new=next(name for name in new.names if name not in taken),
            about=say(new.about),
        )
        for character, new in COMPUTERS.items()
        if character != last.computer
    }
    swaps |= {f":{player.name}": say("Remove {name}", name=player.name) for player in seated}
    return menu(buttons.SwapComputer(table.id), say("Swap or remove a computer"), swaps)


def _editor(table: Table, say: Language) -> list[Part | None]:
    presets = {name: rules_words.offer(name, rules, say) for name, rules in PRESETS.items()}
    forms = [button(say(form.title), buttons.OpenForm(table.id, key)) for key, form in FORMS.items()]
    done = button(say("Done"), buttons.SetEditing(table.id, "off"), Style.PRIMARY)
    return [menu(buttons.ChoosePreset(table.id), say("Start from a preset"), presets), *rows([*forms, done], 2)]


def _footer(table: Table, say: Language) -> str:
    closes = say("lobby closes {when}", when=countdown(table.deadline)) if table.options.timer else None
    return "-# " + dotted(players.fingerprint(table, say), closes)


def started(table: Table, say: Language) -> Part:
    who = say.plural("{count} player", "{count} players", len(table.players))
    rules = rules_words.title(table.rules, say, table.origin), rules_words.finish(table.rules, say)
    return card(GREY, lines(dotted(say("🎲 **Game on!**"), who, *rules), small(players.fingerprint(table, say))))


def closed(lobby: Cancelled, say: Language) -> Screen:
    words = say("🎲 This lobby has closed. {why}", why=say(players.CLOSED[lobby.why]))
    return Screen([card(GREY, words)], silent=True)
