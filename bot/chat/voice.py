"""Playing clips in voice channels, in the background. It never listens."""

import asyncio
import io
import logging
import time
from collections import defaultdict
from collections.abc import Coroutine
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from typing import Any

import discord
from discord.oggparse import OggStream
from discord.opus import OPUS_SILENCE
from discord.voice_state import ConnectionFlowState

FRAME_SECONDS = 0.02
FIRST_RETRY_SECONDS = 1.0  # between a failure and the next attempt
MAX_RETRY_SECONDS = 300.0

log = logging.getLogger(__name__)
# discord.py logs a traceback and then raises the same error, which is reported here in one line.
logging.getLogger("discord.voice_state").addFilter(lambda record: "Error connecting" not in record.getMessage())


def installed() -> bool:
    """Return whether the packages of the `voice` extra are installed."""
    return all(find_spec(name) for name in ("nacl", "davey"))


def has_people(channel: discord.VoiceChannel | discord.StageChannel) -> bool:
    """Return whether anyone but bots is in a voice channel."""
    # Voice states are complete where the member cache is not, so whoever is not known as a bot is a person.
    bots = {member.id for member in channel.members if member.bot}
    return bool(channel.voice_states.keys() - bots)


def may_speak(channel: discord.VoiceChannel) -> bool:
    """Return whether the bot has both Connect and Speak in a voice channel."""
    if not channel.guild.me:
        return False
    permissions = channel.permissions_for(channel.guild.me)
    return permissions.connect and permissions.speak


def is_full(channel: discord.VoiceChannel) -> bool:
    """Return whether a channel's user limit keeps the bot out. Discord would leave a request to join unanswered."""
    me = channel.guild.me
    if not channel.user_limit or me.id in channel.voice_states or channel.permissions_for(me).move_members:
        return False
    return len(channel.voice_states) >= channel.user_limit


def frames(clip: bytes) -> list[bytes]:
    """Return the audio packets of an Ogg Opus file, without its two header packets."""
    return list(OggStream(io.BytesIO(clip)).iter_packets())[2:]


@dataclass
class Call:
    """The bot's stay in one voice channel. Its owner keeps the server's connection reserved even after it ends."""

    guild: int
    channel: int
    owner: int
    pause: float
    retry_at: float = 0.0
    kicked: bool = False
    playing: bool = False
    connection: "Connection | None" = None
    over: asyncio.Event = field(default_factory=asyncio.Event)

    def fail(self, error: BaseException | None) -> None:
        """End the call after an error, log it, and double the delay before the next retry.

        An ended call is left alone.
        """
        if self.over.is_set():
            return
        log.warning("Voice failed in server %d: %r", self.guild, error or "the connection was closed")
        self.retry_at = time.monotonic() + self.pause
        self.pause = min(2 * self.pause, MAX_RETRY_SECONDS)
        self.over.set()

    def kick(self) -> None:
        """End the call because someone removed the bot, so that the same owner does not rejoin."""
        log.info("Removed from voice in server %d", self.guild)
        self.kicked = True
        self.over.set()


class Connection(discord.VoiceClient):
    """A voice client that reports to a Call. All use of discord.py's undocumented voice internals is here."""

    def __init__(self, call: Call, client: discord.Client, channel: discord.abc.Connectable) -> None:
        super().__init__(client, channel)
        self._call = call
        call.connection = self

    @property
    def encrypted(self) -> bool:
        """Whether a frame sent now is encrypted end to end. discord.py would send it either way."""
        return self.is_connected() and self._connection.can_encrypt

    async def connect(self, **options: Any) -> None:
        """Connect to the channel, and arrange for the call to fail when the connection closes."""
        await super().connect(**options)
        # The task that reads the socket ends with the connection, and alone knows why.
        if reader := self._connection._runner:
            reader.add_done_callback(lambda task: self._call.fail(None if task.cancelled() else task.exception()))

    async def disconnect(self, *, force: bool = False) -> None:
        """Disconnect, or do nothing if already disconnected."""
        # A second disconnect would wait for a response that never comes.
        if self._connection.state is not ConnectionFlowState.disconnected:
            await super().disconnect(force=force)

    async def on_voice_state_update(self, data: Any) -> None:
        """Pass the update to discord.py, first telling the call if the bot was removed from its channel."""
        # When the bot leaves or is dropped, it is no longer connected by the time that Discord says so.
        if data["channel_id"] is None and self.is_connected():
            self._call.kick()
        await super().on_voice_state_update(data)

    async def send(self, audio: list[bytes]) -> None:
        """Send from the loop, not discord.py's thread, so that encryption cannot lapse between check and frame."""
        await self.ws.speak(discord.SpeakingState.voice)
        start = time.monotonic()
        # Discord asks for five frames of silence at the end.
        for number, frame in enumerate(audio + [OPUS_SILENCE] * 5):
            await asyncio.sleep(start + number * FRAME_SECONDS - time.monotonic())
            if not self.encrypted:
                break
            self.send_audio_packet(frame, encode=False)
        if self.is_connected():
            await self.ws.speak(discord.SpeakingState.none)


class Voice:
    """Manages each server's one voice connection for one owner at a time. Only `close` waits, and nothing raises.

    Register `on_voice_state_update` as a listener. The time limits are in seconds.
    """

    def __init__(self, client: discord.Client, *, connect_within: float = 10.0, play_within: float = 4.0) -> None:
        self._client = client
        self._connect_within = connect_within
        self._play_within = play_within
        self._calls: dict[int, Call] = {}
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def join(self, guild: int, channel: int, owner: int) -> None:
        """Start connecting to a voice channel in the background.

        Call it again to move, or to retry after a failure. It does nothing if another owner has the server, the bot was
        kicked, a retry is not due, or the channel is empty, full or forbidden.
        """
        last = self._calls.get(guild)
        if last and (last.owner != owner or last.kicked or time.monotonic() < last.retry_at):
            return
        if last and last.channel == channel and not last.over.is_set():
            return
        place = self._channel(guild, channel)
        if self._closed or not place:
            return
        if not has_people(place) or not may_speak(place) or is_full(place):
            return
        self.leave(guild, owner)
        self._calls[guild] = call = Call(guild, channel, owner, pause=last.pause if last else FIRST_RETRY_SECONDS)
        self._start(self._stay(call, place))

    def play(self, guild: int, owner: int, clip: bytes) -> None:
        """Start playing an Ogg Opus clip (48 kHz, 20 ms frames) in this owner's call.

        The clip is dropped if there is no such call, or another clip is playing or waiting.
        """
        call = self._calls.get(guild)
        if call and call.owner == owner and not call.over.is_set() and not call.playing:
            call.playing = True
            self._start(self._play(call, clip))

    def leave(self, guild: int, owner: int) -> None:
        """End this owner's call, even in the middle of a clip, and free the server for other owners."""
        call = self._calls.get(guild)
        if call and call.owner == owner:
            call.over.set()
            del self._calls[guild]

    async def close(self) -> None:
        """Leave every channel, refuse further joins, and wait for the background tasks to end."""
        self._closed = True
        for call in list(self._calls.values()):
            self.leave(call.guild, call.owner)
        # The first round starts the disconnects, and later ones stop waiting for Discord's responses.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.3)

    async def on_voice_state_update(
        self, member: discord.Member, before: discord.VoiceState, after: discord.VoiceState
    ) -> None:
        """End the server's call if no people are left in the bot's channel."""
        call = self._calls.get(member.guild.id)
        if not call:
            return
        me = member.guild.me
        place = None
        if call.connection and call.connection.is_connected() and me.voice:
            place = me.voice.channel  # a moderator may have moved the bot
        place = place or self._channel(call.guild, call.channel)
        if place and has_people(place):
            return
        if member == me and before.channel and after.channel:
            call.kick()  # dragged to an empty channel
        else:
            self.leave(call.guild, call.owner)

    def _channel(self, guild: int, channel: int) -> discord.VoiceChannel | None:
        """Return the cached voice channel with this id, or None."""
        server = self._client.get_guild(guild)
        place = server.get_channel(channel) if server else None
        return place if isinstance(place, discord.VoiceChannel) else None

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _stay(self, call: Call, channel: discord.VoiceChannel) -> None:
        """Connect to the channel, wait until the call ends, and disconnect. Any error fails the call."""
        async with self._locks[call.guild]:  # the last call may still be hanging up
            if call.over.is_set():
                return
            try:
                # discord.py's own reconnecting never gives up, and logs a traceback for each try.
                await channel.connect(
                    cls=partial(Connection, call), timeout=self._connect_within, reconnect=False, self_deaf=True
                )
                await call.over.wait()
            except Exception as error:
                call.fail(error)
            finally:
                if call.connection:
                    await call.connection.disconnect(force=True)

    async def _play(self, call: Call, clip: bytes) -> None:
        """Wait for an encrypted connection and send the clip. A timeout or error is logged, not raised."""
        try:
            async with asyncio.timeout(self._play_within):
                while not (call.connection and call.connection.encrypted):
                    if call.over.is_set():
                        return
                    await asyncio.sleep(FRAME_SECONDS)  # discord.py announces no such moment
            await call.connection.send(frames(clip))
            if not call.over.is_set():
                call.pause = FIRST_RETRY_SECONDS
        except TimeoutError:
            log.warning("A clip was dropped in server %d: no encrypted connection in time", call.guild)
        except Exception as error:
            log.warning("A clip failed in server %d: %r", call.guild, error)
        finally:
            call.playing = False
