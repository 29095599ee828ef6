"""Announcements, and their listeners."""

from bot.chat.background import BackgroundTasks
from bot.services.announcements import Announcement


async def test_a_listener_that_fails_is_reported_and_stops_no_other():
    reported = []
    heard = []
    announcement = Announcement(BackgroundTasks(reported.append))
    announcement.listen(lambda number: 1 / number)
    announcement.listen(heard.append)
    announcement.announce(0)
    assert [type(error) for error in reported] == [ZeroDivisionError]
    assert heard == [0]
