"""The exceptions that the rules raise. Each holds only facts, and the code that shows it chooses the sentence."""

from dataclasses import dataclass


class Refusal(Exception):
    """A request that cannot be carried out, for a reason that the user is told."""


@dataclass
class BadValue(Refusal):
    """The named rule cannot take the value that was given."""

    rule: str


@dataclass
class NeedsSixDice(Refusal):
    """The named rule cannot be turned on in a game of five dice."""

    rule: str


@dataclass
class NoTarget(Refusal):
    """A target was given for a game of fixed rounds."""

    rounds: int


class UnknownRules(Refusal):
    """The text names no preset or saved set, and is not a rules code."""


@dataclass
class SeveralRules(Refusal):
    """Several presets go by the name that was typed."""

    presets: list[str]


class DamagedCode(Refusal):
    """A rules code is malformed, or fails its checksum."""


class NewerCode(Refusal):
    """A valid rules code names a rule or a value that a later version added."""


@dataclass
class NotAThrow(Refusal):
    """The text is not a list of dice faces that these rules could throw."""

    most: int


class IllegalMove(Refusal):
    """The rules do not allow this move now, so no button offers it."""


class SoloGame(Refusal):
    """Nobody may join a game that one person began."""


class RoundsBegun(Refusal):
    """Someone tried to join a game of fixed rounds after its first round."""


class PastHalfway(Refusal):
    """Someone tried to join after a player was halfway to the target."""


class TableFull(Refusal):
    """Someone tried to join when every seat was taken."""
