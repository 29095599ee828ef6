"""Discord drops a press whose id has gone, so whatever several people may press keeps its id on its message."""

import re

from cogs.farkle.play import buttons
from tests.support import messages
from tests.support.club import running
from tests.support.tour import Abroad, tour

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
    if not messages.find(message, "Keep fewest"):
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


async def test_no_edit_changes_the_id_of_a_control_that_several_people_may_press(tmp_path, solved):
    async with running(tmp_path / "games.db", kind=Abroad) as club:
        watcher = Watcher(club.env)
        await _edit_what_the_tour_does_not(club)
        await tour(club)
    assert not watcher.changed
    assert {"Join", "Start", "All", "Roll", "Bank", "Yell", "Agree", "Resume", "Play", "More", "Period"} <= watcher.kept
