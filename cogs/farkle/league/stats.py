"""A player's statistics as a message."""

from collections.abc import Iterator

from bot.chat.components import BLUE, card, picture
from bot.chat.screen import Screen
from bot.league.standing import Career, ContestCareer
from bot.words.computers import COMPUTERS
from bot.words.escaping import literal
from bot.words.language import Language
from bot.words.markup import dotted, lines
from cogs.farkle.league.boards import rating

CHART = "rating.png"


def screen(career: Career, contests: ContestCareer, name: str, caller: str, chart: bytes, say: Language) -> Screen:
    figures = lines(*(_figures(career, caller, say) if career.games else ()), *_contests(contests, say))
    words = lines(
        f"## 📊 {literal(name)}", figures or say("No finished games count here yet. Use `/farkle start` to play one.")
    )
    shown = card(BLUE, words, picture(CHART, say("Their rating after each game")) if chart else None)
    return Screen([shown], files={CHART: chart} if chart else {})


def _figures(career: Career, caller: str, say: Language) -> Iterator[str]:
    (streak, longest) = career.streaks
    throws = max(career.throws, 1)
    practice = career.games - len(career.won)
    yield dotted(
        say.plural("**{count} game**", "**{count} games**", career.games),
        say.plural("{count} in practice", "{count} in practice", practice) if practice else None,
        say.plural("{count} ranked", "{count} ranked", len(career.wins)),
        say.plural("**{count} win**", "**{count} wins**", sum(career.won)) if career.won else None,
    )
    if career.wins:
        yield say(
            "Ranked wins: **{wins}**, with a streak of **{now}** now, **{best}** at best",
            wins=sum(career.wins),
            now=streak,
            best=longest,
        )
    if career.ratings:
        yield say("Rating: **{rating}**", rating=rating(career.ratings[-1], career.rated, say))
    yield say("Points per turn: **{points}**", points=round(career.banked / max(career.turns, 1)))
    share = say.percent(career.farkles / throws, 1)
    odds = say.percent(career.expected_farkles / throws, 1)
    yield say("Farkles: **{share}** of throws; the odds say {odds}", share=share, odds=odds)
    if career.decisions:
        yield say("Skill: **{share}** best moves", share=say.percent(career.sound / career.decisions))
    else:
        yield say("Skill: no decision has mattered yet")
    yield say("Luck: **{points}** points a game", points=say.signed(round(career.luck / career.games)))
    for character, computer in COMPUTERS.items():
        ahead = career.beat.count(character)
        behind = career.lost_to.count(character)
        if ahead or behind:
            yield say(
                "Against {name} 🤖: **{ahead}** ahead, **{behind}** behind",
                name=computer.name,
                ahead=ahead,
                behind=behind,
            )
    if met := career.ahead_of_caller:
        ahead = sum(met)
        behind = met.count(False)
        yield say(
            "Against {name}: **{ahead}** ahead, **{behind}** behind", name=literal(caller), ahead=ahead, behind=behind
        )


def _contests(career: ContestCareer, say: Language) -> Iterator[str]:
    if career.races:
        yield dotted(
            say.plural("🏁 {count} race", "🏁 {count} races", career.races),
            say.plural("**{count} race win**", "**{count} race wins**", career.wins),
            say.plural("**{count} crown**", "**{count} crowns**", career.crowns),
        )
    if career.dailies:
        yield dotted(
            say.plural("📅 {count} daily", "📅 {count} dailies", career.dailies),
            None if career.today is None else say("today **{score}**", score=career.today),
            say("streak **{now}** now, **{best}** at best", now=career.streak, best=career.longest),
        )
