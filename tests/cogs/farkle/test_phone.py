"""The bot's screens, measured in real Chromium at a phone's size."""

import os
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from bot.cli.demo import emoji_assets
from cogs.farkle.play import remarks, taunts
from tests.support import browser, load, slow
from tests.support.club import payload
from tests.support.messages import by_action

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not browser.CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed"),
]

# The pixels of the message area that are left above something, with the chat at its end.
SPARE = """element => {
    const log = element.closest('[role=log]');
    log.scrollTop = log.scrollHeight;
    return Math.round(element.getBoundingClientRect().top - log.getBoundingClientRect().top);
}"""
# Try each of some sentences in the place of an element's words, and leave the tallest there.
TALLEST = """(element, sentences) => {
    const height = sentence => { element.innerHTML = sentence; return element.getBoundingClientRect().height; };
    height(sentences.reduce((one, other) => height(other) > height(one) ? other : one));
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
# The pixels by which a message is taller than it would be if no line wrapped.
WRAPPED = """message => {
    const height = () => message.getBoundingClientRect().height, before = height();
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync('article * { text-wrap-mode: nowrap !important }');
    const after = height();
    document.adoptedStyleSheets = [];
    return Math.round(before - after);
}"""

DRAWN = """() => {
    const messages = [...document.querySelectorAll('article')].slice(-3);
    const pictures = messages.flatMap(message => [...message.querySelectorAll('img')]);
    return simcordPreview.ready && document.fonts.status == 'loaded' && pictures.every(each => each.naturalWidth);
}"""
TAUNTS = [
    taunt.format(name="<strong>Alice</strong>", lost=750, run=3)
    for pool in ("FIRST_THROW", "AFTER_HOT_DICE", "FORCED", "ONE_DIE", "RUN", "SMALL", "MEDIUM", "LARGE")
    for taunt in getattr(taunts, pool)
]
REMARKS = [
    f"Lucky Lou: “{remark}”"
    for each in remarks.REMARKS.values()
    for remark in (*each.big, *each.ahead, *each.bust, *each.disaster)
]
FIERY = "555234", "234"  # three 5s, and then a bust of level 2
COSTLY = "123456", "223466"  # a straight, and then a bust of the top level


class Phone:
    def __init__(self, page):
        self.page = page
        self.log = page.get_by_role("log")

    async def look(self, words):
        """Draw the channel afresh, and give the last message with these words."""
        await self.page.get_by_role("button", name="Refresh").click()
        message = self.log.locator("article", has_text=words).last
        await message.wait_for()
        await self.page.wait_for_function(DRAWN)
        return message

    async def spare(self, words):
        """Give the height that the last message leaves free in the message area."""
        return await (await self.look(words)).evaluate(SPARE)

    async def spare_above_bust(self, words):
        """Give the height left above the last FAARKLE's heading or picture, with the tallest taunt and remark."""
        board = await self.look(words)
        await board.get_by_role("button", name="Roll").wait_for()
        for remark in await board.get_by_text("“").all():
            await remark.evaluate(TALLEST, REMARKS)
        bust = self.log.locator("article", has=self.page.locator("h1")).last
        if await (picture := bust.get_by_role("img", name="FAARKLE!")).count():
            return await picture.evaluate(SPARE)
        await bust.locator("h2 + *").evaluate(TALLEST, TAUNTS)
        return await bust.locator("h1").evaluate(SPARE)

    async def moves(self, words):
        """Give where Roll and Bank are, from the board's bottom left corner, to which a chat is anchored."""
        board = await self.look(words)
        corner = await board.bounding_box()
        boxes = [await board.get_by_role("button", name=name).first.bounding_box() for name in ("Roll", "Bank")]
        return [(round(box["x"] - corner["x"]), round(corner["y"] + corner["height"] - box["y"])) for box in boxes]


@asynccontextmanager
async def phone(club, width):
    slow.require_mark("Chromium")
    await club.alice.send(club.channel, "Farkle?")  # the page is never ready if it opens on an empty channel
    with club.env.time_context():
        assets = await emoji_assets(club.bot)
    async with (
        club.env.preview(club.channel, viewers=[club.alice], layout="channel", assets=assets) as preview,
        async_playwright() as playwright,
    ):
        chromium = await playwright.chromium.launch(executable_path=browser.CHROMIUM, args=browser.FLAGS)
        page = await chromium.new_page(viewport={"width": width, "height": 844})
        page.set_default_timeout(load.stretch(30) * 1000)
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield Phone(page)


async def test_with_three_seats_a_bust_is_on_screen_with_the_next_roll(club):
    spare = {}
    async with phone(club, 390) as screen:
        for computers in (1, 2):
            await club.start(club.alice, computers=computers)
            for number, (level, throws) in enumerate(((2, FIERY), (3, COSTLY)), 2):
                club.load(*throws, *COSTLY * computers)
                for _ in throws:
                    await club.press(club.alice, "Roll")
                assert ("\n-# Sigma: “" in club.text) == (computers == 1)
                spare[f"level {level}, {computers} computers"] = await screen.spare_above_bust(f"round {number}")
            await club.confirm(club.mod, "end")

        await club.start(club.bob, club.alice, computers=1)
        club.load(*FIERY, *COSTLY)
        for _ in FIERY:
            await club.press(club.bob, "Roll")
        spare["level 2, a computer and a timer"] = await screen.spare_above_bust("time runs out")
        await club.confirm(club.mod, "end")

        await club.start(club.alice, club.bob, club.cleo)
        await club.turn(club.alice, *FIERY)
        spare["level 2, three people"] = await screen.spare_above_bust("@Bob, your turn")
    assert min(spare.values()) >= 0, spare


async def test_the_lobby_and_the_result_of_four_people_fit_the_screen(club):
    async with phone(club, 390) as screen:
        await club.slash(club.alice, "start", rules="quick")
        for guest in (club.bob, club.cleo, club.mod):
            await club.press(guest, "Join")
        assert await screen.spare("who's in?") >= 0
        await club.choose(club.alice, "first", str(club.alice.id))
        await club.press(club.alice, "Start")
        for member in (club.alice, club.bob, club.cleo, club.mod):
            await club.turn(member, "666666")
        assert club.text.count("rating") == 4
        assert "A tie goes to" in club.text  # a line more
        assert await screen.spare("Alice wins a tie") >= 0


async def test_on_a_narrow_phone_the_lesson_is_whole_and_roll_and_bank_stay_put(club):
    async with phone(club, 360) as screen:
        await club.start(club.alice, rules="quick", computers=1)  # so Hint is there too
        club.load("115234")
        await club.press(club.alice, "Roll")
        offered = await screen.moves("Keep a 1, roll 5")
        await club.tap(club.alice, 2)
        tapped = await screen.moves("keeps a 5")
        for preset in ("classic", "zilch"):
            await club.slash(club.alice, "rules", rules=preset)
            assert await (await screen.look(f"Scoring: {preset}")).evaluate(CUT_OFF) == []
        await club.slash(club.alice, "end")
        review = await club.press(club.alice, "Review")
        await club.press(club.alice, "Dice key", review.response or review.followups[-1])
        assert await (await screen.look("Salt")).evaluate(CUT_OFF) == []
    assert tapped == offered


@pytest.mark.parametrize("language", ["en", "es", "de", "fr", "pt-BR"])
async def test_a_round_of_eight_fits_the_screen_with_no_line_wrapped_and_its_buttons_stay_put(club, language):
    names = "Gwendolyn", "Wilhelmina", "Dagny", "Emmanuelle", "Fernando Luis", "MAXIMILIAN", "Hana"
    crowd = [club.alice, *map(club.member, names)]
    gwendolyn = crowd[1]
    spare = {}
    wrapped = {}
    places = []

    async def press(member, action, *throws):
        club.load(*throws)
        card = club.history[-1]
        await member.click(card, custom_id=by_action(payload(card), action)["custom_id"])

    async def look(name):
        card = await screen.look("Hana")
        spare[name] = await card.locator(".component-container").evaluate(SPARE)
        wrapped[name] = await card.evaluate(WRAPPED)
        boxes = [await each.bounding_box() for each in await card.locator(".component-button").all()]
        places.append([box[axis] for box in boxes for axis in "xy"])

    async with phone(club, 390) as screen:
        await club.slash(club.alice, "start")
        for member in crowd[1:]:
            await club.press(member, "Join")
        await club.speak(language)
        await press(club.alice, "start_as")
        for member in crowd:
            await press(member, "roll", "666666")
            if member is gwendolyn:
                await look("hot dice")
                await press(member, "roll", "666666")
                await press(member, "roll", "666666")
        for member in crowd[:-1]:
            await press(member, "bank")
        await look("a new leader")
        await press(crowd[-1], "roll", "223466")
        await press(gwendolyn, "yell")

        for member in crowd:
            await press(member, "roll", "666652")
        await look("all eight to move, under a bust")
        await press(club.alice, "roll", "3")
        for member in crowd[1:4]:
            await press(member, "yell")
        await look("a bust, with yells")
        for member in crowd[1:-1]:
            await press(member, "bank")
        await look("one left")
        await press(crowd[-1], "roll", "2")

        for member in crowd[3:]:
            await press(member, "roll", "155526")
        await look("the last round")
    assert min(spare.values()) >= 0, spare
    assert not any(wrapped.values()), wrapped
    assert all(each == pytest.approx(places[0], abs=1) for each in places)
    assert len(set(places[0][1::2])) == 2, "a row of buttons has wrapped"


@pytest.mark.parametrize("size", [5, 7])
async def test_a_smaller_round_fits_the_screen_with_its_longer_headline_and_legend(club, size):
    *others, last = crowd = [club.alice, *(club.member(f"Guest {number}") for number in range(1, size))]
    async with phone(club, 390) as screen:
        await club.all_at_once(*crowd)
        for member in crowd:
            await club.play(member, "223466")
        club.load(*["115526"] * size)
        for member in crowd:
            await club.press(member, "Roll")
        spare = []
        for bust in ([], ["23"]):  # one from the round before, and then one of this round's, with its taunt
            if bust:
                await club.play(last, *bust)
            await club.press(others[0], "Yell")
            card = await screen.look("Round 2")
            spare.append(await card.locator(".component-container").evaluate(SPARE))
    assert min(spare) >= 0, spare


async def test_the_runner_ups_last_turn_fits_the_screen_with_eight_seats(club):
    leader, runner_up, *others = crowd = [club.bob, club.alice, *(club.member(f"Guest {each}") for each in range(6))]
    async with phone(club, 390) as screen:
        await club.all_at_once(*crowd, rules="quick")
        await club.play(leader, "666666")
        await club.play(runner_up, "666234")
        for member in others * 2:
            await club.play(member, "223466")
        club.load("115526")
        await club.press(runner_up, "Roll")
        board = await screen.look("Last turn!")
        assert await board.locator(".component-container").evaluate(SPARE) >= 0
