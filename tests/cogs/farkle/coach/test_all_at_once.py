"""Review, Try again, training and skill, after a game all at once."""

import re

import msgspec

from bot.store import league
from bot.store.database import statement
from bot.strategy.moves import Performance, Verdict
from tests.cogs.farkle.coach.test_train import answer, train, try_again
from tests.support.club import said, text, whispered
from tests.support.contests import BUST


async def timid_game(club):
    """Twice, Alice banks too soon, when Bob has banked 600 in the same round."""
    await club.all_at_once(club.alice, club.bob, rules="quick")
    game_id = (await club.table()).id
    await club.play(club.bob, "666234")
    await club.play(club.alice, "523346")
    await club.play(club.bob, "666234")
    await club.play(club.alice, "123346")
    await club.play(club.alice, "666666")
    await club.play(club.bob, BUST)
    await club.play(club.bob, BUST)
    return game_id


async def test_review_try_again_and_training_show_the_scores_at_the_rounds_start(club, solved):
    await timid_game(club)
    review = whispered(await club.press(club.alice, "Review"))
    assert "Banking too soon" in review
    assert "An estimate." in review
    assert re.search("As round (1 began · on 0 against 0|2 began · on 50 against 600)\n", review)
    for puzzle in (await try_again(club), await train(club)):
        assert re.search(r"Your score: (\*\*0\*\* · rival: 0|\*\*50\*\* · rival: 600)\n", text(puzzle))
    assert "An estimate" in await answer(club, puzzle, "roll")
    assert "%** best moves (an estimate)" in said(await club.slash(club.alice, "stats"))


async def test_advice_names_a_button_that_the_card_has(club):
    await club.all_at_once(club.alice, club.bob, rules="quick")
    await club.play(club.alice, "155234", "234")
    await club.play(club.bob, "666666")
    await club.play(club.alice, BUST)
    assert "the better button was **Keep fewest**" in whispered(await club.press(club.alice, "Review"))


async def test_a_game_that_was_stored_unjudged_stays_so_and_says_so(club):
    game_id = await timid_game(club)
    await club.press(club.alice, "Review")
    empty = Verdict([Performance(0, 0, 0)] * 2, [[], []], exact=False)
    await club.bot.database.write(
        statement("UPDATE games SET verdict = ?1", msgspec.json.encode(empty).decode()),
        statement("UPDATE results SET decisions = 0, sound = 0, luck = 0"),
    )
    review = whispered(await club.press(club.alice, "Review"))
    assert "finished before games all at once were judged" in review
    assert "Best turn" in review
    assert "no decision" not in review
    assert "Skill: not measured yet" in said(await club.slash(club.alice, "stats"))
    await train(club)
    assert await league.verdicts(club.bot.database, [game_id]) == {game_id: empty}
