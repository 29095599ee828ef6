"""The line that marks a milestone, and a person's progress in their statistics."""

from bot.store.database import statement
from tests.support import messages
from tests.support.club import payload, said, text
from tests.support.contests import BUST, turns

DAY = 86_400


async def daily(club, *throws):
    """Play a whole daily of busts, and then these banks."""
    own = (await club.slash(club.alice, "daily")).response
    return await turns(club, club.alice, own, *[BUST] * (10 - len(throws)), *throws)


async def drop_in(club):
    """Bank once in the daily, which keeps a streak, and wait for the next day."""
    await turns(club, club.alice, (await club.slash(club.alice, "daily")).response, "123346")
    await club.env.advance_time(DAY + 1800)


async def beat_sigma(club, throw):
    await club.start(club.alice, rules="quick", target=500, computers=1)
    club.load(throw, BUST)
    await club.press(club.alice, "Roll")
    await club.press(club.alice, "Bank")


async def test_a_first_win_over_a_computer_is_marked_once(club):
    await beat_sigma(club, "666234")
    assert "🌟 Alice: a first win over Sigma!" in club.text
    await beat_sigma(club, "666234")
    assert "🌟" not in club.text


async def test_a_best_turn_is_marked_only_if_it_beats_their_contests_too(club):
    async def practise(throw):
        await club.start(club.alice, rules="quick", target=500)
        await club.turn(club.alice, throw)
        return club.text

    assert "🌟" not in await practise("555234")
    assert "🌟 Alice: a personal best, with a turn of **600**!" in await practise("666234")
    await daily(club, "666666")
    assert "🌟" not in await practise("123456")


async def test_dailies_mark_a_first_day_over_par_and_then_a_personal_best_and_stats_sums_them(club):
    first = await daily(club, *["666666"] * 6)
    assert "🌟 Your first day over par!" in text(first)
    assert messages.find(payload(first), "New game")
    await club.env.advance_time(DAY)
    assert "🌟 A personal best! Your best was 18,000." in text(await daily(club, *["666666"] * 7))
    await club.env.advance_time(DAY)
    assert "🌟" not in text(await daily(club))
    stats = await club.slash(club.alice, "stats")
    assert "Best daily **21,000** · average 13,000 · 2 days over par" in said(stats)
    assert "The last 3 dailies against par, with 2 over it." in str(payload(stats.response))
    assert "Skill is" not in said(stats)


async def test_a_week_is_marked_and_its_end_is_mentioned_once(club):
    for _ in range(6):
        await drop_in(club)
    assert "🌟 **7 days** in a row!" in text(await daily(club))
    await club.env.advance_time(2 * DAY)
    assert "Welcome back! Your last streak reached 7 days" in text(await daily(club))
    await club.env.advance_time(2 * DAY)
    assert "Welcome back" not in text(await daily(club))


async def test_stats_tells_of_rising_skill_once_there_are_enough_decisions(club):
    for _ in range(2):
        await club.win(club.alice, club.bob)
    assert "Skill is" not in said(await club.slash(club.alice, "stats"))
    await club.bot.database.write(statement("UPDATE results SET decisions = 100, sound = 40 + 20 * number"))
    assert "📈 Skill is rising: 60% to **80%**" in said(await club.slash(club.alice, "stats"))
