"""The floor: a bot that makes the same calls with boards of the same size, but has no rules and no storage."""

import asyncio
import os
import random
from io import BytesIO

import discord
import yarl
from discord import ui

DIE = "<:die_1:1585992690187632819>"
SCORES = "🎲 **Farkle · round 7 · to 10,000**\n" + "`▰▰▰▱▱ 6,150` **player100000000000000000** 🎲\n" * 2
CHART = random.randbytes(15_000)
FARKLE_CHANCE = 0.12  # so that its games have as many turns and clicks as real ones
TURNS = 38


def button(label, action, game, **details):
    return ui.Button(label=label, custom_id=f"f1:{game}:{action}", **details)


def layout(*parts):
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*(ui.TextDisplay(p) if isinstance(p, str) else p for p in parts), accent_colour=1))
    view.stop()
    return view


def lobby(name, seats):
    row = ui.ActionRow(*(button(label, label, f"{name}:{TURNS}:0") for label in ("Join", "Leave", "Start", "Cancel")))
    return layout(f"`{seats}.` player", row, ui.Separator(), "The rules. " * 70)


def board(user, name, turns, step, count=0, held=False):
    game = f"{name}:{turns}:{step}"
    amount = random.choice((150, 300, 400, 600))
    dice = [button("✓" if held else "1", f"keep:{die}", game, emoji=DIE) for die in range(count)]
    rows = [ui.ActionRow(*dice[start : start + 3]) for start in range(0, count, 3)]
    bank = button(f"Bank {amount}", "Bank", game, disabled=not count)
    moves = ui.ActionRow(button("Roll 6", "Roll", game), bank, button("Rules", "Rules", game))
    status = f"## {' '.join([DIE] * count)}\n<@{user}> can keep three 5s + a 1 = **600**"
    return layout(
        SCORES, ui.Separator(), status, *rows, moves, "-# 8% to farkle with 5 dice · time runs out <t:1798200000:R>"
    )


class Floor(discord.AutoShardedClient):
    async def on_interaction(self, interaction):
        respond = interaction.response
        user = interaction.user.id
        if interaction.type is discord.InteractionType.application_command:
            await respond.send_message(view=lobby(f"{interaction.id:x}", 1))
            return
        _, name, turns, step, action, *_ = interaction.data["custom_id"].split(":")
        turns = int(turns)
        step = int(step) + 1
        if action == "Join":
            await respond.edit_message(view=lobby(name, 2))
        elif action == "keep" or (action == "Roll" and random.random() > FARKLE_CHANCE):
            await respond.edit_message(
                view=board(user, name, turns, step, random.choice((6, 6, 6, 5, 4, 3)), action == "keep")
            )
        else:
            await respond.edit_message(view=layout(f"💰 **player{user}** banked **600** · score 6,150\n{DIE * 3}"))
            if action == "Roll":
                await interaction.followup.send("FAARKLE!", tts=True)
            if turns:
                await interaction.followup.send(view=board(user, name, turns - 1, step), wait=True)
            else:
                chart = ui.MediaGallery(discord.MediaGalleryItem("attachment://race.png"))
                end = layout("The standings. " * 50, chart, ui.ActionRow(button("Rematch", "Rematch", name)))
                await interaction.followup.send(view=end, file=discord.File(BytesIO(CHART), "race.png"), wait=True)


async def main():
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    options = {"max_messages": None, "allowed_mentions": discord.AllowedMentions.none()}
    async with Floor(intents=discord.Intents(guilds=True), **options) as floor:
        await floor.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
