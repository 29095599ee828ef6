"""The demo as a real process, played in real Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support import load, slow

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Seat:
    def __init__(self, page):
        self.page = page
        self.log = page.get_by_role("log")
        self.send_button = page.get_by_role("button", name="Send", exact=True)
        self.name = "Alice"

    def _settled(self, act):
        """Act, and wait until the page has drawn what the bot did."""
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            act()
        self.page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")

    def type(self, name):
        """Type a command, and choose it from the list."""
        self.page.get_by_role("textbox", name="Message").fill(f"/{name}")
        self.page.get_by_role("option", name=name).first.click()

    def send(self):
        self._settled(self.send_button.click)

    def command(self, name):
        self.type(name)
        self.send()

    def button(self, label):
        return self.log.get_by_role("button", name=re.compile(label)).last

    def press(self, label):
        self._settled(self.button(label).click)

    def choose(self, prompt, option):
        self.log.get_by_text(prompt).last.click()
        self._settled(self.page.get_by_role("option", name=option).last.click)

    def fill(self, label, words):
        """Answer one box of the form that is open, and submit it."""
        form = self.page.get_by_role("dialog")
        form.get_by_role("textbox", name=label).first.fill(words)
        self._settled(form.get_by_role("button", name="Submit").click)

    def sit(self, name):
        if name != self.name:
            self._settled(lambda: self.page.get_by_role("combobox", name="Viewing as").select_option(label=name))
        self.name = name

    @property
    def text(self):
        return self.log.inner_text()

    def hear(self, *, everything=False):
        """Give the last message, or all of them, as a screen reader is given them."""
        return (self.log if everything else self.log.locator("article").last).aria_snapshot() + "\n"


@contextmanager
def demo(folder, width=1100, height=900, language="en"):
    slow.require_mark("Chromium")
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--language", language]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}  # this checkout, whichever is installed
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder, env=environment) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", process.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.set_default_timeout(load.stretch(30) * 1000)
                expect.set_options(timeout=load.stretch(10) * 1000)
                page.goto(address)
                page.get_by_role("log").get_by_text("👋").wait_for()
                yield Seat(page)
        finally:
            process.terminate()
    assert process.returncode == 0
