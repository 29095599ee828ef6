"""What is behind a lobby's Options, in private: the full rules for anyone, and the controls for its host."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.chat.commands import MAX_CHOICE_LENGTH, MAX_CHOICES
from bot.chat.components import BLUE, GREY, Part, Style, button, card, menu, row, rows
from bot.chat.screen import Screen
from bot.game import codes
from bot.game.rules import PRESETS, Rules, edits
from bot.table.lobby import handle_of
from bot.table.table import Lobby, Table
from bot.words import house_rules, players
from bot.words import rules as rules_words
from bot.words.computers import COMPUTERS
from bot.words.escaping import label
from bot.words.language import Language
from bot.words.markup import countdown, dotted, lines, small
from bot.words.truncation import truncate
from cogs.farkle.lobby import buttons
from cogs.farkle.lobby.screen import MIN_SEATS_FOR_MODE_BUTTON, all_at_once_note, other_mode_button, timer_in_use
from cogs.farkle.rules.lesson import full_rules

RANDOM = "random"


class KnownRules(NamedTuple):
    """What the host may start from, besides the presets."""

    saved: Mapping[str, Rules]
    last: Table | None  # the chat's last game


def for_a_guest(table: Table, say: Language, *, moderator: bool) -> Screen:
    return Screen([card(GREY, _full_rules_text(table, say), row(_cancel(table, say)) if moderator else None)])


def for_the_host(table: Table, lobby: Lobby, known: KnownRules, say: Language) -> Screen:
    if table.options.hints:
        hints = button(say("Forbid hints"), buttons.SetHints(table.id, "off"))
    else:
        hints = button(say("Allow hints"), buttons.SetHints(table.id, "on"))
    both_ways = 1 < len(table.players) < MIN_SEATS_FOR_MODE_BUTTON and table.layout.is_public
    controls = card(
        BLUE,
        _changes(table, say),
        *_rule_menus(table, known, say),
        _first_player_menu(table, lobby, say),
        menu(buttons.ChooseTimer(table.id), say("Timer"), timers(say), table.options.timer)
        if timer_in_use(table)
        else None,
        _computer_menu(table, say) if table.computers else None,
        all_at_once_note(table, lobby, say) if both_ways else None,
        row(other_mode_button(table, say, anyway=lobby.asking)) if both_ways else None,
        row(button(say("Change rules"), buttons.SetEditing(table.id, "on")), None if table.solo else hints),
        row(
            None if table.venue.private else button(say("Language"), buttons.AskLanguage(table.id)),
            _cancel(table, say),
        ),
    )
    return Screen([card(GREY, _full_rules_text(table, say)), controls])


def editor(table: Table, say: Language) -> Screen:
    forms = [button(say(title), buttons.OpenForm(table.id, key)) for key, title in house_rules.TOPICS.items()]
    done = button(say("Done"), buttons.SetEditing(table.id, "off"), Style.PRIMARY)
    return Screen([card(BLUE, _changes(table, say), *rows([*forms, done], 2))])


def timers(say: Language) -> dict[str, str]:
    """Map each timer's key to its label in a menu."""
    return {key: say("Timer: {timer}", timer=say(words)) for key, words in players.TIMERS.items()}


def _full_rules_text(table: Table, say: Language) -> str:
    closes = say("lobby closes {when}", when=countdown(table.deadline)) if table.options.timer else None
    by_press = table.options.timer and table.venue.shared and not table.venue.bot_can_post
    return lines(
        full_rules(table.rules, say, table.origin),
        small(dotted(players.fingerprint(table, say), closes)),
        small(say("I cannot post here unasked, so a timeout is played by pressing the board")) if by_press else None,
    )


def _changes(table: Table, say: Language) -> str:
    rules = table.rules
    title = say("**Rules: {rules}**", rules=rules_words.title(rules, say, table.origin))
    changed = (f"✏️ {house_rules.setting(rules, name, say)}" for name in edits(rules, table.origin)[1])
    return lines(dotted(title, rules_words.goal_phrase(rules, say)), *changed)


def _cancel(table: Table, say: Language) -> Part:
    return button(say("Cancel"), buttons.Cancel(table.id), Style.DANGER)


def _rule_menus(table: Table, known: KnownRules, say: Language) -> list[Part]:
    """Return one menu of saved, last-used and preset rules, or two if they do not fit in one.

    Saved rules hide a preset of the same name.
    """
    usual = {
        name: rules_words.menu_label(name, rules, say) for name, rules in PRESETS.items() if name not in known.saved
    }
    if last := known.last:
        title = rules_words.title(last.rules, say, last.origin, label)
        offer = dotted(say("As last time"), title, rules_words.goal_phrase(last.rules, say))
        usual = {codes.encode(last.rules): truncate(offer, MAX_CHOICE_LENGTH)} | usual
    saved = {
        name: truncate(rules_words.menu_label(name, rules, say), MAX_CHOICE_LENGTH)
        for name, rules in known.saved.items()
    }
    if len(usual) + len(saved) <= MAX_CHOICES:
        return [menu(buttons.ChoosePreset(table.id), say("Choose other rules"), saved | usual)]
    return [
        menu(buttons.ChoosePreset(table.id), say("Choose other rules"), usual),
        menu(buttons.ChooseSaved(table.id), say("Choose saved rules"), saved),
    ]


def _first_player_menu(table: Table, lobby: Lobby, say: Language) -> Part:
    firsts = {RANDOM: say("Who begins: random")}
    for player, name in zip(table.players, players.plain_names(table.players, say), strict=True):
        firsts[handle_of(player)] = say("Who begins: {name}", name=label(name))
    first = RANDOM if lobby.first is None else handle_of(table.players[lobby.first])
    if lobby.to_begin:  # who has no seat yet, and so is not in the list
        first = ""
    return menu(buttons.ChooseFirst(table.id), say("Who begins"), firsts, first)


def _computer_menu(table: Table, say: Language) -> Part:
    """Return a menu to swap the last computer for another character, or to remove any computer.

    The table must have at least one.
    """
    seated = [player for player in table.players if player.computer]
    last = seated[-1]
    taken = {player.name for player in table.players}
    swaps = {
        f"{character}:{last.name}": say(
            "Swap {old} for {new}, {about}",
            old=say(last.name),
            new=say(next(name for name in new.names if name not in taken)),
            about=say(new.about),
        )
        for character, new in COMPUTERS.items()
        if character != last.computer
    }
    swaps |= {f":{player.name}": say("Remove {name}", name=say(player.name)) for player in seated}
    return menu(buttons.SwapComputer(table.id), say("Swap or remove a computer"), swaps)
