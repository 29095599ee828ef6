"""The messages that the check tries, drawn by the game's own screens from sample tables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat.components import BLUE, card, picture
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import new_race
from bot.game import PRESETS
from bot.pictures import letters
from bot.pictures.dice import die
from bot.table import checks, lobby, play
from bot.table.keys import OwnKey
from bot.table.server import Server
from bot.table.table import Lobby, Player, Table, Venue
from bot.words.dice import Emojis
from bot.words.language import Language
from cogs.farkle.contest import card as race_card
from cogs.farkle.lobby import screen as lobby_screen
from cogs.farkle.play import board, round_card, turns

PLAYERS = Player(1, "Alice"), Player(2, "Bob"), Player(3, "Cleo")


class Sample(NamedTuple):
    key: str  # its name in a bug report
    name: str
    screen: Screen
    needs: str | None = None  # the permission that it takes, beyond posting
    burst: Sequence[Screen] = ()  # edits to make back to back, after which the message is read back


def samples(venue: Venue, host: Player, say: Language, emojis: Emojis) -> Iterator[Sample]:
    """Yield one sample of each kind of message that the bot sends."""
    first, *burst = (
        Screen(round_card.screen(table, checks.in_play(table), say, emojis).cards) for table in _round(venue)
    )
    yield Sample("all-at-once", say("An all-at-once card"), first, burst=burst)

    table = _lobby(venue, host)
    yield Sample("lobby", say("A lobby"), lobby_screen.screen(table, checks.in_lobby(table), say))
    table = _roll(lobby.start(table, host.user, "", 0).table, host, 1, 2, 3, 5, 5, 5)
    yield Sample("board", say("A board"), Screen(board.screen(table, checks.in_play(table), say, emojis).cards))
    table = _roll(table, host, 3, 4)
    yield Sample("faarkle", say("A FAARKLE"), Screen(turns.cards(table, table.records, say, emojis)))

    race = new_race(0, venue, Server(), Server().default, now(), 0)
    yield Sample("race", say("A race"), Screen(race_card.screen(race, [], now(), say).cards))
    yield Sample("picture", say("A picture"), _picture("check.png", die(1), say("A die")), "attach_files")
    letter = _picture("check.gif", letters.PICTURES[letters.emoji_names(3)[0]](), say("A letter"))
    yield Sample("animation", say("An animation"), letter, "attach_files")
    yield Sample("tts", say("Text-to-speech"), Screen(text=say("Testing!"), spoken=True), "send_tts_messages")


def _round(venue: Venue) -> Iterator[Table]:
    """Yield an all-at-once table as its round opens, and after each of four throws.

    A post and four edits are all that one rate limit allows.
    """
    alice, bob, cleo = PLAYERS
    table = lobby.start(_lobby(venue, *PLAYERS), alice.user, "", 0, all_at_once=True).table
    yield table
    throws = (alice, (1, 2, 3, 5, 5, 5)), (bob, (1, 2, 2, 3, 4, 6)), (cleo, (2, 3, 4, 6, 6, 6)), (alice, (1, 4))
    for player, faces in throws:
        table = _roll(table, player, *faces)
        yield table


def _lobby(venue: Venue, *players: Player) -> Table:
    return Table(0, venue, players[0].user, players, OwnKey("00" * 32), Lobby(PRESETS["classic"]))


def _roll(table: Table, player: Player, *faces: int) -> Table:
    """Return the table after this player has rolled these faces."""
    return play.roll_best(table, player.user, checks.in_play(table).game.step, lambda *_: faces).table


def _picture(name: str, data: bytes, description: str) -> Screen:
    return Screen([card(BLUE, picture(name, description))], files={name: data})
