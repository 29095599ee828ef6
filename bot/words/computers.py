"""The computer players' names and descriptions."""

from typing import NamedTuple

from bot.game.events import Character
from bot.words.language import mark


class Computer(NamedTuple):
    about: str
    names: list[str]  # enough for a full table, in the order in which they are given; stored in English

    @property
    def name(self) -> str:
        return self.names[0]


COMPUTERS: dict[Character, Computer] = {
    "perfect": Computer(
        mark("the perfect player"),
        [
            mark("Sigma"),
            mark("Delta"),
            mark("Omega"),
            mark("Lambda"),
            mark("Kappa"),
            mark("Theta"),
            mark("Epsilon"),
            mark("Zeta"),
            mark("Gamma"),
            mark("Tau"),
        ],
    ),
    "gambler": Computer(
        mark("a gambler"),
        [
            mark("Lucky Lou"),
            mark("Dicey Dot"),
            mark("All-in Al"),
            mark("Jackpot Jo"),
            mark("Risky Rex"),
            mark("Wild Winnie"),
            mark("Bold Bo"),
            mark("Vegas Val"),
            mark("Chancy Chip"),
            mark("Daring Dax"),
        ],
    ),
    "timid": Computer(
        mark("a timid beginner"),
        [
            mark("Timid Tam"),
            mark("Wary Wes"),
            mark("Nervous Nell"),
            mark("Shy Sid"),
            mark("Careful Cass"),
            mark("Meek Mo"),
            mark("Jittery Jay"),
            mark("Bashful Bea"),
            mark("Fretful Fin"),
            mark("Quiet Quinn"),
        ],
    ),
}
