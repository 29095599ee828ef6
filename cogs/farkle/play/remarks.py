"""What the computer players say."""

from typing import NamedTuple

from bot.game.events import Character
from bot.table import highlights
from bot.table.table import Record
from bot.words.language import Language, mark

BIG_TURN_POINTS = 1000  # points in a turn


class Remarks(NamedTuple):
    big: tuple[str, ...]
    ahead: tuple[str, ...]
    bust: tuple[str, ...]
    disaster: tuple[str, ...]
    won: tuple[str, ...]


REMARKS: dict[Character, Remarks] = {
    "perfect": Remarks(
        big=(
            mark("An outlier. I shall accept it."),
            mark("I would call that luck, if I believed in it."),
            mark("Three standard deviations of joy."),
            mark("My fans are spinning slightly faster."),
            mark("That will need a wider column."),
        ),
        ahead=(
            mark("The gap is behaving as modelled."),
            mark("You may think of my score as a forecast."),
            mark("I am not gloating. This is a status report."),
            mark("Do keep trying. It improves my data."),
            mark("First place is simply where the sums lead."),
        ),
        bust=(
            mark("Correct move. Incorrect dice."),
            mark("That was in the forecast."),
            mark("I would do it again."),
            mark("A rounding error."),
            mark("Noted. The dice will be audited."),
            mark("Probability owes me nothing, and has paid in full."),
        ),
        disaster=(
            mark("I have decided not to have feelings about this."),
            mark("Please disregard the smoke."),
            mark("The decision was flawless. Look only at the decision."),
            mark("I am deleting that from my logs."),
            mark("Unlikely is not impossible. Evidently."),
        ),
        won=(
            mark("Do not feel bad. I had already played this game several billion times."),
            mark("Quod erat demonstrandum."),
            mark("Thank you for taking part in my proof."),
        ),
    ),
    "gambler": Remarks(
        big=(
            mark("Jackpot, baby!"),
            mark("Somebody ring a bell!"),
            mark("And they told me to stop three rolls ago!"),
            mark("I am going to need bigger pockets."),
            mark("That is why I never wash these socks."),
        ),
        ahead=(
            mark("Nice view from up here!"),
            mark("Catch me if you can!"),
            mark("Leading is easy. Just never think."),
            mark("Should I play it safe now? Ha!"),
            mark("Order me a bigger trophy."),
        ),
        bust=(
            mark("Worth it!"),
            mark("I am due a big one now."),
            mark("Who touched my lucky dice?"),
            mark("That one was practice."),
            mark("Double or nothing? No? Fine."),
            mark("This table is tilted, I tell you."),
        ),
        disaster=(
            mark("And I would do it all again!"),
            mark("Easy come, spectacular go."),
            mark("Does anyone have bus fare?"),
            mark("What a ride, though!"),
            mark("I had already spent those."),
        ),
        won=(
            mark("Never in doubt! Well, often in doubt."),
            mark("Skill? Never heard of it!"),
            mark("Lemonade for everyone!"),
        ),
    ),
    "timid": Remarks(
        big=(
            mark("Goodness. Are these all for me?"),
            mark("I did not mean to get so many!"),
            mark("I think I need to sit down."),
            mark("Should I give some back?"),
            mark("I shall be telling my diary about this."),
        ),
        ahead=(
            mark("Oh no. Everyone is looking at me."),
            mark("I do not like heights."),
            mark("Sorry for being in front."),
            mark("Would someone else like a go at leading?"),
            mark("This cannot possibly last."),
        ),
        bust=(
            mark("I knew this would happen."),
            mark("Sorry, everyone."),
            mark("I would like to go home now."),
            mark("Must it be so loud?"),
            mark("Eek."),
            mark("And I was being so careful."),
        ),
        disaster=(
            mark("I shall be under the table if anyone needs me."),
            mark("This is why I do not have adventures."),
            mark("I was brave once. Never again."),
            mark("Could I have a paper bag, please?"),
            mark("Oh, my poor nerves."),
        ),
        won=(
            mark("I won? Oh dear. Is that allowed?"),
            mark("Please, no speeches."),
            mark("I do hope that nobody minds."),
        ),
    ),
}


def _remarks_for(remarks: Remarks, record: Record) -> tuple[str, ...]:
    """Return the remarks that suit a turn: none unless it was a costly bust or a big turn, or took the lead."""
    turn = record.turn
    if turn.end == "farkled":
        return ((), remarks.bust, remarks.disaster, remarks.disaster)[highlights.loudness(record)]
    if turn.points >= BIG_TURN_POINTS:
        return remarks.big
    return remarks.ahead if 0 < record.lead < turn.points and record.seat.turns > 1 else ()


def on_turn(record: Record, seed: int, say: Language) -> str | None:
    """Return a computer's remark on its turn, chosen by `seed`, or None if it has nothing to say."""
    if not record.seat.computer or not (fitting := _remarks_for(REMARKS[record.seat.computer], record)):
        return None
    return _quoted(fitting[(seed + record.turn.seat * 3 + record.seat.turns) % len(fitting)], say)


def on_winning(character: Character, seed: int, say: Language) -> str:
    fitting = REMARKS[character].won
    return f"-# 🤖 {_quoted(fitting[seed % len(fitting)], say)}"


def _quoted(remark: str, say: Language) -> str:
    return say("“{remark}”", remark=say(remark))
