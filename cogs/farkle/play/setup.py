"""A board's buttons, and yelling in voice channels."""

from bot.chat import voice
from cogs.farkle.play.handlers import BoardButtons
from cogs.farkle.play.hint import HintButton
from cogs.farkle.play.voice import VoiceYells
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    BoardButtons(parts.actions, parts.throw, parts.emojis).add_routes(parts.router)
    HintButton(parts.actions, parts.analyst).add_routes(parts.router)
    if voice.installed():
        parts.cogs.append(VoiceYells(parts.client, voice.Voice(parts.client), parts.servers, parts.announcements))
