"""What is yelled at a farkle. Each pool holds ten, so a taunt cannot return within ten farkles."""

from bot.table.table import Record

LOUDER_AT = (500, 1000, 2500)  # points lost

FULL_HAND = (
    "{name} threw every die there is and hit nothing.",
    "A full hand of dice, and not one volunteer.",
    "{name} has finished already. Very efficient.",
    "That took talent, {name}. Most people score by accident.",
    "The dice held a meeting and voted no.",
    "All those dice, and {name} found the only way out.",
    "{name}, you are meant to aim for the 1s and 5s.",
    "Have you tried turning the dice off and on again?",
    "Every die had one job, {name}.",
    "Frame that throw, {name}. They are quite rare.",
)
ONE_DIE = (
    "{name} trusted one die with {lost} points.",
    "One die. Six sides. Four of them said no.",
    "That die was not ready for so much responsibility.",
    "{name} believed in the little guy. The little guy ran.",
    "Never send one die to do the work of six.",
    "It was a one in three shot, and {name} found the other two.",
    "The last die would like to apologise to {name}.",
    "So small a die. So large a hole.",
    "{name} asked for one tiny favour. Declined.",
    "The lone die rides off with {lost} points.",
)
RUN = (
    "That is {run} in a row. {name} is building a brand.",
    "{name} again! Shall I just leave this sign up?",
    "Farkle number {run}. The next one comes with a free hat.",
    "Consistency is a virtue, {name}. Usually.",
    "{run} running. Has {name} upset a wizard?",
    "Welcome back, {name}. Your usual table?",
    "{name} is on a streak! Not the good kind.",
    "{run} straight. Scientists would like a word with {name}.",
    "The Bank button is starting to worry about you, {name}.",
    "I am running out of red, {name}.",
)
LAST_TURN = (
    "{name} goes out with a bang. Just the bang.",
    "One last chance, and {name} dropped it down a drain.",
    "And the grand finale is... a sad trombone.",
    "The comeback has been cancelled. Please keep your ticket.",
    "{name} saved the worst for last.",
    "They will not be making a film about this one, {name}.",
    "The crowd rose to its feet, and went home.",
    "It all came down to this. It should not have.",
    "{name} swung for the fence and hit the umpire.",
    "Roll the credits. Do not let {name} roll them.",
)
SMALL = (
    "{name} dropped {lost} down the back of the sofa.",
    "Only {lost}. Barely worth shouting about. I will anyway.",
    "{name} has made a small donation to nobody.",
    "Easy come, easy go. Mostly go.",
    "A bite-sized disaster for {name}.",
    "{name} tripped on the doormat.",
    "Those {lost} points have gone to live on a farm.",
    "Not much ventured, and even less gained.",
    "{name} is only warming up. Surely.",
    "Pocket change, {name}. But it was your pocket.",
)
MEDIUM = (
    "{name} had {lost} and a plan. Now just the plan.",
    '"One more roll," said {name}.',
    "The Bank button was right there, {name}.",
    "{lost} points just remembered they left the oven on.",
    "{name} got greedy, and the dice noticed.",
    "A moment of silence for {lost} points. That will do.",
    "Bold move, {name}. Wrong, but bold.",
    "{name} has released {lost} points back into the wild.",
    "Those were perfectly good points, {name}.",
    "And for the next trick, {name} makes {lost} vanish.",
)
LARGE = (
    "{lost} points! {name}, they had families!",
    "{name} flew too close to the sun. With dice.",
    "Timber! Down come {lost} points.",
    "Somebody fetch {name} a blanket and a warm drink.",
    "{name} built a palace, then sneezed.",
    "That one left a dent in the table.",
    "{lost} points, gone. Do not look at them, {name}. Walk away.",
    "Next door just asked what that noise was.",
    "{name} will be thinking about this at three in the morning.",
    "Breaking news: {name} mislays {lost} points.",
)
HUGE = (
    "{lost} POINTS! THEY HEARD THAT ONE IN SPACE!",
    "CALL THE HISTORIANS! {name} JUST LOST {lost}!",
    "THE DINOSAURS HAD A BETTER DAY THAN {name}!",
    "{lost}! THE CRATER IS STILL SMOKING!",
    "SONGS WILL BE SUNG OF THIS, {name}! SAD ONES!",
    "LOWER THE FLAGS! {lost} POINTS ARE NO MORE!",
    "{name} HAD IT ALL! AND WANTED A BIT MORE!",
    "EVEN THE DICE GASPED!",
    "THE HALL OF SHAME IS BUILDING A NEW WING FOR {name}!",
    "MAYDAY! MAYDAY! {lost} POINTS OVERBOARD!",
)


def loudness(record: Record) -> int:
    """Rate a loss from 0 to 3."""
    return sum(record.turn.points >= threshold for threshold in LOUDER_AT)


def _pool(record: Record) -> tuple[str, ...]:
    turn, level = record.turn, loudness(record)
    if level == len(LOUDER_AT):
        return HUGE
    if record.last_turn:
        return LAST_TURN
    if len(turn.dice) >= 6 or not turn.points:
        return FULL_HAND
    if record.seat.run >= 3 or (record.seat.run == 2 and not level):
        return RUN
    return ONE_DIE if len(turn.dice) == 1 else (SMALL, MEDIUM, LARGE)[level]


def taunt(record: Record, name: str, seed: int) -> str:
    pool = _pool(record)
    line = pool[(seed + record.farkles) % len(pool)]
    return line.format(name=name, lost=f"{record.turn.points:,}", run=record.seat.run)


def spoken(record: Record) -> str:
    """Give the words for text-to-speech. They hold no name, so nobody can make the bot say their own."""
    level = loudness(record)
    return "FAARKLE!" + (f" {record.turn.points:,} points, gone!" if level else "") + " Oh no!" * (level - 1)
