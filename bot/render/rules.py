"""A rule set in words, generated from the value that the engine plays by."""

from bot.game import codes
from bot.game.rules import FIELDS, Rules, nearest
from bot.game.scoring import COUNTS, FACES, Dice, alike, keeps
from bot.render.text import Faces, count, dice_count, digits, dotted, explain, lines, pictures

# The rules that are chosen from a menu, and the words for each choice.
CHOICES: dict[str, dict[object, str]] = {
    "dice": {6: "six", 5: "five"},
    "three_ones": {300: "300", 1000: "1,000"},
    "alike": {
        "off": "off",
        "flat": "flat 1,000 / 2,000 / 3,000",
        "doubling": "doubling: 2, 4, 8 × the triple",
        "adding": "adding: 2, 3, 4 × the triple",
    },
    "four_with_pair": {True: "counts as three pairs", False: "is not three pairs"},
    "must_roll_hot": {False: "may roll again", True: "must roll again"},
    "piggyback": {False: "off", True: "on"},
    "ending": {"last_turn": "one last turn each", "at_once": "first there wins at once", "rounds": "fixed rounds"},
    "pass_target": {False: "reach the target", True: "pass the target"},
}
_PRESETS = {
    "classic": "the usual game",
    "basic": "1s, 5s and triples only",
    "five": "five dice",
    "quick": "a short game",
    "zilch": "big scores, with penalties",
    "tavern": "a sprint",
    "ten-rounds": "no target",
}


def offer(name: str, rules: Rules) -> str:
    """Describe a rule set on one line of a menu."""
    return dotted(name, _PRESETS.get(name, dice_count(rules.dice)), finish(rules))


def setting(rules: Rules, name: str) -> str:
    value = getattr(rules, name)
    return f"{FIELDS[name].label}: {CHOICES[name][value] if name in CHOICES else f'{value:,}' if value else 'off'}"


def title(rules: Rules) -> str:
    preset, changed = nearest(rules)
    return f"{preset}, with {count(len(changed), 'change')}" if changed else preset


def finish(rules: Rules) -> str:
    if rules.ending == "rounds":
        return count(rules.rounds, "round")
    return f"{'past' if rules.pass_target else 'to'} {rules.target:,}"


def scoring(rules: Rules) -> list[tuple[str, str]]:
    """List everything that scores, and its points."""
    rows = [("Each 1", "100"), ("Each 5", "50"), ("Three 1s", f"{rules.three_ones:,}")]
    rows.append(("Three 2s to 6s", "face × 100"))
    for size in range(4, rules.dice + 1):
        if points := alike(rules, 2, size):
            flat = all(alike(rules, face, size) == points for face in FACES)
            worth = f"{points:,}" if flat else f"{points // alike(rules, 2, 3)} × the triple"
            rows.append((f"{COUNTS[size].capitalize()} alike", worth))
    names = ("straight", "low_straight", "high_straight", "three_pairs", "four_with_pair", "two_triplets", "nothing")
    worths = {name: getattr(rules, name) for name in names}
    worths["four_with_pair"] *= rules.three_pairs
    return rows + [(FIELDS[name].label, f"{points:,}") for name, points in worths.items() if points]


def play(rules: Rules) -> list[str]:
    """State the rules that are not scoring, a sentence each."""
    going_out = f"{'pass' if rules.pass_target else 'reach'} {rules.target:,}"
    endings = {
        "last_turn": f"When someone banks enough to {going_out}, the others get one last turn. Highest score wins.",
        "at_once": f"The first to {going_out} wins at once.",
        "rounds": f"The highest score after {count(rules.rounds, 'round')} wins.",
    }
    sentences = {
        f"Your first bank must be at least {rules.opening:,}.": rules.opening > rules.least_bank,
        f"Every bank must be at least {rules.least_bank:,}.": rules.least_bank,
        "With hot dice you must roll again.": rules.must_roll_hot,
        f"Three farkles running cost {rules.penalty:,}.": rules.penalty,
        "Piggyback: once opened, you may take over the points and dice of the turn just banked.": rules.piggyback,
        endings[rules.ending]: True,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def summary(rules: Rules) -> str:
    """Spell the rules out briefly, for players to agree on."""
    return lines(
        dotted(f"**Rules: {title(rules)}**", dice_count(rules.dice), finish(rules)),
        *(f"✏️ {setting(rules, name)}" for name in nearest(rules)[1]),
        "-# " + dotted(*(f"{name} **{worth}**".replace(" ", "\xa0") for name, worth in scoring(rules))),
        "-# " + " ".join(play(rules)),
    )


def lesson(rules: Rules) -> str:
    """Teach the game in one screen."""
    rows = scoring(rules)
    width = max(len(name + worth) for name, worth in rows) + 2
    return lines(
        "## 🎲 How to play Farkle",
        f"1. **Roll** {dice_count(rules.dice)} and keep at least one that scores. Tap dice to choose, or let me.",
        "2. **Bank** the turn's points, or **Roll** the rest for more.",
        "3. If a roll scores nothing: **FAARKLE!** The turn's points are gone.",
        f"4. Score with every die and you have **hot dice**: all {rules.dice} can be rolled again.",
        f"### Scoring: {title(rules)}",
        "```",
        *(name + worth.rjust(width - len(name)) for name, worth in rows),
        "```",
        "A combination counts only within one roll. " + " ".join(play(rules)),
        f"-# Rules code: `{codes.encode(rules)}`",
    )


def throw(rules: Rules, dice: Dice, faces: Faces | None = None) -> str:
    """Explain a throw and list its legal keeps: for Discord with `faces`, and as plain text without."""

    def show(some: Dice) -> str:
        return pictures(some, faces) if faces else digits(some)

    heading, found = f"{show(dice)}  (rules: {title(rules)})", keeps(rules, dice)
    if not found:
        return lines(heading, "FAARKLE! Nothing scores.")
    options = (
        f"- {show(keep.dice)}: {explain(keep)} = {keep.points:,}, "
        + (f"{dice_count(left)} left" if (left := len(dice) - len(keep.dice)) else "hot dice")
        for keep in found
    )
    return lines(heading, f"Best: {found[0].points:,}. You may keep:", *options)
