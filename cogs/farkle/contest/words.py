"""What a contest and its entrants are called."""

from collections.abc import Sequence

from bot.contest.contest import Contest
from bot.contest.entries import Entry
from bot.services.contests.seasons import Progress
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.markup import dotted, lines, small
from bot.words.players import disambiguate, placing


def title(contest: Contest, say: Language) -> str:
    match contest.kind:
        case "race":
            return say("🏁 Farkle race")
        case "night":
            return say("🌙 Farkle night")
        case "daily":
            return say("📅 Daily Farkle · {date}", date=say.date(contest.day.date))


def names(entries: Sequence[Entry], say: Language) -> dict[int, str]:
    """Name each entry, by its table."""
    apart = disambiguate([(entry.name or say("Anonymous"), entry.username) for entry in entries])
    return {entry.game_id: escape_markdown(name) for entry, name in zip(entries, apart, strict=True)}


def standing(entry: Entry, name: str, say: Language, *, medals: bool = True) -> str:
    return dotted(placing(entry.place, name, medal=medals and entry.score > 0), say.number(entry.score))


def against_par(score: int, par: int, say: Language) -> str:
    """It goes on Share's public card too, so no language may address the player."""
    if score > par:
        return say("Par is **{par}**, the best computer's score: beaten by **{points}**!", par=par, points=score - par)
    if score < par:
        return say("Par is **{par}**, the best computer's score: missed by {points}.", par=par, points=par - score)
    return say("Par is **{par}**, the best computer's score: matched exactly.", par=par)


def points(count: int, say: Language) -> str:
    return say.plural("{count} point", "{count} points", count)


def season(contest: Contest, progress: Progress | None, say: Language) -> str | None:
    """Say what a contest means for the reader's season."""
    if not progress:
        return None
    gained = say.signed(progress.gained)
    standing = dotted(
        say("🏅 Season: **{gained}**", gained=gained)
        if contest.status == "closed"
        else say("🏅 Season: **{gained}** so far", gained=gained),
        say("{points} in all", points=progress.points),
        say("place {place} of {all}", place=progress.place, all=progress.people),
    )
    if progress.beaten is None:
        return standing
    addition = say.plural("1 for playing + {count} beaten", "1 for playing + {count} beaten", progress.beaten)
    weight = contest.traits.season_weight
    return lines(standing, small(f"({addition}) × {weight}" if weight > 1 else addition))
