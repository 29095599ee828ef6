"""A server's settings as a private message, which every admin command ends with."""

from collections.abc import Sequence

from discord import ChannelType

from bot.chat.buttons import Button
from bot.chat.components import BLUE, card, channel_menu
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.morning import EARLIEST_MINUTE
from bot.table.server import MAX_CHANNELS, MAX_SAVED_RULES, Server
from bot.words import catalogues, players, rules
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.markup import channel_link, clock_time, countdown, dotted, lines, moment
from cogs.admin import zones
from cogs.guidance.advice import allowed_channels

_PLAYABLE = [ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice, ChannelType.stage_voice]


class ChooseChannels(Button, frozen=True):
    ID = "f1:0:0:channels:"


def screen(reply: Reply, server: Server, night: str, news: str | None = None, warnings: Sequence[str] = ()) -> Screen:
    """Return the settings panel. `night` is the night's summary, and `news` says what has just changed."""
    say = reply.say
    allowed = allowed_channels(server, reply)
    switch = {True: say("on"), False: say("off")}
    changed = server.calendar.changed_on
    if server.since_time:
        since = say("Leaderboards count from: **{when}**", when=moment(server.since_time))
    else:
        since = say("Leaderboards count from: **the first game**")
    saved = say.listing(map(escape_markdown, server.saved)) or say("none")
    settings = lines(
        say("## ⚙️ Farkle on this server"),
        say(
            "Rules: **{rules}**",
            rules=dotted(rules.title(server.rules, say, server.default), rules.goal_phrase(server.rules, say)),
        ),
        say("Timer: **{timer}**", timer=say(players.TIMERS[server.timer])),
        say("All at once as the usual way: **{switch}**", switch=switch[server.all_at_once]),
        say("A thread per game: **{switch}**", switch=switch[server.threads]),
        say("Spoken FAARKLE: **{switch}**", switch=switch[server.spoken]),
        say("FAARKLE in voice channels: **{switch}**", switch=switch[server.voice]),
        say("Quiet mode: **{switch}**", switch=switch[server.quiet]),
        say("Language: **{language}**", language=catalogues.name(server.language or reply.chat_language)),
        say("Time zone: **{zone}**", zone=escape_markdown(zones.name(server.calendar.zone, say))),
        say("-# It applies from {when}.", when=countdown(changed.ends)) if changed and changed.ends > now() else None,
        morning_post(server, say),
        night,
        since,
        say("Saved rules ({used} of {most}): {names}", used=len(server.saved), most=MAX_SAVED_RULES, names=saved),
        say("Games start in: {channels}", channels=say.listing(map(channel_link, allowed)))
        if allowed
        else say("Games start in: **any channel**"),
    )
    kinds = [kind.value for kind in _PLAYABLE]
    channels = channel_menu(ChooseChannels(), say("Choose channels"), kinds, allowed, MAX_CHANNELS)
    advice = say("-# Change the rest with the options of `/farkle-admin settings`. Games under way keep their rules.")
    return Screen(
        [
            card(
                BLUE,
                f"✅ {news}" if news else None,
                settings,
                lines(*(f"⚠️ {warning}" for warning in warnings)),
                channels,
                advice,
            )
        ]
    )


def morning_post(server: Server, say: Language) -> str:
    """Return the text that says when and where the morning post comes, or that it is off."""
    if not server.morning:
        return say("Morning post: **off**")
    time = clock_time(max(server.morning_time, EARLIEST_MINUTE))
    return lines(
        say("Morning post: **{time}** in {channel}", time=time, channel=channel_link(server.morning)),
        say("-# It cannot come sooner, since yesterday's daily closes then.")
        if server.morning_time < EARLIEST_MINUTE
        else None,
    )
