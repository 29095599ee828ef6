"""A rule set in words, generated from the value that the engine plays by."""

from collections.abc import Callable

from bot.game.rules import PRESETS, Named, Rules, edits
from bot.words.dice import dice_count
from bot.words.escaping import literal
from bot.words.language import Language, mark
from bot.words.markup import dotted

_PRESETS = {
    "classic": mark("the usual game"),
    "basic": mark("1s, 5s and triples only"),
    "five": mark("five dice"),
    "quick": mark("a short game"),
    "zilch": mark("big scores, with penalties"),
    "tavern": mark("a sprint"),
    "ten-rounds": mark("no target"),
}


def offer(name: str, rules: Rules, say: Language) -> str:
    """Describe a rule set on one line of a menu."""
    return dotted(name, say(_PRESETS[name]) if name in _PRESETS else dice_count(rules.dice, say), finish(rules, say))


def title(rules: Rules, say: Language, origin: Named | None = None, escape: Callable[[str], str] = literal) -> str:
    name, changed = edits(rules, origin)
    if not name:
        return say("house rules")
    name = name if name in PRESETS else escape(name)
    if not changed:
        return name
    return say.plural("{rules}, with {count} change", "{rules}, with {count} changes", len(changed), rules=name)


def finish(rules: Rules, say: Language) -> str:
    if rules.ending == "rounds":
        return say.plural("{count} round", "{count} rounds", rules.rounds)
    return say("past {target}", target=rules.target) if rules.pass_target else say("to {target}", target=rules.target)


def play(rules: Rules, say: Language, *, ties: bool = True) -> list[str]:
    """State the rules that are not scoring, a sentence each."""
    sentences = []
    if rules.opening > rules.least_bank:
        sentences.append(say("Your first bank must be at least {points}.", points=rules.opening))
    if rules.least_bank:
        sentences.append(say("Every bank must be at least {points}.", points=rules.least_bank))
    if rules.must_roll_hot:
        sentences.append(say("With hot dice you must roll again."))
    if rules.penalty:
        sentences.append(say("Three farkles running cost {points}.", points=rules.penalty))
    if rules.piggyback:
        sentences.append(say("Piggyback: once opened, you may take over the points and dice of the turn just banked."))
    sentences.append(_ending(rules, say))
    if ties and rules.ending != "at_once":
        sentences.append(say("A tie goes to whoever got there first."))
    return sentences


def _ending(rules: Rules, say: Language) -> str:
    if rules.ending == "rounds":
        return say.plural(
            "The highest score after {count} round wins.", "The highest score after {count} rounds wins.", rules.rounds
        )
    if rules.ending == "at_once" and rules.pass_target:
        sentence = mark("The first to pass {target} wins at once.")
    elif rules.ending == "at_once":
        sentence = mark("The first to reach {target} wins at once.")
    elif rules.pass_target:
        sentence = mark("When someone banks enough to pass {target}, the others get one last turn. Highest score wins.")
    else:
        sentence = mark(
            "When someone banks enough to reach {target}, the others get one last turn. Highest score wins."
        )
    return say(sentence, target=rules.target)
