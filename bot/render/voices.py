"""Who the computer players are, and what they say."""

from typing import NamedTuple

from bot.game.events import Character


class Voice(NamedTuple):
    about: str
    banked: tuple[str, ...]
    farkled: tuple[str, ...]
    won: str


VOICES: dict[Character, Voice] = {
    "perfect": Voice(
        "the perfect player",
        ("As calculated.", "The numbers say stop.", "Adequate.", "I checked every future. This one will do."),
        ("Correct move. Incorrect dice.", "That was in the forecast.", "I would do it again."),
        "Do not feel bad. I had already played this game several billion times.",
    ),
    "gambler": Voice(
        "a gambler",
        ("Fine, twist my arm.", "Too easy!", "I could have gone again, you know.", "These dice love me."),
        ("Worth it!", "I am due a big one now.", "Who touched my lucky dice?"),
        "Never in doubt! Well, often in doubt.",
    ),
    "timid": Voice(
        "a timid beginner",
        ("That is plenty, thank you.", "Ooh, better stop.", "My hands are shaking.", "Is it safe to look?"),
        ("I knew this would happen.", "Sorry, everyone.", "I would like to go home now."),
        "I won? Oh dear. Is that allowed?",
    ),
}
