"""Finished games as files: the history, its exports, and score sheets."""

from contextlib import suppress

from discord import app_commands

from bot.game import audit, dice
from bot.game.events import Event
from bot.game.refusal import Refusal
from bot.game.replay import replay
from bot.render import league as words
from bot.store import boards, games
from bot.store.database import StoreError
from bot.table.table import Table
from cogs import lookup
from cogs.layout import BLUE, Address, Screen, button, card, menu, row
from cogs.reply import Interaction, Reply

PAGE = 10
_NOT_FOUND = "I have no finished game of yours like that here. Choose one from the list, or see /farkle history."


async def _history(reply: Reply, page: int) -> Screen:
    found = await boards.history(reply.bot.database, reply.guild, reply.user, PAGE + 1, page * PAGE)
    shown = found[:PAGE]
    choices = {str(result.game_id): words.game_label(result) for result in shown}
    turning = row(
        button("Newer", Address("history", step=max(page - 1, 0), detail="newer"), enabled=page > 0),
        button("Older", Address("history", step=page + 1, detail="older"), enabled=len(found) > PAGE),
    )
    exports = menu(Address("export"), "Export a game as JSON", choices) if shown else None
    return Screen([card(BLUE, words.history(shown), exports, turning if page or len(found) > PAGE else None)])


async def history(reply: Reply) -> None:
    await reply.private(await _history(reply, 0))


async def turn_page(reply: Reply, address: Address) -> None:
    await reply.edit(await _history(reply, address.step))


async def _finished(reply: Reply, text: str) -> tuple[Table, list[Event]]:
    """Find one of the caller's own finished games in this server, by id or as "last"."""
    database, text = reply.bot.database, text.strip().strip("\"'").casefold()
    if text == "last" and (latest := await boards.history(database, reply.guild, reply.user, 1)):
        text = str(latest[0].game_id)
    table = await games.by_id(database, int(text)) if text.isdecimal() and int(text) < 2**63 else None
    if not (table and table.game and table.over and table.guild == reply.guild and reply.user in table.users):
        raise Refusal(_NOT_FOUND)
    return table, await games.events(database, table.id)


async def export(reply: Reply, address: Address) -> None:
    table, log = await _finished(reply, reply.choice)
    names, scores = [player.name for player in table.players], [seat.score for seat in replay(log).seats]
    commitment = dice.commitment(bytes.fromhex(table.secret))
    data = audit.write(audit.Export("faarkle-1", commitment, table.secret, table.salt, names, scores, log))
    name = f"faarkle-{table.id}.json"
    await reply.private(Screen(text=f"Check it with `faarkle verify {name}`.", files={name: data}))


async def sheet(reply: Reply, paper: str, rules: str | None, game: str | None) -> None:
    if game is not None and rules is not None:
        raise Refusal("A finished game has its own rules. Give either game or rules, not both.")
    finished = None if game is None else await _finished(reply, game)
    chosen = await lookup.rules(reply, rules)

    def draw() -> bytes:
        from bot.render import sheet  # reportlab is large, and most bots never need it

        if finished:
            return sheet.filled([player.name for player in finished[0].players], finished[1], paper)
        return sheet.blank(chosen, paper)

    pdf = await reply.bot.chores.compute(draw, user=reply.user)
    await reply.private(Screen(text="🖨️ Here is your score sheet.", files={"faarkle-sheet.pdf": pdf}))


async def own_games(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = []
    with suppress(StoreError):
        found = await boards.history(interaction.client.database, interaction.guild_id or 0, interaction.user.id, 25)
    choices = (app_commands.Choice(name=words.game_label(result), value=str(result.game_id)) for result in found)
    return [choice for choice in choices if typed.strip().casefold() in f"{choice.name} last".casefold()]


CLICKS = {"history": turn_page, "export": export}
