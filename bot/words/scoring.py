"""What dice are worth, in words."""

from collections import Counter
from functools import lru_cache

from bot.game import typed
from bot.game.rules import Named, Rules
from bot.game.scoring import FACES, Combination, Dice, Keep, alike, keeps
from bot.words import rules as rules_words
from bot.words.dice import Emojis, digits, pictures
from bot.words.house_rules import WORDING
from bot.words.language import Language, mark
from bot.words.markup import lines

_ALIKE = {3: mark("three {face}s"), 4: mark("four {face}s"), 5: mark("five {face}s"), 6: mark("six {face}s")}
_ALIKE_ROWS = {4: mark("Four alike"), 5: mark("Five alike"), 6: mark("Six alike")}


@lru_cache(maxsize=256)
def explain(keep: Keep, say: Language) -> str:
    """Describe the combinations in kept dice, such as "three 5s + a 1"."""
    return " + ".join(_named(part, times, say) for part, times in Counter(keep.parts).items())


def _named(part: Combination, times: int, say: Language) -> str:
    """Describe a combination that was kept `times` times, such as "two 1s" or "three 5s"."""
    face = part.dice[0]
    if part.kind == "single" and times == 2:
        return say("two {face}s", face=face)
    if part.kind == "single":
        name = say("a {face}", face=face)
    elif part.kind == "alike":
        name = say(_ALIKE[len(part.dice)], face=face)
    else:
        name = say(WORDING[part.kind].kept or WORDING[part.kind].label)
    return " + ".join([name] * times)


def table(rules: Rules, say: Language) -> list[tuple[str, str]]:
    """Return the scoring table, as translated (combination, points) rows."""
    rows = [
        (say("Each 1"), say.number(100)),
        (say("Each 5"), say.number(50)),
        (say("Three 1s"), say.number(rules.three_ones)),
        (say("Three 2s to 6s"), say("face × 100")),
    ]
    for size in range(4, rules.dice + 1):
        if points := alike(rules, 2, size):
            flat = all(alike(rules, face, size) == points for face in FACES)
            worth = say.number(points) if flat else say("{times} × the triple", times=points // alike(rules, 2, 3))
            rows.append((say(_ALIKE_ROWS[size]), worth))
    for name, wording in WORDING.items():
        points = getattr(rules, name)
        if name == "four_with_pair" and points:
            points = rules.three_pairs
        if wording.kept and points:
            rows.append(
                (say(wording.label), say(wording.worth, points=points) if wording.worth else say.number(points))
            )
    return rows


def interpretation_note(text: str, rules: Rules, say: Language) -> str | None:
    """Return a sentence that says which dice a typed throw was read as, or None if it was unambiguous.

    For example, "2 3" may have meant two 3s, and "2-6" two dice.
    """
    dice = typed.dice(text, rules)
    if len(dice) != 2 and not typed.is_ambiguous(text, rules):
        return None
    return say.plural(
        "I read that as {count} die: {dice}.", "I read that as {count} dice: {dice}.", len(dice), dice=digits(dice)
    )


def explain_throw(
    rules: Rules, dice: Dice, say: Language, emojis: Emojis | None = None, origin: Named | None = None
) -> str:
    """Return text that lists a throw's legal keeps and their points, or says that it is a farkle.

    The dice are emojis if `emojis` is given, and digits otherwise.
    """

    def show(some: Dice) -> str:
        return pictures(some, emojis) if emojis else digits(some)

    heading = say("{dice}  (rules: {rules})", dice=show(dice), rules=rules_words.title(rules, say, origin))
    if not (found := keeps(rules, dice)):
        return lines(heading, say("FAARKLE! Nothing scores."))
    options = []
    for keep in found:
        left = len(dice) - len(keep.dice)
        values: dict[str, str | int] = {"dice": show(keep.dice), "kept": explain(keep, say), "points": keep.points}
        if left:
            options.append(
                say.plural(
                    "- {dice}: {kept} = {points}, {count} die left",
                    "- {dice}: {kept} = {points}, {count} dice left",
                    left,
                    **values,
                )
            )
        else:
            options.append(say("- {dice}: {kept} = {points}, hot dice", **values))
    return lines(heading, say("Best: {points}. You may keep:", points=found[0].points), *options)
