"""A rule set in words, generated from the value that the engine plays by."""

import re
from collections.abc import Callable

from bot.game import codes
from bot.game.refusals import SeveralRules, UnknownRules
from bot.game.rules import PRESETS, Named, Rules, differences, edits
from bot.game.state import Game
from bot.table.server import Server
from bot.words import catalogues
from bot.words.dice import dice_count
from bot.words.escaping import escape_markdown, label
from bot.words.language import Language, mark
from bot.words.markup import dotted

PRESET_NAMES = {
    "classic": mark("Classic"),
    "basic": mark("Basic"),
    "five": mark("Five dice"),
    "quick": mark("Quick"),
    "zilch": mark("Zilch"),
    "tavern": mark("Tavern"),
    "ten-rounds": mark("Ten rounds"),
    "diez-mil": mark("Diez Mil"),
    "cinq-mille": mark("Cinq Mille"),
}
_ABOUT = {
    "classic": mark("the usual game"),
    "basic": mark("1s, 5s and triples only"),
    "five": mark("with big straights"),
    "quick": mark("a short game"),
    "zilch": mark("big scores, with penalties"),
    "tavern": mark("a sprint"),
    "ten-rounds": mark("no target"),
    "diez-mil": mark("the Spanish game"),
    "cinq-mille": mark("the French game"),
}

_TEN_THOUSAND = ("10000", "10k", "tenthousand", "dixmille", "diezmil", "dezmil", "zehntausend")
_FIVE_THOUSAND = ("5000", "5k", "fivethousand", "cinqmille", "cincomil", "fünftausend")
# What else the presets are called at kitchen tables. Several go by the same name.
_ALIASES = {
    "classic": _TEN_THOUSAND,
    "basic": _TEN_THOUSAND,
    "five": _TEN_THOUSAND,
    "diez-mil": _TEN_THOUSAND,
    "cinq-mille": _FIVE_THOUSAND,
}


def presets_with_alias(text: str, *, partly: bool = False) -> list[str]:
    """Return the presets that have this alias, such as "10k". With `partly`, a prefix of an alias matches too."""
    typed = re.sub(r"^(le|el)\b|\W", "", text.strip().casefold())
    if not typed:
        return []
    if partly:
        return [preset for preset, names in _ALIASES.items() if any(name.startswith(typed) for name in names)]
    return [preset for preset, names in _ALIASES.items() if typed in names]


def display_name(name: str, say: Language, escape: Callable[[str], str] = escape_markdown) -> str:
    """Return a preset's translated name, or a saved rule set's name as it was typed, escaped."""
    return say(PRESET_NAMES[name]) if name in PRESETS else escape(name)


def preset_name(rules: Rules | None, say: Language) -> str | None:
    """Return the translated name of the preset that these rules equal apart from their target, or None."""
    for name, preset in PRESETS.items():
        if rules and set(differences(rules, preset)) <= {"target"}:
            return say(PRESET_NAMES[name])
    return None


def menu_label(name: str, rules: Rules, say: Language) -> str:
    """Describe a rule set on one line of a menu, such as "Classic · the usual game · to 10,000"."""
    if PRESETS.get(name) == rules:
        return dotted(say(PRESET_NAMES[name]), say(_ABOUT[name]), goal_phrase(rules, say))
    return dotted(label(name), dice_count(rules.dice, say), goal_phrase(rules, say))


def resolve(server: Server, text: str | None) -> Named:
    """Return the rule set that a user typed, or the server's default if `text` is None.

    A preset's alias or translated name is accepted too. Raise UnknownRules if nothing matches, and SeveralRules for an
    ambiguous alias.
    """
    if text is None:
        return server.default
    try:
        return server.find(text)
    except UnknownRules:
        folded = codes.fold(text.partition(" · ")[0])  # a phone may send the whole line of a suggestion
        for name, message in PRESET_NAMES.items():
            if any(folded == codes.fold(say(message)) for say in catalogues.all_languages()):
                return Named(name, PRESETS[name])
        presets = presets_with_alias(text)
        if len(presets) == 1:
            return Named(presets[0], PRESETS[presets[0]])
        if presets:
            raise SeveralRules(presets) from None
        raise


def title(
    rules: Rules, say: Language, origin: Named | None = None, escape: Callable[[str], str] = escape_markdown
) -> str:
    """Return a short name for rules, such as "Classic", "Classic, with 2 changes" or "house rules"."""
    name, changed = edits(rules, origin)
    if not name:
        return say("house rules")
    name = display_name(name, say, escape)
    if not changed:
        return name
    return say.plural("{rules}, with {count} change", "{rules}, with {count} changes", len(changed), rules=name)


def goal_phrase(rules: Rules, say: Language) -> str:
    """Return a short phrase for how long the game runs, such as "to 10,000" or "10 rounds"."""
    if rules.end.fixed_rounds:
        return say.plural("{count} round", "{count} rounds", rules.rounds)
    if rules.end.exact:
        return say("to exactly {target}", target=rules.target)
    return say("past {target}", target=rules.target) if rules.pass_target else say("to {target}", target=rules.target)


def play_sentences(rules: Rules, say: Language, *, ties: bool = True) -> list[str]:
    """Return a sentence for each rule in force that is not about scoring, such as the opening score and the ending."""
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
    if ties and not rules.end.first_out_wins:
        sentences.append(say("A tie goes to whoever got there first."))
    return sentences


def all_at_once_sentences(game: Game, say: Language) -> list[str]:
    """Return what playing all at once adds to `play_sentences`, which is nothing for a game in turns."""
    if not game.all_at_once:
        return []
    sentences = [say("Each round's turns were played all at once.")]
    if game.rules.end.first_out_wins:
        sentences.append(
            say("So the round in which someone reaches the target is finished, and the highest score wins.")
        )
    elif game.rules.end.has_target and game.runner_up_last:
        sentences.append(say("Of those who get a last turn, the runner-up goes last, and alone."))
    return sentences


def _ending(rules: Rules, say: Language) -> str:
    """Return the sentence that says how the game ends and who wins."""
    if rules.end.fixed_rounds:
        return say.plural(
            "The highest score after {count} round wins.", "The highest score after {count} rounds wins.", rules.rounds
        )
    if rules.end.exact:
        sentence = mark(
            "The first to bank their way to exactly {target} wins. A throw that can only pass it is a farkle."
        )
    elif rules.end.first_out_wins and rules.pass_target:
        sentence = mark("The first to pass {target} wins at once.")
    elif rules.end.first_out_wins:
        sentence = mark("The first to reach {target} wins at once.")
    elif rules.pass_target:
        sentence = mark("When someone banks enough to pass {target}, the others get one last turn. Highest score wins.")
    else:
        sentence = mark(
            "When someone banks enough to reach {target}, the others get one last turn. Highest score wins."
        )
    return say(sentence, target=rules.target)


def means_off(text: str) -> bool:
    """Return whether the text is the word "off" in any supported language."""
    return any(codes.fold(text) == codes.fold(say("off")) for say in catalogues.all_languages())
