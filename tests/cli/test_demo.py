"""The demo in real Chromium, at a phone's size and from a cold cache. The tests share one demo and one page."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from cogs.admin.cog import Admin
from tests.support import browser

pytestmark = pytest.mark.skipif(not browser.CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")

WIDTH = 390


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        with browser.demo(folder, WIDTH, 844) as seat:
            yield seat


@pytest.fixture
def seat(demo):
    demo.sit("Alice")
    return demo


@pytest.mark.slow
def test_the_welcome_leads_with_its_buttons(seat):
    welcome = seat.log.locator("article").first.inner_text()
    assert re.search(r"Welcome to FAARKLE!\s+New game\s+Race\s+Daily\s+Press New game", welcome)


@pytest.mark.slow
def test_send_is_on_screen_for_every_command(seat):
    names = ["farkle start", *(f"farkle-admin {command.name}" for command in Admin.__cog_app_commands__)]
    assert len(names) > 5
    for name in names:
        seat.type(name)
        expect(seat.send_button, f"Send is cut off for /{name}").to_be_in_viewport(ratio=1)
        seat.page.get_by_role("button", name="Exit command").click()
    seat.page.get_by_role("textbox", name="Message").clear()


@pytest.mark.slow
def test_the_page_follows_the_game_past_a_private_panel_and_a_reload(seat):
    seat.press("New game")
    for _ in range(2):
        seat.press("Add computer")
    seat.press("Options")
    seat.press("All at once")
    expect(seat.button("Keep fewest")).to_be_in_viewport(ratio=1)
    seat.command("farkle rules")
    seat.page.reload()
    expect(seat.button("Keep fewest")).to_be_in_viewport(ratio=1)
    seat.press("More")
    seat.press("^End")
    if seat.button("Play on").count():
        seat.press("^End")
    expect(seat.button("Rematch")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_typed_game_that_wants_a_thread_is_played_in_the_channel(seat):
    seat.type("farkle-admin settings")
    seat.page.get_by_role("option", name="threads").click()
    seat.page.get_by_role("option", name="True").click()
    seat.send()
    seat.command("farkle start")
    assert "The demo cannot open threads, so this game is in the channel." in seat.text
    assert seat.button("Start$").is_enabled()
    assert set(seat.log.locator(".message-author").all_inner_texts()) == {"FAARKLE"}
    seat.press("Leave")


@pytest.mark.slow
def test_two_seats_and_a_computer_play_to_the_end_by_ear(seat):
    seat.press("New game")
    seat.press("Add computer")
    seat.sit("Bob")
    seat.press("Join")
    seat.sit("Alice")
    seat.press("Options")
    seat.choose("Choose other rules", "quick")
    seat.press("Change rules")
    seat.press("Ending")
    seat.fill("Target", "500")
    assert "to 500" in seat.text
    heard = seat.hear(everything=True)
    seat.press("Start$")
    for _ in range(300):
        if "🏆" in (text := seat.text):  # an earlier test's game, which nobody won, may still show its Rematch
            break
        if 'button "die_' not in heard:  # boards are alike, once there has been one with dice
            heard += seat.hear()
        seat.sit(re.findall("@(Alice|Bob)", text)[-1])
        # Nobody banks until a person has bust, so that there is a FAARKLE to hear.
        yelled = re.search("FAARKLE! (Alice|Bob)", text)
        seat.press("Bank" if yelled and seat.button("Bank").is_enabled() else "Roll")
    assert re.search("🏆 (Alice|Bob|Sigma) (wins|passes)", seat.text)
    seat.log.locator("article", has_text="🏆").get_by_role("img", name="Scores over").wait_for()
    heard += seat.hear(everything=True)
    assert seat.log.locator("img[alt*=die_]").last.evaluate("image => image.naturalWidth") == 128

    assert [label for label in re.findall(r'button "(.*?)"', heard) if not re.search("[A-Za-z]{3}", label)] == []
    words = re.sub(r'\s*\n\s*- \w+:?|"', "", heard)
    bars = re.findall("[▰▱]{5}", words)
    assert bars
    assert len(re.findall(r"\d (?:Alice|Bob|Sigma)\W*? [▰▱]{5}", words)) == len(bars)
    yells = re.findall(r"FAARKLE! (?:Alice|Bob) [^!]*? score [\d,]+ yell_", words)
    assert yells
    assert len(yells) == heard.count('heading "yell_')
    assert re.search(r"Scores over \d+ rounds?\..* Sigma: [\d,]+ after round \d", words)


@pytest.mark.slow
def test_the_demo_speaks_the_language_asked_for(tmp_path):
    with ThreadPoolExecutor() as thread:  # a thread has one Playwright at a time, and this module's demo has ours
        assert "Willkommen bei FAARKLE!" in thread.submit(welcome, tmp_path, "de").result()


def welcome(folder, language):
    with browser.demo(folder, language=language) as seat:
        return seat.text
