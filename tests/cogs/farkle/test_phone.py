"""The bot's screens, measured in real Chromium at a phone's size."""

import os
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from bot.cli.demo import emoji_assets
from tests.support import browser

pytestmark = pytest.mark.skipif(not browser.CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")

AREA = 500  # pixels for messages on a screen 720 high, while the page shows none of its own passing bars
# From the top of a message's last card, or failing that its words, to its end.
HEIGHT = """message => {
    const top = [...message.querySelectorAll('.component-container, .message-content')].at(-1);
    return message.getBoundingClientRect().bottom - top.getBoundingClientRect().top;
}"""
# The words that reach past the screen's edge, or past the edge of anything that they are in.
CUT_OFF = """message => {
    const cut = [], range = new Range(), words = document.createTreeWalker(message, NodeFilter.SHOW_TEXT);
    while (words.nextNode()) {
        let edge = innerWidth;
        for (let box = words.currentNode.parentElement; box != message; box = box.parentElement)
            if (box.clientWidth) edge = Math.min(edge, box.getBoundingClientRect().right);
        for (const word of words.currentNode.data.matchAll(/[^ ]+/g)) {
            range.setStart(words.currentNode, word.index);
            range.setEnd(words.currentNode, word.index + word[0].length);
            if (range.getBoundingClientRect().right > edge + 1) cut.push(word[0]);
        }
    }
    return cut;
}"""

DRAWN = """words => {
    const message = [...document.querySelectorAll('article')].findLast(each => each.textContent.includes(words));
    const pictures = [...message.querySelectorAll('img')];
    const charted = !words.includes('wins!') || pictures.some(each => each.alt.includes('score by round'));
    return document.fonts.status == 'loaded' && charted && pictures.every(each => each.naturalWidth);
}"""


class Phone:
    def __init__(self, page):
        self.page = page
        self.log = page.get_by_role("log")

    async def look(self, words):
        """Draw the channel afresh, and give the last message with these words."""
        await self.page.get_by_role("button", name="Refresh").click()
        message = self.log.locator("article", has_text=words).last
        await message.wait_for()
        await self.page.wait_for_function(DRAWN, arg=words)
        return message

    async def spare(self, words):
        """Give the height that a card leaves free in the message area."""
        message = await self.look(words)
        return AREA - await message.evaluate(HEIGHT)

    async def moves(self, words):
        """Give where Roll and Bank are, from the board's bottom left corner, to which a chat is anchored."""
        board = await self.look(words)
        corner = await board.bounding_box()
        boxes = [await board.get_by_role("button", name=name).first.bounding_box() for name in ("Roll", "Bank")]
        return [(round(box["x"] - corner["x"]), round(corner["y"] + corner["height"] - box["y"])) for box in boxes]


@asynccontextmanager
async def phone(club, width):
    with club.env.time_context():
        assets = await emoji_assets(club.bot)
    async with (
        club.env.preview(club.channel, viewers=[club.alice], layout="channel", assets=assets) as preview,
        async_playwright() as playwright,
    ):
        chromium = await playwright.chromium.launch(executable_path=browser.CHROMIUM, args=browser.FLAGS)
        page = await chromium.new_page(viewport={"width": width, "height": 720})
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield Phone(page)


async def test_the_lobby_and_the_result_of_four_players_fit_the_screen(club):
    """A person's win shows ratings, and a computer's comes with a remark."""
    spare = {}
    await club.alice.send(club.channel, "Farkle?")  # the page is never ready if it opens on an empty channel
    async with phone(club, 390) as screen:
        for fourth, member, label in (("Mod", club.mod, "Join"), ("Sigma", club.alice, "Add computer")):
            await club.slash(club.alice, "start", rules="quick")
            for guest in (club.bob, club.cleo):
                await club.press(guest, "Join")
            await club.press(member, label)
            spare[f"lobby with {fourth}"] = await screen.spare("who's in?")
            await club.choose(club.alice, "first", str(club.alice.id))
            await club.press(club.alice, "Start")
            await club.turn(club.alice, "666234")
            await club.turn(club.bob, "555234", "234")
            club.load("155234", "222333", "666654", *["223466"] * 3)
            for move in ("Roll", "Bank"):
                await club.press(club.cleo, move)
            if fourth == "Mod":
                await club.press(club.mod, "Roll")
                await club.press(club.mod, "Roll")
            await club.play_out()
            spare[f"result with {fourth}"] = await screen.spare(f"{fourth} wins!")
            assert all(highlight in club.text for highlight in ("Best turn", "Worst bust", "Biggest comeback"))
    assert min(spare.values()) >= 0, spare


async def test_on_a_narrow_phone_the_lesson_is_whole_and_roll_and_bank_stay_put(club):
    await club.start(club.alice, rules="quick", computers=1)  # so Hint is there too
    club.load("115234")
    await club.press(club.alice, "Roll")
    async with phone(club, 360) as screen:
        offered = await screen.moves("Keep a 1, roll 5")
        await club.tap(club.alice, 2)
        tapped = await screen.moves("keeps a 5")
        for preset in ("classic", "zilch"):
            await club.slash(club.alice, "rules", rules=preset)
            assert await (await screen.look(f"Scoring: {preset}")).evaluate(CUT_OFF) == []
        await club.slash(club.alice, "end")
        await club.press(club.alice, "Dice key")
        assert await (await screen.look("Salt")).evaluate(CUT_OFF) == []
    assert tapped == offered
