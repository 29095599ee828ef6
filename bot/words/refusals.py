"""Error messages for rules and throws that could not be parsed."""

from bot.game import codes, refusals
from bot.game.rules import PRESETS
from bot.words import house_rules
from bot.words.language import Language


def explain(refusal: refusals.Refusal, say: Language) -> str | None:
    """Return the message for a refusal about rules or a typed throw, or None for any other refusal."""
    match refusal:
        case refusals.BadValue(rule):
            return house_rules.allowed_values_message(rule, say)
        case refusals.NeedsSixDice(rule):
            return say("{rule} needs six dice. Set it to 0, or play with six.", rule=house_rules.label(rule, say))
        case refusals.NoTarget(rounds):
            return say.plural(
                "Target does not apply: these rules end after {count} round. Leave it out.",
                "Target does not apply: these rules end after {count} rounds. Leave it out.",
                rounds,
            )
        case refusals.UnknownRules():
            return say(
                "Those rules are unknown. Choose {presets}, a saved set, or a code that starts {prefix}",
                presets=", ".join(PRESETS),
                prefix=codes.PREFIX,
            )
        case refusals.SeveralRules(presets):
            return say(
                "Several games go by that name. Choose {presets} from the list as you type.",
                presets=say.either(presets),
            )
        case refusals.DamagedCode():
            return say("That rules code is damaged. Copy the whole of it again, from the lobby or from /farkle rules.")
        case refusals.NewerCode():
            return say("That code has a house rule from a newer FAARKLE. Ask whoever hosts this one to upgrade it.")
        case refusals.NotAThrow(most):
            return say("Dice must be 1 to {most} faces, each from 1 to 6, such as 1 2 5 5 5.", most=most)
    return None
