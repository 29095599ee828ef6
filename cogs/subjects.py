"""Building everything that has messages of its own, for the presenters to be given."""

from cogs.admin.onboarding import GreetingSubject
from cogs.farkle.contest.messages import ContestSubject
from cogs.farkle.contest.morning import MorningPosts
from cogs.farkle.contest.private import PrivateScreens
from cogs.farkle.contest.shouts import RaceShouts
from cogs.farkle.tables.pictures import BustPictures
from cogs.farkle.tables.screens import TableScreens
from cogs.farkle.tables.subject import TableSubject
from cogs.parts import Core, Subjects


def build(core: Core) -> Subjects:
    client = core.client
    database = core.database
    servers = core.servers
    languages = core.languages
    private = PrivateScreens(core.contests, core.dailies, core.seasons, core.emojis)
    pictures = BustPictures(core.worker, languages, core.announcements)
    screens = TableScreens(database, core.analyst, core.seasons, private, pictures, core.emojis)
    shouts = RaceShouts(core.contests, core.worker, core.announcements, languages, core.emojis)
    paced = core.settings.timers
    return Subjects(
        TableSubject(database, core.sessions, servers, screens, languages),
        ContestSubject(client, database, core.servers, core.contests, shouts, languages, paced),
        MorningPosts(
            client, database, servers, core.contests, core.dailies, core.seasons, core.transport, languages, paced
        ),
        GreetingSubject(client, servers, core.transport, languages),
    )
