"""What is yelled at a farkle. A taunt may be rude, but all that it claims is true of that bust.

`_pool` chooses by what all of a pool's ten lines claim, and a line that claims more has a condition of its own.
None calls a move wrong, since the best move is not known here.
"""

from collections.abc import Callable

from bot.table import highlights
from bot.table.table import Record
from bot.words.language import Language, mark

Condition = Callable[[Record], bool]
CONDITIONS: dict[str, Condition] = {}


def _if(condition: Condition, line: str) -> str:
    """Record in CONDITIONS that a taunt may be used only when the condition holds, and return the taunt."""
    CONDITIONS[line] = condition
    return line


def _could_bank(record: Record) -> bool:
    return not record.forced and len(record.turn.throws) > 1


def _two_in_three(record: Record) -> bool:
    return round(record.chance, 2) == 0.67


def _began_with_six(record: Record) -> bool:
    return len(record.turn.throws[0].dice) == 6


def _was_rare(record: Record) -> bool:
    return 0 < record.chance < 0.1


def _worst(record: Record) -> bool:
    return record.worst


def _was_behind(record: Record) -> bool:
    return record.lead < 0


def _could_have_won(record: Record) -> bool:
    return record.turn.points > -record.lead


FIRST_THROW = (
    mark("{name} threw every die in the box and hit nothing."),
    mark("A full hand of dice, and not one volunteer."),
    mark("{name} has finished already. Very efficient."),
    _if(_was_rare, mark("That took talent, {name}. Most people score by accident.")),
    mark("The dice held a meeting and voted no."),
    mark("All those dice, and {name} found the only way out."),
    mark("{name}, you are meant to aim for the 1s and 5s."),
    mark("Have you tried turning the dice off and on again?"),
    mark("Every die had one job, {name}."),
    _if(_was_rare, mark("Frame that throw, {name}. They are quite rare.")),
)
AFTER_HOT_DICE = (
    mark("Hot dice, meet cold water."),
    mark("{name} had a fresh hand of dice, and {lost} points riding on it."),
    mark("From hot to not in a single throw."),
    mark("The dice were so hot that they burned {lost} points."),
    mark("{name} earned all the dice back, and they bit."),
    mark("What could go wrong with a full hand? Ah. That."),
    mark("The encore brought the roof down, {name}."),
    mark("Every die scored. Then every die resigned."),
    mark("{name} took a victory lap and fell in the pond."),
    mark("Those dice were only hot because they were about to explode."),
)
FORCED = (
    mark("The rules made {name} do it."),
    mark("No bank, no choice, no points."),
    mark("{name} was pushed. I saw the whole thing."),
    mark("{lost} points, and nowhere to put them."),
    mark("The bank was shut, and then it rained."),
    mark("Not your fault, {name}. I am still going to shout."),
    mark("{name} had to roll. The dice did not have to be like that."),
    mark("A compulsory disaster for {name}."),
    mark("The only way was forward. Forward was a wall."),
    mark("{name} followed the rules. The rules say sorry."),
)
ONE_DIE = (
    mark("{name} trusted one die with {lost} points."),
    _if(_two_in_three, mark("One die. Six sides. Four of them said no.")),
    mark("That die was not ready for so much responsibility."),
    mark("{name} believed in the little guy. The little guy ran."),
    _if(_began_with_six, mark("Never send one die to do the work of six.")),
    _if(_two_in_three, mark("It was a one in three shot, and {name} found the other two.")),
    mark("The last die would like to apologise to {name}."),
    mark("So small a die. So large a hole."),
    mark("{name} asked for one tiny favour. Declined."),
    mark("The lone die rides off with {lost} points."),
)
RUN = (
    mark("That is {run} in a row. {name} is building a brand."),
    mark("{name} again! Shall I just leave this sign up?"),
    mark("{run} in a row. The next one comes with a free hat."),
    mark("Consistency is a virtue, {name}. Usually."),
    mark("{run} running. Has {name} upset a wizard?"),
    mark("Welcome back, {name}. Your usual table?"),
    mark("{name} is on a streak! Not the good kind."),
    mark("{run} straight. Scientists would like a word with {name}."),
    _if(_could_bank, mark("The Bank button is starting to worry about you, {name}.")),
    mark("I am running out of red, {name}."),
)
LAST_TURN = (
    mark("{name} goes out with a bang. Just the bang."),
    mark("One last chance, and {name} dropped it down a drain."),
    mark("And the grand finale is... a sad trombone."),
    _if(_was_behind, mark("The comeback has been cancelled. Please keep your ticket.")),
    _if(_worst, mark("{name} saved the worst for last.")),
    mark("They will not be making a film about this one, {name}."),
    mark("The crowd rose to its feet, and went home."),
    _if(_could_have_won, mark("It all came down to this. And down it came.")),
    _if(_could_bank, mark("{name} swung for the fence and hit the umpire.")),
    mark("Roll the credits. Do not let {name} roll them."),
)
TOO_MANY = (
    mark("{name} found the finish line, and kept on running."),
    mark("Lovely points, {name}. Wrong size."),
    mark("Too much of a good thing."),
    mark("{name} has parked in the garden, just past the garage."),
    mark("The dice were only trying to help."),
    mark("Exactly, {name}. The word was exactly."),
    mark("Any other day, that would have been a fine throw."),
    mark("{name} asked for a sip and got the whole bucket."),
    mark("That was your stop, {name}. Wave to it."),
    mark("We do not give change here, {name}."),
)
SMALL = (
    mark("{name} dropped {lost} down the back of the sofa."),
    mark("Only {lost}. Barely worth shouting about. I will anyway."),
    mark("{name} has made a small donation to nobody."),
    mark("Easy come, easy go. Mostly go."),
    mark("A bite-sized disaster for {name}."),
    mark("{name} tripped on the doormat."),
    mark("Those {lost} points have gone to live on a farm."),
    mark("Not much ventured, and even less gained."),
    mark("{name} is only warming up. Surely."),
    mark("Pocket change, {name}. But it was your pocket."),
)
MEDIUM = (
    mark("{name} had {lost} and a plan. Now just the plan."),
    _if(_could_bank, mark('"One more roll," said {name}.')),
    _if(_could_bank, mark("The Bank button was right there, {name}.")),
    mark("{lost} points just remembered they left the oven on."),
    mark("{name} asked for more, and the dice said less."),
    mark("A moment of silence for {lost} points. That will do."),
    mark("Fortune favours the bold, {name}. Just not today."),
    mark("{name} has released {lost} points back into the wild."),
    mark("Those were perfectly good points, {name}."),
    mark("And for the next trick, {name} makes {lost} vanish."),
)
LARGE = (
    mark("{lost} points! {name}, they had families!"),
    mark("{name} was flying so well. Then came the ground."),
    mark("Timber! Down come {lost} points."),
    mark("Somebody fetch {name} a blanket and a warm drink."),
    mark("{name} built a palace, then sneezed."),
    mark("That one left a dent in the table."),
    mark("{lost} points, gone. Do not look at them, {name}. Walk away."),
    mark("Next door just asked what that noise was."),
    mark("{name} will be thinking about this at three in the morning."),
    mark("Breaking news: {name} mislays {lost} points."),
)
HUGE = (
    mark("{lost} POINTS! THEY HEARD THAT ONE IN SPACE!"),
    mark("CALL THE HISTORIANS! {name} JUST LOST {lost}!"),
    mark("THE DINOSAURS HAD A BETTER DAY THAN {name}!"),
    mark("{lost}! THE CRATER IS STILL SMOKING!"),
    mark("SONGS WILL BE SUNG OF THIS, {name}! SAD ONES!"),
    mark("LOWER THE FLAGS! {lost} POINTS ARE NO MORE!"),
    _if(_could_bank, mark("{name} HAD IT ALL! AND WANTED A BIT MORE!")),
    mark("EVEN THE DICE GASPED!"),
    mark("THE HALL OF SHAME IS BUILDING A NEW WING FOR {name}!"),
    mark("MAYDAY! MAYDAY! {lost} POINTS OVERBOARD!"),
)
# For text-to-speech, by loudness. They hold no name, so nobody can make the bot say their own.
SPOKEN = (
    (mark("FAARKLE! Whoops-a-daisy."), mark("FAARKLE! Next, please."), mark("FAARKLE! Mind the step.")),
    (mark("FAARKLE! Down the drain."), mark("FAARKLE! That will sting."), mark("FAARKLE! Wave them goodbye.")),
    (mark("FAARKLE! Oh, the shame of it!"), mark("FAARKLE! Somebody call a doctor!"), mark("FAARKLE! Boom!")),
    (
        mark("FAARKLE! Sound the alarm! This is not a drill!"),
        mark("FAARKLE! Oh no! Oh no, no, no, no, no!"),
        mark("FAARKLE! Abandon ship! Save the dice first!"),
    ),
)


def _pool(record: Record) -> tuple[str, ...]:
    """Return the set of taunts that fits this kind of bust."""
    turn = record.turn
    level = highlights.loudness(record)
    if record.too_many:
        return TOO_MANY
    if record.beaten:
        return LAST_TURN
    if not turn.points:
        return FIRST_THROW
    if record.forced:
        return FORCED
    if len(turn.throws) > 1 and len(turn.throws[-2].kept) == len(turn.throws[-2].dice):
        return AFTER_HOT_DICE
    if level == highlights.LOUDEST:
        return HUGE
    if record.seat.run >= 3 or (record.seat.run == 2 and not level):
        return RUN
    return ONE_DIE if len(turn.dice) == 1 else (SMALL, MEDIUM, LARGE)[level]


def taunt(record: Record, name: str, seed: int, say: Language) -> str:
    """Return a taunt that is true of this bust. The same seed and record always give the same one."""
    pool = [line for line in _pool(record) if line not in CONDITIONS or CONDITIONS[line](record)]
    line = pool[(seed + record.farkles) % len(pool)]
    return say(line, name=name, lost=record.turn.points, run=record.seat.run)


def spoken(record: Record, say: Language) -> str:
    """Return the line for text-to-speech that fits this bust's loudness."""
    pool = SPOKEN[highlights.loudness(record)]
    return say(pool[record.farkles % len(pool)])
