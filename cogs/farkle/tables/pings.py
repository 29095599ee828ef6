"""The plain lines that call a table's players. Each is sent at most once."""

from collections.abc import Iterator

from bot.chat.time import now
from bot.delivery.desired import DesiredMessage, as_render
from bot.delivery.view import View
from bot.services.tables import keys
from bot.table import breaks, clock
from bot.table.table import Finished, OnBreak, Playing, Table
from bot.words.language import Language
from cogs.farkle.breaks import screen as on_break
from cogs.farkle.play import ping

RESUME_PING_SECONDS = 600  # for which a call back from a break is still worth sending


def desired(table: Table, view: View, say: Language) -> Iterator[DesiredMessage]:
    phase = table.phase
    venue = table.venue
    if clock.pings_in_plain_message(table):
        yield DesiredMessage(f"ping:{table.page}", venue, as_render(ping.turn, table, say), "once")
    if not view.message(keys.live(table, view)):
        return  # the rest link to it
    if isinstance(phase, Playing) and table.reminded:
        render = as_render(ping.reminder, table, say, keys.link(table, view))
        key = f"reminder:{table.page}:{table.arrivals}" if table.arrivals else f"reminder:{table.page}"
        yield DesiredMessage(key, venue, render, "once")
    if isinstance(phase, Finished) and table.options.timer == "day" and not table.solo:
        present = view.reply.user if view.reply else 0
        if users := ping.outcome_recipients(table, phase.game, present):
            render = as_render(ping.outcome, table, phase.game, users, say, keys.link(table, view))
            yield DesiredMessage("outcome", venue, render, "once")
    if (
        isinstance(phase, OnBreak)
        and now() - phase.called_at < RESUME_PING_SECONDS
        and breaks.unready_seats(phase, now())
    ):
        render = as_render(on_break.resume_ping, table, phase, now(), say, keys.link(table, view))
        yield DesiredMessage(f"call:{phase.called_at}", venue, render, "once")
