"""An entrant's private board, and what it becomes after their last turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.components import GOLD, Style, button, card, row
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import Contest
from bot.game.state import Game
from bot.services.contests.dailies import DailyService
from bot.services.contests.seasons import Seasons
from bot.services.contests.service import ContestService
from bot.table.table import ContestRef, Playing, Table
from bot.words.dice import Emojis
from bot.words.language import Language
from bot.words.markup import countdown, dotted, lines
from cogs.farkle.coach.buttons import Train
from cogs.farkle.contest import buttons, words
from cogs.farkle.play import board
from cogs.farkle.result import milestones
from cogs.farkle.result.buttons import Review
from cogs.guidance import start_buttons


@dataclass
class PrivateScreens:
    contests: ContestService
    dailies: DailyService
    seasons: Seasons
    emojis: Emojis

    async def screen(self, table: Table, contest_ref: ContestRef, game: Game, say: Language) -> Screen:
        """Return an entrant's board while they are playing, and their result afterwards."""
        contest = await self.contests.get(contest_ref.id)
        place, entrants = await self.contests.rank(table, contest_ref.id)
        if isinstance(table.phase, Playing):
            heading = lines(
                dotted(
                    f"**{words.title(contest, say)}**",
                    say("turn {turn} of {turns}", turn=game.round, turns=game.rules.rounds),
                ),
                dotted(
                    say("Score **{score}**", score=game.mover.score),
                    say("place {place} of {all}", place=place, all=entrants),
                    say("closes {when}", when=countdown(contest.ends)),
                ),
            )
            return board.screen(table, table.phase, say, self.emojis, heading)
        if contest.status != "closed":
            standing = say("Your place so far: **{place}** of {all}", place=place, all=entrants)
        else:
            standing = say("Your place: **{place}** of {all}", place=place, all=entrants)
        par = await self.contests.par(contest.id) if contest.traits.has_par else None  # first: the rest counts on it
        progress = await self.seasons.progress(contest.id, table.host)
        unfinished = game.mover.turns < game.rules.rounds
        told = lines(
            f"### {words.title(contest, say)}",
            say("You scored **{score}**.", score=game.mover.score),
            say("You did not finish, so you keep what you had banked.") if unfinished else None,
            standing if game.thrown else None,
            words.season(contest, progress, say),
            *(() if par is None else await self._daily(contest, table, game, par, say)),
        )
        choices = row(
            button(say("Share"), buttons.Share(table.id), Style.PRIMARY)
            if contest.traits.has_par and game.thrown
            else None,
            button(say("Review"), Review(table.id)),
            button(say("All places"), buttons.ShowPlaces(contest.id)),
        )
        what_next = row(button(say("Train"), Train()), start_buttons.new_game(say))
        return Screen(
            [
                card(GOLD, told, choices, what_next if contest.traits.has_par else None),
            ]
        )

    async def _daily(self, contest: Contest, table: Table, game: Game, par: int, say: Language) -> Sequence[str | None]:
        """Return the extra lines of a daily's result: par, streak, milestones and when the next day starts."""
        played = await self.dailies.scores(contest.venue.guild, table.host)
        today = next((each for each in played if each.day == contest.day.number), None)
        earlier = [each for each in played if each.day < contest.day.number]
        streak = today.streak if today else 0
        return [
            words.against_par(game.mover.score, par, say),
            say.plural("🔥 Streak: **{count} day**", "🔥 Streak: **{count} days**", streak) if streak else None,
            milestones.of_daily(today, earlier, say) if today else None,
            milestones.ended_streak(today, earlier, say) if today else None,
            say("-# The day ends {when}, and then there are new dice.", when=countdown(contest.closes))
            if now() < contest.closes
            else say("A new day's dice are ready."),
        ]
