"""What /farkle train, Try again and their buttons do. They read a person's own finished games."""

from dataclasses import dataclass
from functools import partial

from bot.chat.components import BLUE, Style, button, card, row
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.services.analysis.analyst import Analyst
from bot.services.servers import Servers
from bot.services.tables.sessions import Sessions
from bot.store import progress, training
from bot.store.database import Database
from bot.strategy import puzzles, schedule
from bot.strategy.habits import Habit
from bot.strategy.puzzles import Lesson
from bot.table.table import Finished
from bot.words.dice import Emojis
from bot.words.markup import countdown, lines
from cogs.farkle.coach import buttons, habits, screens
from cogs.farkle.rules.lookup import RulesLookup
from cogs.guidance.advice import Advice
from cogs.guidance.refusals import NotYourMistake

RECENT_GAMES = 20


@dataclass
class CoachCommands:
    database: Database
    sessions: Sessions
    servers: Servers
    analyst: Analyst
    lookup: RulesLookup
    advice: Advice
    emojis: Emojis

    def add_routes(self, router: Router) -> None:
        router.add(buttons.Train, lambda reply, _: self.train(reply))
        router.add(buttons.TryAgain, self._try_again)
        router.add(buttons.NextPuzzle, self._next)
        router.add(buttons.Answer, self._answer)
        router.add(buttons.WhenToBank, self._when_to_bank)

    async def train(self, reply: Reply) -> None:
        await reply.private(await self._puzzle(reply, buttons.NextPuzzle(buttons.RECENT, 0, 0)))

    async def _try_again(self, reply: Reply, pressed: buttons.TryAgain) -> None:
        await reply.private(await self._puzzle(reply, buttons.NextPuzzle(pressed.table, 0, 0)))

    async def _next(self, reply: Reply, pressed: buttons.NextPuzzle) -> None:
        await reply.edit(await self._puzzle(reply, pressed))

    async def _puzzle(self, reply: Reply, at: buttons.NextPuzzle) -> Screen:
        """Return the screen of the puzzle that `at` points to, or the closing screen if none is left."""
        say = reply.say
        grouped = await self._lessons(reply, at.course)
        course = puzzles.distinct_lessons(grouped)
        known = await training.schedules(self.database, reply.guild, reply.user)
        if at.course == buttons.RECENT:
            left = schedule.due(course, known, now())
            count = min(at.number + len(left), schedule.PUZZLES_PER_SESSION)
        else:
            left = [*course[1:], *course[:1]][at.number :]  # Review has just shown the answer to the first
            count = len(course)
        if at.number >= count:
            next_due = min([each.due for each in known.values() if each.due > now()], default=0)
            return await self._nothing_left(reply, at, len(left), next_due)
        lesson = left[0]
        opens_on_the_habit = at.course == buttons.RECENT and not at.number and lesson.habit == next(iter(grouped))
        intro = habits.in_recent_games(grouped[lesson.habit], say) if opens_on_the_habit else None
        puzzle = await self.analyst.puzzle(lesson, reply.user)
        return screens.question(puzzle, lesson, at, count, intro, say, self.emojis)

    async def _nothing_left(self, reply: Reply, at: buttons.NextPuzzle, waiting: int, next_due: int) -> Screen:
        """Return the screen that ends a training session, with its score and what to do next."""
        say = reply.say
        how_it_went = say("### 🎯 {right} of {count} right", right=at.right, count=at.number) if at.number else None
        if waiting:
            next_step = say.plural("{count} more puzzle is waiting.", "{count} more puzzles are waiting.", waiting)
        elif at.course != buttons.RECENT:
            next_step = say("That was the last one. Now try it in a game!")
        elif next_due:
            next_step = say(
                "No puzzle is due. The next comes back {when}. Play a game meanwhile!", when=countdown(next_due)
            )
        else:
            next_step = say("I have no mistakes of yours to practise. Play a game, and then look here again.")
        offer = await self.advice.ways_to_play(lines(how_it_went, next_step), reply)
        again = button(say("Train"), buttons.NextPuzzle(buttons.RECENT, 0, 0), Style.PRIMARY) if waiting else None
        return Screen([card(BLUE, *offer["components"], row(again, screens.when_to_bank(at.course, say)))])

    async def _answer(self, reply: Reply, pressed: buttons.Answer) -> None:
        """Mark a puzzle's answer, store when the puzzle is next due, and show the explanation."""
        own = (lesson for group in (await self._lessons(reply, pressed.table)).values() for lesson in group)
        if not (lesson := next((each for each in own if each.mistake.step == pressed.step), None)):
            raise NotYourMistake
        puzzle = await self.analyst.puzzle(lesson, reply.user)
        if not (chosen := puzzle.find(pressed.move)):
            raise NotYourMistake
        before = schedule.for_lesson(lesson, await training.schedules(self.database, reply.guild, reply.user))
        calendar = (await self.servers.get_or_default(reply.guild)).calendar
        after = schedule.after_answer(
            before, now(), partial(calendar.midnight_in, now()), right=puzzle.is_right(chosen)
        )
        await self.database.write(training.save(reply.user, lesson.game_id, pressed.step, after))
        await reply.edit(screens.answer(puzzle, chosen, pressed, reply.say, self.emojis))

    async def _lessons(self, reply: Reply, course: int) -> dict[Habit, list[Lesson]]:
        """Return the caller's mistakes by habit, from one finished game or, for RECENT, their recent and due games."""
        if course == buttons.RECENT:
            seats = await training.seats_due(self.database, reply.guild, reply.user, now(), RECENT_GAMES)
            recent = await progress.recent_games(self.database, reply.guild, reply.user, RECENT_GAMES)
            seats |= {game.game_id: game.seat for game in recent}
        else:
            table = await self.sessions.get(course)
            users = [player.user for player in table.players]
            if reply.user not in users or not isinstance(table.phase, Finished):
                raise NotYourMistake
            seats = {course: users.index(reply.user)}
        return puzzles.lessons(await self.analyst.verdicts(sorted(seats), reply.user), seats)

    async def _when_to_bank(self, reply: Reply, pressed: buttons.WhenToBank) -> None:
        source = await self.sessions.get(pressed.table) if pressed.table else await self.lookup.find(reply, None)
        totals = await self.analyst.bank_from(source.rules, reply.user)
        await reply.private(screens.bank_table(source.rules, source.origin, totals, reply.say))
