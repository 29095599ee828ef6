"""What a contest and its entrants are called."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.contest.contest import Contest
from bot.contest.entries import Entry
from bot.game.rules import PRESETS, Rules, nearest
from bot.words.escaping import literal
from bot.words.language import Language
from bot.words.markup import dotted
from bot.words.players import placing, told_apart


def title(contest: Contest, say: Language) -> str:
    match contest.kind:
        case "race":
            return say("🏁 Farkle race")
        case "night":
            return say("🌙 Farkle night")
        case "daily":
            return say("📅 Daily Farkle · {date}", date=say.date(contest.day.date))


def as_written(contest: Contest) -> Rules:
    """Give a contest's rules with their own ending back, so that losing it is not taken for an edit."""
    origin = contest.origin.rules if contest.origin else PRESETS[nearest(contest.rules)[0]]
    return replace(contest.rules, ending=origin.ending, rounds=origin.rounds, piggyback=origin.piggyback)


def names(entries: Sequence[Entry], say: Language) -> dict[int, str]:
    """Name each entry, by its table."""
    apart = told_apart([(entry.name or say("A former player"), entry.username) for entry in entries])
    return {entry.game_id: literal(name) for entry, name in zip(entries, apart, strict=True)}


def standing(entry: Entry, name: str, say: Language, *, medals: bool = True) -> str:
    return dotted(placing(entry.place, name, medal=medals), say.number(entry.score))


def against_par(score: int, par: int, say: Language) -> str:
    """It goes on Share's public card too, so no language may address the player."""
    if score > par:
        return say("Par is **{par}**, the best computer's score: beaten by **{points}**!", par=par, points=score - par)
    if score < par:
        return say("Par is **{par}**, the best computer's score: missed by {points}.", par=par, points=par - score)
    return say("Par is **{par}**, the best computer's score: matched exactly.", par=par)
