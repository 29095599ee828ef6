"""Which failures of an alarm's work are tried again."""

import pytest

from bot.alarms import AlarmClock, Alarms
from bot.chat.background import BackgroundTasks
from bot.store.database import Conflict, Duplicate, IntegrityError, StoreError


def failing_with(kind):
    async def work(key):
        raise kind("It failed.")

    background = BackgroundTasks(print)
    alarms = Alarms(AlarmClock(background, print, running=False), work)
    alarms.set(1, 2**40)
    return alarms


@pytest.mark.parametrize("kind", [StoreError, Conflict, Duplicate])
async def test_an_outage_or_a_lost_race_is_tried_again(kind):
    alarms = failing_with(kind)
    await alarms.ring(1)
    assert 1 in alarms


async def test_any_other_broken_constraint_is_reported_and_not_tried_again():
    alarms = failing_with(IntegrityError)
    with pytest.raises(IntegrityError):
        await alarms.ring(1)
    assert 1 not in alarms
