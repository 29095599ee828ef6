"""The ways of saying no."""


class Refusal(Exception):
    """What was asked cannot be done. The message is for the person who asked, and says what to do."""


class Stale(Refusal):
    """The click was meant for a moment that has passed."""


GAME_OVER = "That game is over. Use /farkle start for a new one."
