"""The buttons on a board."""

from bot.render import rules
from bot.table.sitting import Sitting, require_turn
from cogs.farkle.moves import move
from cogs.farkle.stage import Stage
from cogs.layout import Address
from cogs.reply import Reply


async def turn(stage: Stage, reply: Reply, address: Address) -> None:
    def decide(sitting: Sitting) -> None:
        require_turn(sitting.table, reply.user, address.step)
        match address.action:
            case "roll":
                sitting.roll()
            case "bank":
                sitting.bank(int(address.detail))
            case "take_over":
                sitting.take_over()
            case tap:
                sitting.tap(int(address.detail), keep=tap == "keep")

    await move(stage, reply, address, decide)


async def show(stage: Stage, reply: Reply, address: Address) -> None:
    table = await stage.bot.sessions.load(reply.channel, address.game)
    if table.message == reply.message:
        await stage.show(table, reply)
    else:
        await reply.private("The board is further down now. If you cannot find it, use /farkle board.")


async def teach(stage: Stage, reply: Reply, address: Address) -> None:
    await reply.private(rules.lesson((await stage.bot.sessions.load(reply.channel, address.game)).rules))


CLICKS = dict.fromkeys(("roll", "bank", "take_over", "keep", "release"), turn) | {"show": show, "rules": teach}
