"""What a server's managers have chosen."""

from msgspec import Struct, field

from bot.game import codes
from bot.game.refusal import Refusal
from bot.game.rules import PRESETS, Rules
from bot.table.table import Timer

MOST_SAVED = 20
LONGEST_NAME = 32
MOST_CHANNELS = 25  # what one of Discord's menus can hold


class Server(Struct):
    saved: dict[str, Rules] = field(default_factory=dict)
    rules: Rules = PRESETS["classic"]
    timer: Timer = "normal"
    channels: list[int] = field(default_factory=list)  # none means all
    threads: bool = False
    spoken: bool = True
    quiet: bool = False
    since: int = 0  # the leaderboards count games numbered above this
    since_time: int = 0

    def save(self, name: str, rules: Rules) -> None:
        folded = codes.fold(name)
        if not folded or len(name) > LONGEST_NAME:
            raise Refusal(f"Name must be 1 to {LONGEST_NAME} characters.")
        if folded in PRESETS or codes.is_code(name):
            raise Refusal("Name cannot be that of a preset, or look like a code. Choose another.")
        others = self._without(name)
        if len(others) >= MOST_SAVED:
            raise Refusal(f"This server already has {MOST_SAVED} saved sets. Use /farkle-admin delete first.")
        self.saved = others | {name: rules}

    def delete(self, name: str) -> None:
        others = self._without(name)
        if len(others) == len(self.saved):
            raise Refusal("No saved set has that name. Choose one from the list as you type.")
        self.saved = others

    def _without(self, name: str) -> dict[str, Rules]:
        return {other: rules for other, rules in self.saved.items() if codes.fold(other) != codes.fold(name)}
