"""The message that ends a game."""

import re

from tests.support import messages
from tests.support.club import labels, payload, whispered


async def test_the_end_is_one_card_with_ratings_a_chart_and_two_buttons(club):
    await club.win(club.alice, club.bob)
    assert len(club.board.components) == 1
    assert club.board.attachments[0].filename == "race.png"
    assert re.search(r"Alice\*\* · 3,000\n.*rating 1,\d+ \(\+\d+\)", club.text)
    assert labels(club.board) == ["Rematch", "Review"]
    assert not re.search("skill|luck|Best turn", club.text)


async def test_the_charts_description_tells_the_story_in_figures(club):
    await club.win(club.alice, club.bob)
    (gallery,) = [part for part in messages.walk(payload(club.board)["components"]) if "items" in part]
    assert "Bob: 0 after round 1, and 0 at the end, with 1 farkle." in gallery["items"][0]["description"]


async def test_anyone_reads_skill_luck_and_highlights_in_review(club):
    await club.win(club.alice, club.bob)
    review = whispered(await club.press(club.cleo, "Review"))
    assert re.search(r"Alice\*\* · skill \d+% · luck \+", review)
    assert "Best turn: **3,000**, Alice" in review
    assert "Worst bust: **200**, Bob" in review
    assert "Better:" not in review


async def test_a_computer_has_luck_but_no_skill(club):
    await club.start(club.alice, rules="quick", computers=1)
    await club.play_out()
    assert "**Sigma** · luck" in whispered(await club.press(club.alice, "Review"))
