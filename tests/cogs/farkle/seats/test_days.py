"""Games that last for days."""

from bot.game import PRESETS, audit, codes, dice
from bot.game.rules import change
from tests.support import messages
from tests.support.club import attached, payload, text, whispered

HOUR = 3600
DAY = 86_400


def notified(club, member):
    """Give the messages that would make this person's phone ring."""
    loud = [message for message in club.history if not message.flags.suppress_notifications]
    return [text(message) for message in loud if member.id in [user.id for user in message.mentions]]


async def take_turn(club, member):
    """Play a turn on the game's own dice."""
    board = club.board.id
    while club.board.id == board:
        await club.press(member, "Roll" if club.button("Bank").get("disabled") else "Bank")


async def test_a_week_with_a_reminder_an_absence_a_return_and_two_restarts(club):
    alice = club.alice
    bob = club.bob
    cleo = club.cleo
    club.thrower = dice.throw  # so that the export verifies
    await club.restart()
    await club.slash(alice, "start", rules=codes.encode(change(PRESETS["ten-rounds"], "rounds", 6)))
    await club.choose(alice, "timer", "day")
    await club.press(bob, "Join")
    await club.env.advance_time(47 * HOUR)
    await club.press(cleo, "Join")
    await club.choose(alice, "first", str(alice.id))
    await club.press(alice, "Start")
    table = await club.table()
    assert notified(club, alice) == [f"🎲 <@{alice.id}>, it is your turn at Farkle."]

    await club.env.advance_time(20 * HOUR)
    await club.restart(down=2 * HOUR)
    await club.slash(bob, "board")
    assert len(notified(club, alice)) == 1
    await club.env.advance_time(1.5 * HOUR)
    assert "still your turn" in notified(club, alice)[1]
    await club.crash(down=HOUR)
    await club.env.advance_time(2 * HOUR)
    assert len(notified(club, alice)) == 2

    for _ in range(2):
        await take_turn(club, alice)
        await club.env.advance_time(DAY + 1)
        await take_turn(club, cleo)
    assert "Bob · away" in club.text
    pings = notified(club, bob)
    assert len(pings) == 4
    await take_turn(club, alice)
    assert await club.mover() == cleo
    assert notified(club, bob) == pings
    assert "You are away" in whispered(await club.press(bob, "Roll"))
    assert "not away" in whispered(await club.press(alice, "I'm back"))

    await take_turn(club, cleo)
    await take_turn(club, alice)
    await club.env.advance_time(DAY + 1)
    await take_turn(club, alice)
    await club.env.advance_time(DAY + 1)
    assert "Waiting for: Bob and Cleo" in club.text
    await club.env.advance_time(DAY + HOUR)
    pings = notified(club, alice)
    await club.press(bob, "I'm back")
    assert len(notified(club, alice)) == len(pings) + 1

    await club.play_out()
    history = (await club.slash(bob, "history")).response
    game = audit.verify(audit.read(await attached(club, await club.choose(bob, "export", str(table.id), history))))
    assert [(seat.turns, seat.gone) for seat in game.seats] == [(6, None), (6, None), (6, "absent")]
    assert game.standings[2] == 2


async def test_the_day_is_for_a_whole_turn(club):
    await club.start(club.alice, club.bob, timer="day")
    await club.env.advance_time(23 * HOUR)
    club.load("155523")
    await club.press(club.alice, "Roll")
    await club.env.advance_time(HOUR + 1)
    assert "**Alice** ran out of time, so I banked **600**" in club.transcript


async def test_a_quiet_game_pings_nobody(club):
    await club.admin("settings", quiet=True)
    await club.start(club.alice, club.bob, timer="day")
    await club.env.advance_time(DAY + HOUR)
    assert await club.mover() == club.bob
    assert len(club.history) == 1


async def test_an_idle_day_lobby_gives_way_in_a_channel_but_not_in_its_own_thread(club):
    await club.slash(club.alice, "start", timer="day")
    await club.env.advance_time(HOUR)
    await club.slash(club.bob, "start")
    assert "took its place" in club.transcript
    await club.admin("settings", threads=True)
    await club.slash(club.alice, "start", timer="day")
    club.channel = club.channel.threads[0]
    await club.env.advance_time(47 * HOUR)
    assert "already has a game" in whispered(await club.slash(club.bob, "start"))
    await club.env.advance_time(HOUR + 1)
    assert not await club.table()


async def test_games_lists_those_that_wait_for_you_first(club):
    assert "no game" in whispered(await club.slash(club.alice, "games"))
    await club.start(club.bob, club.alice)
    first = club.channel
    club.channel = club.guild.create_text_channel("second")
    await club.start(club.alice, club.cleo, timer="day")
    second = club.channel
    club.channel = club.alice.user.dm_channel
    await club.alice.user.slash("farkle start")
    everywhere = (await club.alice.user.slash("farkle games")).response
    club.channel = first
    listed = (await club.slash(club.alice, "games")).response
    assert text(listed).splitlines()[1::2] == ["**Your turn**", "Waiting for Bob"]
    mine, theirs = messages.buttons(payload(listed))
    assert f"/{second.id}/" in mine["url"]
    assert f"/{first.id}/" in theirs["url"]
    assert len(messages.buttons(payload(everywhere))) == 3
