"""A player's statistics as a message."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat.components import BLUE, button, card, picture, row
from bot.chat.screen import Screen
from bot.league.progress import DailyScore, Trend
from bot.league.standing import Career, ContestCareer
from bot.store.rivals import Rivalry
from bot.words.computers import COMPUTERS
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.markup import dotted, lines, small, spaced
from cogs.farkle.coach.buttons import Train
from cogs.farkle.league.boards import rating

Rivals = Sequence[tuple[str, Rivalry]]  # with their names
CHART = "progress.png"
CHARTED_DAYS = 30


class Progress(NamedTuple):
    dailies: Sequence[DailyScore]  # the oldest first
    trend: Trend | None
    chart: bytes


def screen(
    career: Career, contests: ContestCareer, progress: Progress, name: str, rivals: Rivals, say: Language
) -> Screen:
    """Return a player's statistics card. It is public, so it names none of their bad habits."""
    figures = lines(
        *(_figures(career, say) if career.games else ()),
        _trend(progress.trend, say) if progress.trend else None,
        *map(small, _details(career, rivals, say) if career.games else ()),
        *map(small, _contests(contests, say)),
        small(_dailies(progress.dailies, say)) if progress.dailies else None,
    )
    words = lines(
        f"## 📊 {escape_markdown(name)}",
        figures or say("No finished games count here yet. Use `/farkle start` to play one."),
    )
    charted = [day for day in progress.dailies if day.whole][-CHARTED_DAYS:]
    chart = picture(CHART, _description(career, charted, say)) if progress.chart else None
    shown = card(BLUE, words, chart, row(button(say("Train"), Train())))
    return Screen([shown], files={CHART: progress.chart} if progress.chart else {})


def _trend(trend: Trend, say: Language) -> str:
    before = say.percent(trend.before)
    lately = say.percent(trend.lately)
    match trend.direction:
        case "rising":
            return say("📈 Skill is rising: {before} to **{lately}**", before=before, lately=lately)
        case "falling":
            return say("📉 Skill has dipped: {before} to **{lately}**", before=before, lately=lately)
        case "steady":
            return say("Skill is steady, lately at **{lately}**", lately=lately)


def _dailies(dailies: Sequence[DailyScore], say: Language) -> str:
    """Describe the best of the dailies, which must not be empty.

    The average and the days over par count only those played to the end.
    """
    best = say("Best daily **{points}**", points=max(day.score for day in dailies))
    if not (whole := [day for day in dailies if day.whole]):
        return best
    return dotted(
        best,
        say("average {points}", points=round(sum(day.score for day in whole) / len(whole))),
        say.plural("{count} day over par", "{count} days over par", sum(day.over_par for day in whole)),
        say.plural("from {count} daily played to the end", "from {count} dailies played to the end", len(whole)),
    )


def _description(career: Career, dailies: Sequence[DailyScore], say: Language) -> str:
    """Return the alt text of the progress chart."""
    ratings = career.ratings
    over = sum(day.over_par for day in dailies)
    return spaced(
        say("The rating after each game, from {low} to {high}.", low=min(ratings), high=max(ratings))
        if ratings
        else None,
        say.plural(
            "The last {count} daily against par, with {over} over it.",
            "The last {count} dailies against par, with {over} over it.",
            len(dailies),
            over=over,
        )
        if dailies
        else None,
    )


def _figures(career: Career, say: Language) -> Iterator[str]:
    practice = career.games - len(career.won)
    yield dotted(
        say.plural("**{count} game**", "**{count} games**", career.games),
        say.plural("{count} in practice", "{count} in practice", practice) if practice else None,
        say.plural("{count} ranked", "{count} ranked", len(career.wins)),
        say.plural("**{count} win**", "**{count} wins**", sum(career.won)) if career.won else None,
    )
    if career.ratings:
        yield say("Rating: **{rating}**", rating=rating(career.ratings[-1], career.rated, say))
    if career.decisions:
        skill = say("Skill: **{share}** best moves", share=say.percent(career.sound / career.decisions))
        yield spaced(skill, say("(an estimate)") if career.skill_is_estimate else None)
    else:
        yield say("Skill: not measured yet")


def _details(career: Career, rivals: Rivals, say: Language) -> Iterator[str]:
    """Yield the lesser statistics, which are shown in small print so that a long career fits a phone."""
    if career.wins:
        (streak, longest) = career.streaks
        yield say(
            "Ranked wins: **{wins}**, with a streak of **{now}** now, **{best}** at best",
            wins=sum(career.wins),
            now=streak,
            best=longest,
        )
    throws = max(career.throws, 1)
    luck = round(career.luck / max(career.judged, 1))
    yield dotted(
        say("Points per turn: **{points}**", points=round(career.banked / max(career.turns, 1))),
        say.plural(
            "Luck: **{points}** point a game", "Luck: **{points}** points a game", abs(luck), points=say.signed(luck)
        )
        if career.judged
        else None,
        say(
            "Farkles: **{share}** of throws; the odds say {odds}",
            share=say.percent(career.farkles / throws, 1),
            odds=say.percent(career.expected_farkles / throws, 1),
        ),
    )
    for character, computer in COMPUTERS.items():
        ahead = career.beat.count(character)
        behind = career.lost_to.count(character)
        if ahead or behind:
            yield say(
                "vs {name} 🤖: **{ahead}** ahead, **{behind}** behind",
                name=say(computer.name),
                ahead=ahead,
                behind=behind,
            )
    for name, (_, ahead, behind) in rivals:
        yield say(
            "vs {name}: **{ahead}** ahead, **{behind}** behind", name=escape_markdown(name), ahead=ahead, behind=behind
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
