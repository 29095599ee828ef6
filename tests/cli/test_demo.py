"""The demo in real Chromium, at a phone's width and from a cold cache."""

import os
import re

import pytest

from tests.support import browser

pytestmark = pytest.mark.skipif(not browser.CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")


def test_two_seats_and_a_computer_play_to_the_end(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with browser.demo(tmp_path, 390, 900) as seat:
        assert "Add computer" in seat.text
        seat.press("New game")
        seat.press("Add computer")
        seat.sit("Bob")
        seat.press("Join")
        seat.sit("Alice")
        seat.press("Change rules")
        seat.choose("Start from a preset", "quick")
        seat.press("Ending")
        seat.fill("Target", "1k")
        assert "to 1,000" in seat.text
        seat.press("Start$")
        for _ in range(300):
            if "wins!" in seat.text:
                break
            seat.sit(re.findall("@(Alice|Bob)", seat.text)[-1])
            seat.press("Bank" if seat.button("Bank").is_enabled() else "Roll")
        assert "wins!" in seat.text
        assert "Sigma" in seat.text
        assert seat.log.locator("img[alt*=die_]").last.evaluate("image => image.naturalWidth") == 128
