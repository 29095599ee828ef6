"""A race's public card, with its live standings."""

from collections.abc import Sequence

from bot.chat.components import BLUE, GOLD, GREY, Style, button, card, row
from bot.chat.screen import Screen
from bot.contest.contest import Contest
from bot.contest.entries import MIN_FINISHERS, MIN_TURNS_FOR_WIN, Entry, can_count_as_win
from bot.game.rules import RULES, edits
from bot.words import house_rules, rules
from bot.words.language import Language
from bot.words.markup import countdown, dotted, lines, role_mention, small, spaced, weekday_and_time
from bot.words.players import and_more
from cogs.farkle.contest import words
from cogs.guidance.start_buttons import FinishRace, PlayRace

MAX_LEADERS_SHOWN = 10
MAX_BUSTS_SHOWN = 3


def screen(contest: Contest, entries: Sequence[Entry], now: int, say: Language, *, first: bool = False) -> Screen:
    """Return a race's live card. Only the `first` post of it pings the race's role."""
    names = words.names(entries, say)
    playing = sum(entry.playing for entry in entries)
    if taking := contest.taking_entries(now):
        clock = say("Closes {when}", when=countdown(contest.ends))
    else:
        clock = say("No new entries. It closes {when}", when=countdown(contest.ends))
    crowd = say.plural("{count} playing", "{count} playing", playing)
    done = say.plural("{count} done", "{count} done", len(entries) - playing)
    leaders = [_leader(contest, entry, names[entry.game_id], say) for entry in entries[:MAX_LEADERS_SHOWN]]
    shown = card(
        BLUE if taking else GOLD,
        lines(
            f"### {words.title(contest, say)}",
            role_mention(contest.role) if contest.role else None,
            _rules(contest, say),
        ),
        lines(*leaders, and_more(len(entries) - MAX_LEADERS_SHOWN, say))
        or say("Press **{Play}** for a board of your own. The highest total wins."),
        lines(*_latest_busts(entries, names, say)),
        lines(dotted(crowd, done), clock, _who_can_close(contest, say) if taking and entries and not playing else None),
        row(
            button(say("Play"), PlayRace(contest.id), Style.PRIMARY),
            button(say("Finish"), FinishRace(contest.id), enabled=taking),
        ),
        small(
            spaced(
                say("One try each, with no hints. The rules' ending and piggyback do not apply."), _stakes(contest, say)
            )
        ),
    )
    return Screen(
        [shown], ping_roles=[contest.role] if contest.role and first and not contest.quiet else (), silent=contest.quiet
    )


def closed(contest: Contest, say: Language) -> Screen:
    news = say("This night is over.") if contest.traits.crowns else say("This race has closed.")
    return Screen([card(GREY, dotted(words.title(contest, say), news))])


def next_night(contest: Contest, due: int, say: Language) -> Screen:
    """Return what the card of a night that nobody played shrinks to."""
    when = say("The next is {when} on your clock.", when=weekday_and_time(due))
    return Screen([card(GREY, dotted(words.title(contest, say), when))])


def moved(say: Language) -> Screen:
    return Screen([card(GREY, say("-# The board has moved down. ⬇️"))])


def _who_can_close(contest: Contest, say: Language) -> str:
    if contest.traits.crowns:
        return say(
            "Everyone has finished. Someone with Manage Server or Manage Messages can close it with **{Finish}**."
        )
    if contest.venue.chat == "server":
        return say("Everyone has finished. Its host, or someone with Manage Messages, can close it with **{Finish}**.")
    return say("Everyone has finished. Its host can close it with **{Finish}**.")


def _rules(contest: Contest, say: Language) -> str:
    turns = say.plural("{count} turn each", "{count} turns each", contest.rules.rounds)
    name, changed = edits(contest.rules, contest.named)
    shown = changed if name else [each for each in changed if RULES[each].topic != "ending"]
    changes = [f"✏️ {house_rules.setting(contest.rules, each, say)}" for each in shown]
    return lines(dotted(rules.title(contest.rules, say, contest.named), turns), *changes)


def _leader(contest: Contest, entry: Entry, name: str, say: Language) -> str:
    left = contest.rules.rounds - entry.turns
    state = say.plural("{count} turn left", "{count} turns left", left) if entry.playing else "🏁"
    return dotted(words.standing(entry, name, say, medals=False), state)


def _latest_busts(entries: Sequence[Entry], names: dict[int, str], say: Language) -> list[str]:
    busts = sorted((entry for entry in entries if entry.last_bust_at), key=lambda entry: -entry.last_bust_at)
    return [
        say("💥 FAARKLE! {name} lost {points}", name=names[entry.game_id], points=entry.last_bust)
        if entry.last_bust
        else say("💥 FAARKLE! {name} threw nothing", name=names[entry.game_id])
        for entry in busts[:MAX_BUSTS_SHOWN]
    ]


def _stakes(contest: Contest, say: Language) -> str:
    """Return the sentences that say whether winning this race counts as a win or earns a crown."""
    if contest.rules.rounds < MIN_TURNS_FOR_WIN:
        win = say("With fewer than {turns} turns, it does not count as a win.", turns=MIN_TURNS_FOR_WIN)
    elif not can_count_as_win(contest) and contest.origin and (preset := rules.preset_name(contest.origin.rules, say)):
        win = say("A race of {rules} does not count as a win.", rules=preset)
    elif not can_count_as_win(contest):
        win = say("With house scoring, it does not count as a win.")
    else:
        win = say("It counts as a win if {finishers} or more finish.", finishers=MIN_FINISHERS)
    crown = say("With {finishers} or more finishers, its winner wears 👑.", finishers=MIN_FINISHERS)
    return spaced(win, crown if contest.traits.crowns else None)
