"""Review and a long career's statistics, measured in real Chromium at a phone's size."""

from msgspec.structs import replace

from bot.league.results import Result
from bot.store import boards
from bot.store.database import insert
from bot.words.catalogues import language
from tests.cogs.farkle import test_phone
from tests.cogs.farkle.coach.test_train import timid_game
from tests.cogs.farkle.result.test_milestones import daily
from tests.cogs.farkle.test_phone import CUT_OFF, SPARE, phone
from tests.support.club import running
from tests.support.contests import BUST, enter
from tests.support.tour import Abroad

pytestmark = test_phone.pytestmark
LANGUAGES = {"en-US": "en", "es-ES": "es", "de": "de", "fr": "fr", "pt-BR": "pt-BR"}  # ours, by Discord's locale
MESSAGE_AREA = 580  # pixels high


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


async def test_an_answer_fits_the_screen_in_every_language(tmp_path, solved):
    async with running(tmp_path / "games.db", kind=Abroad) as club:
        await timid_game(club, ["115523", "444523", "464542"])
        review = (await club.press(club.alice, "review")).response
        async with phone(club, 390) as screen:
            for locale, code in LANGUAGES.items():
                club.locale = locale
                puzzle = (await club.press(club.alice, "try_again", review)).response
                await club.press(club.alice, "answer", puzzle)
                message = await screen.look(language(code)("your move in the game"))
                assert await message.evaluate(CUT_OFF) == []
                assert (await message.bounding_box())["height"] < MESSAGE_AREA
