"""The names and descriptions of a player's bad habits."""

from collections.abc import Sequence

from bot.strategy.habits import Habit
from bot.strategy.puzzles import Lesson
from bot.words.language import Language
from bot.words.markup import lines


def name(habit: Habit, say: Language) -> str:
    match habit:
        case "banks_early":
            return say("Banking too soon")
        case "rolls_long":
            return say("Rolling too long")
        case "keeps_many":
            return say("Too few dice left to roll")
        case "keeps_few":
            return say("Keeping too few dice")
        case "keeps_wrong":
            return say("Keeping the wrong dice")
        case "takeovers":
            return say("Misjudging when to take over")


def in_one_game(lessons: Sequence[Lesson], say: Language) -> str:
    """Return a heading that names these mistakes' habit, and a line on what it cost.

    The cost is the total of points in practice, and otherwise the worst drop in the chance of winning.
    """
    if lessons[0].practice:
        figure = say.plural(
            "It cost you most: {points} expected points, in {count} move.",
            "It cost you most: {points} expected points, over {count} moves.",
            len(lessons),
            points=round(sum(lesson.cost for lesson in lessons)),
        )
    else:
        figure = say.plural(
            "It cost you most: {count} move, which took {chance} off your chance of winning.",
            "It cost you most: {count} moves, the worst of which took {chance} off your chance of winning.",
            len(lessons),
            chance=say.percent(max(lesson.cost for lesson in lessons), 1),
        )
    return lines(f"### 🔍 {name(lessons[0].habit, say)}", figure)


def in_recent_games(lessons: Sequence[Lesson], say: Language) -> str:
    """Return a sentence that names these mistakes' habit as the costliest of recent games."""
    habit = name(lessons[0].habit, say)
    return say.plural(
        "**{habit}** has cost you most lately, in {count} move.",
        "**{habit}** has cost you most lately, in {count} moves.",
        len(lessons),
        habit=habit,
    )
