"""How a contest ended: a race's result, and everyone's place."""

from collections.abc import Sequence
from functools import partial

from bot.chat.components import BLUE, GOLD, Style, button, card, row
from bot.chat.screen import Screen
from bot.contest.contest import Contest
from bot.contest.entries import MIN_FINISHERS, Entry, can_count_as_win
from bot.services.contests.seasons import Progress
from bot.words.language import Language
from bot.words.markup import dotted, lines, small, spaced
from bot.words.players import MAX_NAMED_RIVALS, and_more, truncated_list
from cogs.farkle.contest import buttons, words
from cogs.guidance.pager import page_of, pager
from cogs.guidance.start_buttons import new_game

MAX_ON_PODIUM = 6  # ties can crowd the first three places
PAGE_SIZE = 15


def race(contest: Contest, entries: Sequence[Entry], say: Language) -> Screen:
    """Return the result of a race that has at least one entry."""
    again = button(say("Rematch"), buttons.RaceAgain(contest.id), Style.PRIMARY)
    heading = say("### {title}: the result", title=words.title(contest, say))
    names = words.names(entries, say)
    best = max(entry.best_turn for entry in entries)
    worst = max(entry.worst_bust for entry in entries)
    luckiest = truncated_list(
        [names[entry.game_id] for entry in entries if entry.best_turn == best], MAX_NAMED_RIVALS, say
    )
    unluckiest = truncated_list(
        [names[entry.game_id] for entry in entries if entry.worst_bust == worst], MAX_NAMED_RIVALS, say
    )
    highlights = lines(
        say("💰 Best turn: **{points}**, {name}", points=best, name=luckiest) if best else None,
        say("💥 Worst bust: **{points}**, {name}", points=worst, name=unluckiest) if worst else None,
    )
    shown = card(
        GOLD,
        lines(heading, _champions(entries, names, say), *podium(entries, names, say)),
        highlights,
        row(again, new_game(say)),
        row(button(say("All places"), buttons.ShowPlaces(contest.id))),
        small(_counted(contest, entries, say)),
    )
    return Screen([shown], silent=contest.quiet)


def _champions(entries: Sequence[Entry], names: dict[int, str], say: Language) -> str | None:
    crowned = [names[entry.game_id] for entry in entries if entry.crowned_at]
    if not crowned:
        return None
    named = truncated_list(crowned, MAX_ON_PODIUM, say)
    return say.plural("# 👑 {names} is champion!", "# 👑 {names} are champions!", len(crowned), names=named)


def podium(entries: Sequence[Entry], names: dict[int, str], say: Language) -> list[str | None]:
    """Return a line for each entry that scored and came in the first three places."""
    top = [entry for entry in entries if entry.place <= 3 and entry.score > 0]
    if not top:
        return [say("Nobody scored.")]
    rows = [words.standing(entry, names[entry.game_id], say) for entry in top[:MAX_ON_PODIUM]]
    return [*rows, and_more(len(top) - MAX_ON_PODIUM, say)]


def _counted(contest: Contest, entries: Sequence[Entry], say: Language) -> str:
    """Return the sentences that say how many played, and whether the race counted as a win."""
    crowd = say.plural("{count} person played.", "{count} people played.", len(entries))
    if entries[0].won_at:
        win = say("It counts as a win.")
    elif not entries[0].score:
        win = None
    elif can_count_as_win(contest):
        win = say("It does not count as a win, as fewer than {finishers} finished.", finishers=MIN_FINISHERS)
    else:
        win = say("It does not count as a win: that takes ten turns and standard scoring.")
    crown_stays = contest.traits.crowns and not entries[0].crowned_at
    return spaced(crowd, win, say("The crown stays where it was.") if crown_stays else None)


def _row(contest: Contest, entry: Entry, name: str, say: Language) -> str:
    standing = words.standing(entry, name, say, medals=contest.status != "open")
    return dotted(standing, say("still playing") if entry.playing else None)


def places(
    contest: Contest, entries: Sequence[Entry], user: int, progress: Progress | None, page: int | None, say: Language
) -> Screen:
    """Return a page of a contest's places. If `page` is None, it is the page that holds `user`."""
    own = next((index for index, entry in enumerate(entries) if entry.user_id == user), None)
    names = words.names(entries, say)
    shown = page_of(entries, (own or 0) // PAGE_SIZE if page is None else page, PAGE_SIZE)
    told = lines(
        f"### {words.title(contest, say)}",
        *(_row(contest, entry, names[entry.game_id], say) for entry in shown.items),
        None if own is None else say("Your place: **{place}** of {all}", place=entries[own].place, all=len(entries)),
        None if own is None else words.season(contest, progress, say),
    )
    turning = pager(shown.number, partial(buttons.TurnPlaces, contest.id), say, more=shown.more)
    return Screen([card(BLUE, told, turning)])
