"""The forms in which a host edits the rules, and reading them back."""

from collections.abc import Iterator, Mapping

from bot.chat.forms import Field, Form
from bot.game import typed
from bot.game.refusals import Refusal
from bot.game.rules import RULES, SIX_DICE, STEP, Rules, Topic, change
from bot.words import catalogues, house_rules, refusals
from bot.words.house_rules import WORDING
from bot.words.language import Language
from bot.words.rules import means_off
from cogs.farkle.lobby.buttons import SubmitForm, SubmitLanguage

FORMS = {topic: [name for name, rule in RULES.items() if rule.topic == topic] for topic in house_rules.TOPICS}


def form(table: int, topic: Topic, rules: Rules, say: Language) -> Form:
    title = say("Rules: {rules}", rules=say(house_rules.TOPICS[topic]))
    fields = [_field(name, rules, say) for name in FORMS[topic]]
    return Form(title, SubmitForm(table, topic), fields)


def language(table: int, chosen: str, say: Language) -> Form:
    choices = {code: catalogues.name(code) for code in catalogues.CODES}
    about = say("For the messages of this game that everyone sees.")
    return Form(say("Language"), SubmitLanguage(table), [Field("language", say("Language"), about, chosen, choices)])


def _field(name: str, rules: Rules, say: Language) -> Field:
    """Build the form field for a rule, holding its current value: a text box for a numeric range, or else a list of
    choices.
    """
    wording = WORDING[name]
    values = RULES[name].values
    value = str(getattr(rules, name))
    about = say(wording.about) if wording.about else None
    if not isinstance(values, range):
        choices = {str(choice): say(words) for choice, words in (wording.choices or {}).items()}
        return Field(name, say(wording.label), about, value, choices)
    if values.step != STEP:
        allowed = say("A whole number from {least} to {most}.", least=values[0], most=values[-1])
    elif values[0] or about:
        allowed = say("A multiple of 50 from {least} to {most}.", least=values[0], most=values[-1])
    else:
        allowed = say("A multiple of 50 up to {most}, or 0 for off.", most=values[-1])
    return Field(name, say(wording.label), f"{about} {allowed}" if about else allowed, value)


def amend(rules: Rules, answers: Mapping[str, str], say: Language) -> tuple[Rules, list[str]]:
    """Apply the valid answers to the rules, and return the new rules with any errors and warnings for the host."""
    before = rules
    problems = []
    for name in [name for name in RULES if name in answers]:  # in this order, so that the count of dice comes first
        if not answers[name].strip() and 0 not in RULES[name].values:
            continue  # a box that cannot be off, and was left empty
        try:
            rules = change(rules, name, _parse_value(name, answers[name]))
        except Refusal as refusal:
            problems.append(refusals.explain(refusal, say) or "")
    if problems:
        problems.append(say("Any other edits were kept. Open the form again to mend this."))
    return rules, [*problems, *_side_effect_warnings(before, rules, say)]


def _parse_value(name: str, text: str) -> object:
    """Parse a form's text for the named rule.

    For a numeric rule, text that means off is 0; for any other, an unknown choice is None.
    """
    if isinstance(values := RULES[name].values, range):
        return 0 if means_off(text) else typed.value(text, name)
    return {str(choice): choice for choice in values}.get(text)


def _side_effect_warnings(before: Rules, rules: Rules, say: Language) -> Iterator[str]:
    """Yield a warning for each rule that this edit turned off, or that it changed to no effect."""
    dropped = [house_rules.label(name, say) for name in SIX_DICE if getattr(before, name)]
    if dropped and rules.dice < before.dice:
        yield say(
            "Five dice cannot make these, so they are now off: {rules}. Going back to six restores them.",
            rules=say.listing(dropped),
        )
    if rules.end.fixed_rounds and rules.target != before.target:
        yield say("Target has no effect until you choose an Ending with a target, in the same form.")
    if rules.end.exact and rules.pass_target and not before.pass_target:
        yield say("Passing the target has no effect when you must land exactly on it.")
    if rules.end.has_target and rules.rounds != before.rounds:
        yield say("The number of rounds has no effect until you choose an Ending with fixed rounds, in the same form.")
