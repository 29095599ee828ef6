"""A leaderboard as a message."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.chat.components import Part, button, card, menu, separator, with_revision
from bot.chat.screen import Screen
from bot.contest.season import first_date
from bot.league.results import TIMED_PRESETS
from bot.league.standing import Page, Ranking, Standing
from bot.store.seasons import Title
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.markup import dotted, lines, small, spaced
from bot.words.players import placing, truncated_list
from bot.words.rules import PRESET_NAMES
from cogs.farkle.league import buttons, revision
from cogs.farkle.league.boards import BOARDS, PERIODS, Board, Section
from cogs.guidance.pager import pager

MAX_NAMED = 3  # who share a title


class Caller(NamedTuple):
    name: str
    hidden: bool


class Season(NamedTuple):
    month: int
    months: Sequence[int]  # that can be opened
    titles: Sequence[Title]  # the latest first
    names: Mapping[int, str]


def screen(
    query: buttons.Query,
    opened: buttons.Query,
    pages: Sequence[Page],
    names: Mapping[int, str],
    caller: Caller,
    since: int,
    season: Season | None,
    filled: Collection[str],
    say: Language,
) -> Screen:
    """Show a page of each section.

    `opened` is the query that the message was first posted for, `since` the date of a reset or 0, and `filled` the
    boards that have entries.
    """
    board = BOARDS[query.board]
    presets = {name: say(PRESET_NAMES[name]) for name in TIMED_PRESETS}
    shown = (opened.board, opened.period, opened.preset)
    number = max(page.number for page in pages)
    count = max(page.pages for page in pages)
    scope = dotted(
        say(PERIODS[query.period]) if board.by_period else None,
        say.month(first_date(season.month)) if season else None,
        presets.get(query.preset) if board.by_preset else None,
        say("counted from {date}", date=say.date(since)) if since and board.by_period else None,
    )
    label = say("Page {page} of {pages}", page=number + 1, pages=count)
    this_page = button(label, buttons.ThisPage(*shown), enabled=False)
    turning = pager(number, opened.turned, say, more=number + 1 < count, between=this_page)
    boards = {key: say(each.title) for key, each in BOARDS.items() if key in filled or key == query.board}
    periods = {str(key): say(name) for key, name in PERIODS.items()}
    past = _is_past(query, season)  # so nobody can be told how to get on it
    placed = any(page.caller if past else page.standings for page in pages)
    empty = (
        say("Nobody was on this board then.") if past else spaced(say("Nobody is here yet."), say(board.how_to_enter))
    )
    whole = card(
        board.colour,
        lines(f"## {board.icon} {say(board.title)}", small(scope), small(say(board.counts))),
        *(_section(section, page, names, empty, say) for section, page in zip(board.sections, pages, strict=True)),
        _past_champions(season, say) if season and season.titles else None,
        separator(),
        _own_place(board, pages, caller, say) if caller.hidden or placed else None,
        turning,
        menu(buttons.ChooseBoard(*shown), say("Board"), boards, query.board) if len(boards) > 1 else None,
        _months(opened, season, say) if season and len(season.months) > 1 else None,
        menu(buttons.ChoosePeriod(*shown), say("Period"), periods, query.period) if board.by_period else None,
        menu(buttons.ChoosePreset(*shown), say("Rules"), presets, query.preset) if board.by_preset else None,
    )
    return Screen([with_revision(whole, revision.encode(query, number))])


def _is_past(query: buttons.Query, season: Season | None) -> bool:
    if season:
        return season.month < season.months[0]
    return BOARDS[query.board].by_period and query.period in ("last_week", "last_month")


def _months(query: buttons.Query, season: Season, say: Language) -> Part:
    months = {str(month): say.month(first_date(month)) for month in season.months}
    return menu(buttons.ChoosePreset(query.board, query.period, query.preset), say("Month"), months, str(season.month))


def _past_champions(season: Season, say: Language) -> str:
    rows = (
        dotted(
            say.month(first_date(month)),
            truncated_list([f"**{escape_markdown(season.names[each.user_id])}**" for each in shared], MAX_NAMED, say),
        )
        for month, shared in groupby(season.titles, key=lambda title: title.month)
    )
    return lines(say("### Past champions"), *rows)


def _section(section: Section, page: Page, names: Mapping[int, str], empty: str, say: Language) -> str:
    heading = f"### {say(section.heading)}" if section.heading else None
    if not page.standings:
        return lines(heading, empty)
    return lines(heading, *(_row(section, standing, names[standing.total.user_id], say) for standing in page.standings))


def _row(section: Section, standing: Standing, name: str, say: Language) -> str:
    place, total = standing
    field = section.ranking.order[0].removeprefix("-") if isinstance(section.ranking, Ranking) else "figure"
    earned = bool(getattr(total, field))  # no medal for 0 wins
    return dotted(placing(place, escape_markdown(name), medal=earned), section.figure(total, say))


def _own_place(board: Board, pages: Sequence[Page], caller: Caller, say: Language) -> str:
    """Return the caller's place in each section that lists them, or else say that they are hidden or how to get on the
    board.
    """
    if caller.hidden:
        return say("-# {name}, a manager has taken you off this server's boards.", name=escape_markdown(caller.name))
    rows = []
    for section, page in zip(board.sections, pages, strict=True):
        if own := page.caller:
            place = say(
                "{list}: **#{place}**", list=say(section.heading) if section.heading else say("Place"), place=own.place
            )
            rows.append(dotted(place, section.figure(own.total, say)))
    if not rows:
        return spaced(
            say("-# {name}, you are not on this board yet.", name=escape_markdown(caller.name)), say(board.how_to_enter)
        )
    return lines(say("**Your place, {name}**", name=escape_markdown(caller.name)), *rows)
