"""What a server's managers have chosen."""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from bot.game import codes
from bot.game.rules import PRESETS, Named, Rules
from bot.table import refusals
from bot.table.calendar import Calendar
from bot.table.table import Timer

MAX_SAVED_RULES = 20
MAX_RULES_NAME_LENGTH = 32
MAX_CHANNELS = 25  # what one of Discord's menus can hold


class NightEvent(Struct, frozen=True):
    """The Discord event that announces a Farkle night."""

    starts: int
    channel: int
    language: str
    confirmed: bool  # False while a call about it is unanswered, and so Discord may show anything


class Server(Struct, frozen=True):
    saved: Mapping[str, Rules] = field(default_factory=dict)
    rules: Rules = PRESETS["classic"]
    rules_name: str | None = None  # None in settings from before it was stored
    timer: Timer = "normal"
    channels: tuple[int, ...] = ()  # none means all
    threads: bool = False
    spoken: bool = True
    voice: bool = False
    quiet: bool = False
    all_at_once: bool = field(default=False, name="together")  # whether Start plays all at once
    language: str = ""  # none means the one that Discord gives
    calendar: Calendar = Calendar()
    morning: int = 0  # the channel for the morning post
    last_morning: int = 0  # the channel that it had when it was last turned off
    morning_time: int = 9 * 60  # minutes past midnight
    morning_since: int = 0  # the number of the day on which the morning post was turned on
    greeted: bool = False  # whether the bot has said hello
    night_event: NightEvent | None = None
    no_event_until: int = 0  # the end of the week in which a moderator deleted the night's event
    since: int = 0  # the leaderboards count games numbered above this
    since_time: int = 0

    @property
    def default(self) -> Named:
        """The rules that new games start from, with their name."""
        if self.rules_name is not None:
            return Named(self.rules_name, self.rules)
        alike = (name for name, rules in {**PRESETS, **self.saved}.items() if rules == self.rules)
        return Named(next(alike, ""), self.rules)

    def find(self, text: str) -> Named:
        """Look up rules by a preset's name, a saved set's name or a code. Raise a Refusal if none matches."""
        return codes.named(text, self.saved)

    def with_default(self, default: Named) -> "Server":
        return replace(self, rules=default.rules, rules_name=default.name)

    def is_default(self, name: str) -> bool:
        return codes.fold(name) == codes.fold(self.default.name)

    def with_saved_rules(self, name: str, rules: Rules) -> "Server":
        """Return the settings with these rules saved under `name`, replacing any set of that name.

        If that name is the default, the default changes too. Raise a Refusal for a bad or reserved name, or too many
        sets.
        """
        folded = codes.fold(name)
        if not folded or len(name) > MAX_RULES_NAME_LENGTH:
            raise refusals.BadName
        already_saved = folded in map(codes.fold, self.saved)
        if (folded in PRESETS and not already_saved) or codes.is_code(name):
            raise refusals.ReservedName
        others = self._without(name)
        if len(others) >= MAX_SAVED_RULES:
            raise refusals.TooManySets
        server = self.with_default(Named(name, rules)) if self.is_default(name) else self
        return replace(server, saved=others | {name: rules})

    def without_saved_rules(self, name: str) -> "Server":
        """Return the settings without this saved set, or raise UnknownSet.

        If it was the default, classic takes over.
        """
        others = self._without(name)
        if len(others) == len(self.saved):
            raise refusals.UnknownSet
        server = self.with_default(Named("classic", PRESETS["classic"])) if self.is_default(name) else self
        return replace(server, saved=others)

    def _without(self, name: str) -> dict[str, Rules]:
        if name in self.saved:  # two older names may differ only in an apostrophe
            return {other: rules for other, rules in self.saved.items() if other != name}
        return {other: rules for other, rules in self.saved.items() if codes.fold(other) != codes.fold(name)}
