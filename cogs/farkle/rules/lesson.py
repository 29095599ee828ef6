"""The game taught in one screen, and the figures that prove a table's dice."""

from bot.game import codes
from bot.game.rules import Named, Rules
from bot.table.keys import Key
from bot.table.table import Table
from bot.words import rules as rules_words
from bot.words import scoring
from bot.words.language import Language
from bot.words.markup import lines, small, spaced


def lesson(rules: Rules, say: Language, origin: Named | None = None, *, ties: bool = True) -> str:
    """Return the text that teaches the game under these rules, with their scoring table."""
    if rules.nothing:
        bust = say(
            "3. If a roll of fewer than {dice} dice scores nothing: **FAARKLE!** The turn's points are gone.",
            dice=rules.dice,
        )
    else:
        bust = say("3. If a roll scores nothing: **FAARKLE!** The turn's points are gone.")
    if rules.must_roll_hot:
        hot = say(
            "4. Score with every die and you have **hot dice**: all {dice} must be rolled again.", dice=rules.dice
        )
    else:
        hot = say("4. Score with every die and you have **hot dice**: all {dice} can be rolled again.", dice=rules.dice)
    return lines(
        say("## 🎲 How to play Farkle"),
        say(
            "1. **{Roll}** throws {dice} dice. Keep at least one that scores: tap dice to choose, or let me.",
            dice=rules.dice,
        ),
        say("2. **{Bank}** saves the turn's points, or **{Roll}** throws the rest for more."),
        bust,
        hot,
        full_rules(rules, say, origin, ties=ties),
    )


def finale_note(table: Table | None, say: Language) -> str | None:
    """Return the sentence that says who takes the last turn, if this table's game is all at once and has one."""
    game = table.game if table else None
    if not game or not game.runner_up_last or game.rules.ending != "last_turn":
        return None
    return say("All at once, the runner-up takes the last turn alone, after the others.")


def full_rules(rules: Rules, say: Language, origin: Named | None, *, ties: bool = True) -> str:
    return lines(
        say("### Scoring: {rules}", rules=rules_words.title(rules, say, origin)),
        *(say("- {dice}: **{points}**", dice=name, points=worth) for name, worth in scoring.table(rules, say)),
        "\n"
        + spaced(say("A combination counts only within one roll."), *rules_words.play_sentences(rules, say, ties=ties)),
        small(say("Rules code: `{code}`", code=codes.encode(rules))),
    )


def commands_overview(say: Language) -> str:
    return lines(
        say("Ready? `/farkle start` opens a table, `/farkle race` is for a crowd, and `/farkle daily` is once a day."),
        say(
            "-# `/farkle` also has `break`, `train`, `leaderboard`, `stats`, `history`, `games`, `sheet` and `privacy`."
        ),
    )


def key_hash_line(key: Key, say: Language) -> str:
    return say("-# Fair dice, sealed by this key hash: `{hash}`", hash=key.hash)


def proof(key: Key, rules: Rules, say: Language) -> str:
    """Return the text that reveals a dice key, with each value on its own line so that a phone can copy it."""
    return lines(
        say("### 🔑 The dice were fixed before the first throw"),
        say("Hash: `{hash}`", hash=key.hash),
        say("Key: `{key}`", key=key.secret),
        say("Salt: `{salt}`", salt=key.salt),
        say("Rules code: `{code}`", code=codes.encode(rules)),
        say(
            "-# The hash begins with the fingerprint that was public from the start. To check it, see /farkle history."
        ),
    )
