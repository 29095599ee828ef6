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
    """Map each entry's game id to its player's name, escaped and told apart from namesakes."""
    apart = disambiguate([(entry.name or say("Anonymous"), entry.username) for entry in entries])
    return {entry.game_id: escape_markdown(name) for entry, name in zip(entries, apart, strict=True)}


def standing(entry: Entry, name: str, say: Language, *, medals: bool = True) -> str:
    return dotted(placing(entry.place, name, medal=medals and entry.score > 0), say.number(entry.score))


def against_par(score: int, par: int, say: Language) -> str:
    """Return a sentence that compares a score with par.

    It is also shown on Share's public card, so no translation may address the player.
    """
    if score > par:
        return say("Par is **{par}**, the best computer's score: beaten by **{points}**!", par=par, points=score - par)
    if score < par:
        return say("Par is **{par}**, the best computer's score: missed by {points}.", par=par, points=par - score)
    return say("Par is **{par}**, the best computer's score: matched exactly.", par=par)


def points(count: int, say: Language) -> str:
    return say.plural("{count} point", "{count} points", count)


def season(contest: Contest, progress: Progress | None, say: Language) -> str | None:
    """Return the text of the reader's season points and place after a contest, or None if it gives none."""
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
