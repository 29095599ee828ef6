"""The check's report when everything fails, each sample in a way of its own."""

from types import SimpleNamespace

import discord
import pytest

from bot.chat.call_log import CallLog
from bot.table.table import Player, Venue
from bot.words import catalogues
from bot.words.dice import KEYCAPS
from cogs.admin.check import report
from cogs.admin.check.probe import Fault, Findings
from cogs.admin.check.readback import FIELDS
from cogs.admin.check.samples import samples
from cogs.admin.voice import Readiness
from tests.support import messages


def worst(language):
    say = catalogues.language(language)
    kinds = list(samples(Venue(1, 2), Player(3, "Ann"), say, KEYCAPS))
    failed = {Fault("edit", 403, 200_000 + number): [kind] for number, kind in enumerate(kinds)}
    failed |= {Fault("delete", 403, 200_000 + number): [kind] for number, kind in enumerate(kinds)}
    calls = CallLog(0)
    calls.statuses.update(dict.fromkeys((200, 204, 400, 403, 404, 429, 500, 502, 503, 504), 100))
    found = Findings(
        failed | {Fault(field): kinds[:1] for field in FIELDS},
        failed,
        calls,
        ["view_channel", "send_messages_in_threads", "attach_files", "send_tts_messages"],
        has_emojis=False,
        voice=Readiness(installed=True, intent=True, channels=500, open=[2**63] * 500),
        warnings=["A warning that names five channels. " * 6] * 14,
        event_note="A note.",
    )
    channel = discord.TextChannel.__new__(discord.TextChannel)
    channel._type = 0
    interaction = SimpleNamespace(channel=channel, app_permissions=discord.Permissions.none())
    screen = report.screen(found, SimpleNamespace(say=say, interaction=interaction))
    return {"components": screen.cards, "flags": messages.V2}


@pytest.mark.parametrize("language", catalogues.CODES)
def test_it_fits_a_message_and_says_where_the_rest_is(language):
    messages.check_limits(shown := worst(language))
    assert "`/farkle-admin settings`" in messages.text(shown)


def test_its_block_is_the_same_in_every_language():
    assert len({messages.text(worst(language)).split("```")[1] for language in catalogues.CODES}) == 1
