"""Review and a long career's statistics, measured in real Chromium at a phone's size."""

from msgspec.structs import replace

from bot.league.results import Result
from bot.store import boards
from bot.store.database import insert
from tests.cogs.farkle import test_phone
from tests.cogs.farkle.coach.test_train import timid_game
from tests.cogs.farkle.result.test_milestones import daily
from tests.cogs.farkle.test_phone import CUT_OFF, SPARE, phone
from tests.support.contests import BUST, enter

pytestmark = test_phone.pytestmark


async def long_career(club):
    """Give Alice every line that her own statistics can have."""
    await daily(club, "666666")
    await club.slash(club.alice, "race", turns=1)
    await enter(club, club.alice, club.history[-1], BUST)
    game = next(
        each for each in await boards.history(club.bot.database, club.guild.id, club.alice.id, 9) if each.ranked
    )
    copies = []
    for number in range(100, 400):
        against = {"beat" if number % 2 else "lost_to": "perfect gambler timid", "ranked": 0}
        kind = ({"outcome": "practice", "ranked": 0}, against, {})[number % 3]
        copies.append(replace(game, number=number, game_id=number, decisions=400, sound=number, **kind))
    await club.bot.database.write(insert("results", Result, copies))


async def test_review_and_stats_are_whole_with_their_headings_in_sight(club):
    spare = {}

    async def measure(words):
        message = await screen.look(words)
        assert await message.evaluate(CUT_OFF) == []
        spare[words] = await message.locator("h2, h3").first.evaluate(SPARE)

    await timid_game(club, ["115523", "151523"])
    async with phone(club, 390) as screen:
        await club.press(club.alice, "Review")
        await measure("It cost you most")
        await long_career(club)
        await club.slash(club.alice, "stats")
        await measure("Skill is rising")
    assert min(spare.values()) >= 0, spare
