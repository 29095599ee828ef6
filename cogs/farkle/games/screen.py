"""The list of a person's games under way."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.buttons import Button
from bot.chat.components import BLUE, Part, Style, button, card, link_button, section
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import Contest
from bot.table import clock, lobby
from bot.table.table import Table, Venue
from bot.words import players
from bot.words.language import Language
from bot.words.markup import channel_link, countdown, dotted, lines, small
from cogs.farkle.contest.words import title
from cogs.guidance.buttons import AllGames, Resume
from cogs.guidance.pager import Towards, page_of, pager

PAGE_SIZE = 10


class ListedGame(NamedTuple):
    table: Table
    contest: Contest | None
    link: str
    served: bool = True  # by this process; another's table is played where it is


class GamesPage(Button, frozen=True):
    ID = "f2:games:{page}:{towards}"
    page: int
    towards: Towards


class BringBack(Button, frozen=True):
    """Sends a new copy of a private board."""

    ID = "f2:{table:x}:bring_back"
    table: int


def rows(
    listed: Sequence[ListedGame], hosted: Sequence[tuple[Contest, str]], user: int, here: Venue, say: Language
) -> list[Part]:
    """Return a row for each game, most urgent first, and then one for each race in `hosted`.

    `hosted` pairs each race that the user hosts but is not playing with a link to its card.
    """
    ordered = sorted(listed, key=lambda each: (each.table.on_break, not _waits_for(each.table, user), _deadline(each)))
    tables = [section(_words(each, user, say), _button(each, here, say)) for each in ordered]
    return [*tables, *(_hosted(race, link, say) for race, link in hosted)]


def screen(games: Sequence[Part], page: int, turn: type[GamesPage | AllGames], say: Language) -> Screen:
    shown = page_of(games, page, PAGE_SIZE)
    turning = pager(shown.number, turn, say, more=shown.more)
    return Screen([card(BLUE, say("### 🎲 Your games under way"), *shown.items, turning)])


def _hosted(race: Contest, to_card: str, say: Language) -> Part:
    return section(_contest(race, say), link_button(say("Open"), to_card))


def _contest(contest: Contest, say: Language) -> str:
    return lines(f"**{title(contest, say)}**", small(say("closes {when}", when=countdown(contest.ends))))


def _deadline(listed: ListedGame) -> int:
    return listed.contest.ends if listed.contest else listed.table.deadline


def _waits_for(table: Table, user: int) -> bool:
    """Return whether the table is waiting for this user to act."""
    if not (game := table.game):
        return lobby.may_start(table, user, now())
    seat = table.seated[user]
    return seat in game.awaited or (seat in game.movers and not game.paused)


def _button(listed: ListedGame, here: Venue, say: Language) -> Part:
    """Return Resume for a break that can be resumed from here, Play for a private game, or else a link to the game.

    A game that another process serves always gets the link.
    """
    table = listed.table
    venue = table.venue
    in_reach = venue.private or venue.channel == here.channel or (venue.bot_can_post and venue.guild == here.guild)
    if listed.served and table.on_break and in_reach:
        return button(say("Resume"), Resume(table.id), Style.PRIMARY)
    if listed.served and venue.private:
        return button(say("Play"), BringBack(table.id), Style.PRIMARY)
    return link_button(say("Open"), listed.link)


def _words(listed: ListedGame, user: int, say: Language) -> str:
    table, contest, *_ = listed
    when = countdown(_deadline(listed))
    if contest:
        return _contest(contest, say)
    due = None
    if table.on_break:
        due = say("closes {when}", when=when)
    elif clock.is_timed(table):
        due = say("time runs out {when}", when=when)
    names = [players.name(table, seat, say) for seat, player in enumerate(table.players) if player.user != user]
    where = channel_link(table.venue.channel) if table.venue.chat == "server" and not table.venue.private else None
    return lines(_state(table, user, say), small(dotted(players.against(names, say), where, due)))


def _state(table: Table, user: int, say: Language) -> str:
    game = table.game
    seat = table.seated[user]
    if not game and user == table.host:
        return say("**Your lobby is open**")
    if not game:
        return say("**You can start the game**") if _waits_for(table, user) else say("Waiting for the host to start")
    if table.on_break:
        return say("On a break")
    if seat in game.awaited:
        return say("**You are away**")
    if game.paused:
        return say("Paused")
    if seat in game.movers:
        return say("**Your turn**")
    return say("Waiting for {name}", name=say.listing(players.name(table, each, say) for each in game.movers))
