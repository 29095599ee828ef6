"""The ways in which the rules say no. A refusal holds the facts, and whoever shows it finds the words."""

from dataclasses import dataclass


class Refusal(Exception):
    """What was asked cannot be done."""


@dataclass
class BadValue(Refusal):
    rule: str


@dataclass
class NeedsSixDice(Refusal):
    rule: str


@dataclass
class NoTarget(Refusal):
    """A target was given for a game of fixed rounds."""

    rounds: int


class UnknownRules(Refusal):
    pass


@dataclass
class SeveralRules(Refusal):
    """Several presets go by the name that was typed."""

    presets: list[str]


class DamagedCode(Refusal):
    pass


class NewerCode(Refusal):
    """A sound rules code names a rule or a value that a later version added."""


@dataclass
class NotAThrow(Refusal):
    most: int


class IllegalMove(Refusal):
    """A move that no button offers."""


class SoloGame(Refusal):
    """Nobody may join a game that one person began."""


class RoundsBegun(Refusal):
    pass


class PastHalfway(Refusal):
    pass


class TableFull(Refusal):
    pass
