"""Taking someone off a server's leaderboards, and putting them back."""

from contextlib import suppress

from discord.app_commands import Choice

from bot.chat.commands import MAX_CHOICES
from bot.chat.reply import Reply
from bot.services.contests.seasons import Seasons
from bot.store import hidden, names
from bot.store.database import Database, StoreError
from bot.words.escaping import escape_markdown, label
from bot.words.language import mark
from bot.words.markup import mention
from bot.words.players import board_names
from cogs.guidance import refusals


class HideCommands:
    """Handles /farkle-admin hide and unhide.

    People are chosen by their stored names, since Discord's own picker cannot offer those who have left.
    """

    def __init__(self, database: Database, seasons: Seasons) -> None:
        self._database = database
        self._seasons = seasons

    async def hide(self, reply: Reply, typed: str) -> None:
        """Take the typed person off this server's leaderboards and podiums, and confirm privately.

        Raise WordedRefusal if they are hidden already or the text does not match one player.
        """
        say = reply.say
        people = await self._listed_people(reply.guild)
        if not (user := _find_user(people, typed)):
            if _find_user(await self._hidden_people(reply.guild), typed):
                raise refusals.WordedRefusal(mark("They are hidden already. `/farkle-admin unhide` puts them back."))
            raise refusals.WordedRefusal(
                mark("That is not one person who has played here. Choose from the list as you type.")
            )
        await self._seasons.set_hidden(reply.guild, user, hide=True)
        news = say(
            "**{name}** is off the leaderboards and podiums. `/farkle-admin unhide` puts them back.",
            name=escape_markdown(_name(reply, people, user)),
        )
        await reply.private(news)

    async def unhide(self, reply: Reply, typed: str) -> None:
        """Put the typed person back on this server's leaderboards, and confirm privately.

        Raise WordedRefusal if the text does not match one hidden person.
        """
        say = reply.say
        people = await self._hidden_people(reply.guild)
        if not people:
            raise refusals.WordedRefusal(mark("Nobody has been taken off this server's leaderboards."))
        if not (user := _find_user(people, typed)):
            raise refusals.WordedRefusal(
                mark("That is not one person who is off the boards. Choose from the list as you type.")
            )
        await self._seasons.set_hidden(reply.guild, user, hide=False)
        await reply.private(
            say(
                "**{name}** is no longer hidden from the leaderboards.",
                name=escape_markdown(_name(reply, people, user)),
            )
        )

    async def suggest(self, reply: Reply, typed: str, *, off: bool) -> list[Choice[str]]:
        """Return autocomplete choices of the hidden people if `off`, or else the listed ones.

        Only a manager gets any.
        """
        people: names.People = {}
        if reply.interaction.permissions.manage_guild:
            with suppress(StoreError):
                people = await (self._hidden_people if off else self._listed_people)(reply.guild)
        wanted = typed.strip().removeprefix("@").casefold()
        found = [user for user, called in people.items() if any(wanted in each.casefold() for each in called)]
        found = sorted(found, key=lambda user: people[user][0].casefold())[:MAX_CHOICES]
        shown = board_names({user: people[user] for user in found}, reply.say)
        return [Choice(name=label(shown[user]), value=str(user)) for user in found]

    async def _listed_people(self, guild: int) -> names.People:
        off = await hidden.users(self._database, guild)
        return {
            user: called for user, called in (await names.players(self._database, guild)).items() if user not in off
        }

    async def _hidden_people(self, guild: int) -> names.People:
        people = await names.players(self._database, guild)
        return {user: people.get(user, ("", "")) for user in await hidden.users(self._database, guild) if user > 0}


def _find_user(people: names.People, typed: str) -> int | None:
    """Return the id of the only person with this id, mention, name or username, or else None."""
    wanted = typed.strip().casefold()
    found = [
        user
        for user, (name, username) in people.items()
        if wanted in (str(user), mention(user), name.casefold(), username.casefold(), f"@{username}".casefold())
    ]
    return found[0] if wanted and len(found) == 1 else None


def _name(reply: Reply, people: names.People, user: int) -> str:
    """Return a person's display name, told apart from anyone who shares it."""
    namesakes = {other: called for other, called in people.items() if called[0] == people[user][0]}
    return board_names(namesakes, reply.say)[user]
