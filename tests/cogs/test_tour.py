"""One tour of every screen, in a made-up language, and what must hold all the way through it."""

import asyncio
import re
from functools import partial
from types import SimpleNamespace

import pytest

from bot.client import FarkleBot
from bot.game import PRESETS
from bot.words import catalogues
from cogs.farkle.play import buttons
from tests.support import messages, pseudo
from tests.support.club import running
from tests.support.pseudo import escaped
from tests.support.tour import Abroad, tour, words_in

FOR_THE_MOVER = (
    buttons.Hold,
    buttons.Release,
    buttons.Roll,
    buttons.Bank,
    buttons.KeepLeast,
    buttons.TakeOver,
    buttons.Hint,
)


class Watcher:
    """Compares each edit of a public message with what the message was before."""

    def __init__(self, env):
        self.changed = []
        self.kept = set()
        self._before = {}
        env.backend.subscribers.append(self._see)

    def _see(self, event, message):
        if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE") or message["flags"] & messages.EPHEMERAL:
            return
        before = self._before.get(message["id"], {})
        after = self._before[message["id"]] = _shared_controls(message)
        for name in before.keys() & after.keys():
            if before[name] == after[name]:
                self.kept.add(name)
            else:
                self.changed.append((before[name], after[name]))


def _shared_controls(message):
    """Name each control as a person would know it again: by the first word of its label, or by its prompt."""
    controls = [*messages.buttons(message), *messages.menus(message)]
    if not messages.find(message, pseudo.language()("Keep fewest")):
        controls = [each for each in controls if not _is_for_the_mover(each.get("custom_id", ""))]
    return {re.match(r"\S+", each.get("label") or each["placeholder"])[0]: each.get("custom_id") for each in controls}


def _is_for_the_mover(custom_id):
    return any(kind.pattern().fullmatch(custom_id) for kind in FOR_THE_MOVER)


async def _edit_what_the_tour_does_not(club):
    await club.admin("settings", quiet=True)
    await club.slash(club.alice, "start", invite=club.mod)
    for member in (club.bob, club.cleo):
        await club.press(member, "join")
    await club.press(club.alice, "start")
    await club.press(club.mod, "join")
    await club.press(club.alice, "start")
    for _ in range(3):
        await club.turn(await club.mover(), "223466")
    await club.slash(club.mod, "end")
    await club.admin("settings", quiet=False)
    await club.slash(club.alice, "start")
    await club.press(club.bob, "join")
    await club.option(club.alice, "start_as")
    for _ in range(2):  # until it pauses
        await club.play(club.alice, "223466")
        await club.env.advance_time(121)
    await club.confirm(club.mod, "end")
    await club.win(club.alice, club.bob)
    board = (await club.slash(club.alice, "leaderboard")).response
    await club.choose(club.bob, "period", "week", board)


@pytest.fixture(scope="module")
def toured(tmp_path_factory, solved):
    async def go():
        make = partial(FarkleBot, languages=lambda locale: pseudo.language())
        async with running(tmp_path_factory.mktemp("tour") / "games.db", make, Abroad) as club:
            watcher = Watcher(club.env)
            await _edit_what_the_tour_does_not(club)
            read = await tour(club)
            (listed,) = [each.json for each in club.env.http_requests if each.method == "PUT"]
        return SimpleNamespace(watcher=watcher, read=read, listed=listed)

    return asyncio.run(go())


def test_no_edit_changes_the_id_of_a_control_that_several_people_may_press(toured):
    """Discord drops a press whose id has gone."""
    assert not toured.watcher.changed
    words = "Join", "Start", "All", "Roll", "Bank", "Yell", "Agree", "Resume", "Play", "More", "Period"
    assert set(map(pseudo.in_greek_letters, words)) <= toured.watcher.kept


def test_no_english_reaches_a_player_in_a_made_up_language(toured):
    assert len(toured.read) > 1000
    assert {text for text in toured.read if escaped(text)} == set()
    identifiers = {
        *map(catalogues.name, catalogues.CODES),
        *PRESETS,
        "300",
        "1000",
        "fast",
        "normal",
        "day",
        "reset",
        "undo",
        "rebuild",
        "show",
        "run",
        "off",
    }
    assert set(words_in(toured.listed)) - pseudo.marked() <= identifiers
