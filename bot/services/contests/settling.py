"""What must be done between an entrant's last move and showing them how they did."""

from bot.contest.kinds import traits
from bot.services.contests.dailies import DailyService
from bot.services.contests.service import ContestService
from bot.table.table import ContestRef


async def settle_entry(contests: ContestService, dailies: DailyService, contest: ContestRef) -> None:
    if traits(contest.kind).has_par:
        await dailies.par(contest.id)
    if traits(contest.kind).has_card:
        await contests.close_if_idle(contest.id)
