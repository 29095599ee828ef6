"""/farkle privacy: what is stored, a copy of it, and its deletion."""

import gzip

import msgspec
from discord import ButtonStyle

from bot.store import people
from cogs.farkle.stage import Stage
from cogs.layout import BLUE, GREY, RED, Address, Screen, button, card, row
from cogs.reply import Reply

NOTICE = """## 🔒 Your data
**Stored:** your Discord id and display name, the server and channel of each game that you sat in, its throws and \
moves, and the results and ratings that come of them. I cannot read messages.
**Seen by:** players in the same server, and whoever hosts this bot. Nothing is sold or shared.
**Kept:** until you delete it, or 30 days after I am removed from a server.
**A problem?** Tell {owner}, who runs this bot, or your server's admins."""
WARNING = """### Delete everything about you?
Your id and name are removed from every game in every server, with your wins, records and ratings. \
You leave any game that you are in. Other players keep their results. Messages already in Discord stay. \
**This cannot be undone.**"""


async def privacy(reply: Reply) -> None:
    application = reply.bot.application
    owner = application and (application.team.owner_id if application.team else application.owner.id)
    choices = row(
        button("Export my data", Address("export_me")),
        button("Delete my data", Address("delete_me"), ButtonStyle.danger),
    )
    await reply.private(Screen([card(BLUE, NOTICE.format(owner=f"<@{owner}>" if owner else "the person"), choices)]))


async def export(stage: Stage, reply: Reply, address: Address) -> None:
    found = await people.export(reply.bot.database, reply.user)

    def pack() -> dict[str, bytes]:
        data = msgspec.json.format(msgspec.json.encode(found))
        fits = len(data) <= reply.interaction.filesize_limit
        return {"faarkle-data.json": data} if fits else {"faarkle-data.json.gz": gzip.compress(data)}

    files = await reply.bot.chores.compute(pack, user=reply.user)
    await reply.private(
        Screen(text="Here is what I hold about you. `/farkle history` exports each game's throws.", files=files)
    )


async def ask(stage: Stage, reply: Reply, address: Address) -> None:
    choices = row(
        button("Yes, delete everything", Address("forget_me"), ButtonStyle.danger),
        button("Keep my data", Address("keep_me")),
    )
    await reply.edit(Screen([card(RED, WARNING, choices)]))


async def keep(stage: Stage, reply: Reply, address: Address) -> None:
    await reply.edit(Screen([card(GREY, "Nothing was deleted.")]))


async def forget(stage: Stage, reply: Reply, address: Address) -> None:
    for table in await stage.bot.sessions.forget(reply.user):
        stage.bot.chores.start(stage.show(table, None))
    await reply.edit(Screen([card(GREY, "Done. Your id and name are deleted. Playing again starts afresh.")]))


CLICKS = {"export_me": export, "delete_me": ask, "keep_me": keep, "forget_me": forget}
