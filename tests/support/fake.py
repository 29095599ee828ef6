"""A loopback fake of Discord's REST API and gateway, with delays and faults to inject.

It refuses what Discord refuses, and a press reaches it only after a seeded lag, as one from a phone does.
"""

import asyncio
import itertools
import json
import random
import re
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import formatdate

import msgspec
from aiohttp import WSMsgType, web

from tests.support import load, messages
from tests.support.messages import EPHEMERAL, V2

APPLICATION = "4000"
TOKEN = "the.fake-bot.token"
EVERYTHING = str((1 << 50) - 1 - 8)  # all permissions but Administrator
EXTERNAL_APPS = 1 << 50
CREATE_EVENTS = 1 << 44
VIEW = 1 << 10
SEND = 1 << 11
SPEAK = 1 << 12
ATTACH = 1 << 15
READ_HISTORY = 1 << 16
MEMBER = VIEW | SEND | ATTACH | EXTERNAL_APPS
MANAGER = MEMBER | 1 << 5
STAMP = "2026-01-01T00:00:00+00:00"
DISCORD_EPOCH = 1_420_070_400  # in Unix seconds
FIRST_ANSWER = 3  # seconds
TOKEN_LIFE = 15 * 60
TOKEN_WINDOW = 2
LATE = 4
CALLBACKS = {2: {4, 5, 9}, 3: {4, 5, 6, 7, 9}, 4: {8}, 5: {4, 5, 6, 7}}  # by the type of the interaction
LAG = 0.02  # seconds, on average, between a message changing and the arrival of a press that was made on seeing that


def user(number):
    return {"id": str(number), "username": f"player{number}", "discriminator": "0", "avatar": None}


def answer(body, status=200, **headers):
    # discord.py reads a body as JSON only if its type has no charset.
    return web.Response(
        body=msgspec.json.encode(body), status=status, headers={"Content-Type": "application/json"} | headers
    )


def refusal(status, code, retry_after=0.05, *, everywhere=False):
    body = {"code": code, "message": "refused", "retry_after": retry_after, "global": everywhere}
    return answer(body, status, Via="1.1 fake")


class RefusedError(Exception):
    """Ends a call with this HTTP status and Discord error code."""


def _require_valid(check, payload):
    try:
        check(payload)
    except AssertionError:
        raise RefusedError(400, 50035) from None


def _check_event(event):
    starts, ends = (datetime.fromisoformat(event[f"scheduled_{edge}_time"]).timestamp() for edge in ("start", "end"))
    assert time.time() < starts < ends
    assert (event["entity_type"], event["privacy_level"], event.get("channel_id")) == (3, 2, None)
    assert 1 <= len(event["name"]) <= 100
    assert 1 <= len(event["entity_metadata"]["location"]) <= 100
    assert len(event["description"]) <= 1000


def _made_at(snowflake):
    return (int(snowflake) >> 22) / 1000 + DISCORD_EPOCH


def _launches(commands):
    """docs:change-log, 2024-08-26: an Activity's Launch command cannot be removed by a bulk sync."""
    return [each for each in commands if each.get("type") == 4]


@dataclass
class Channel:
    id: int
    guild: int
    permissions: str = EVERYTHING
    has_bot: bool = True
    installer: int = 0  # the person who added the commands to their account, where the server or chat has not
    member_permissions: int = MEMBER
    overrides: dict = field(default_factory=dict)  # the permissions of people who have others
    hidden: bool = False  # from the bot
    kind: int = 0
    archived: bool = False  # as a thread may be
    locked: bool = False
    private: dict = field(default_factory=dict)  # the messages that only one person sees
    messages: dict = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def find(self, message):
        return self.messages.get(message) or self.private.get(message)

    def lets_bot(self, permissions):
        return int(self.permissions) & permissions == permissions

    def allowed(self, who):
        return self.overrides.get(who, self.member_permissions)

    def forces_private(self, who, body):
        """docs:resources/application: in a server without the app, it is held to a person's permissions.

        userdoccers, resources/message: a reply that they could not send is made private. Whether a click is judged by
        the clicker or the installer is unverified. This takes the clicker, with whom it can change in mid-game.
        """
        needed = SEND | EXTERNAL_APPS | (ATTACH if body.get("attachments") else 0)
        return bool(self.guild and self.installer) and self.allowed(who) & needed != needed

    def for_gateway(self):
        """discord-api-docs #8454, and the change log of 2026-08-12: a channel that the bot cannot view still comes,
        with a stand-in name, a flag, and one overwrite that denies everyone View Channel."""
        data = {"id": str(self.id), "type": self.kind, "name": "games", "position": 0, "permission_overwrites": []}
        if not self.hidden:
            return data
        denied = {"id": str(self.guild), "type": 0, "allow": "0", "deny": str(VIEW)}
        return data | {"name": "___hidden___", "flags": 1 << 17, "topic": None, "permission_overwrites": [denied]}


@dataclass
class Interaction:
    channel: Channel
    original: dict | None
    who: int = 0
    sent: float = field(default_factory=time.perf_counter)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    whispers: list = field(default_factory=list)
    timed: bool = True
    follow_ups: int = 0
    kind: int = 2
    thinking: bool = False  # whether its original is still the placeholder that a deferral left
    posted: set = field(default_factory=set)  # the ids of the messages that its token has made
    dropped: bool = False  # whether Discord refused the press, so that the bot never heard of it
    revision: int | None = None  # that the pressed message carried


class FakeDiscord:
    """`fault(method, path)` may return (status, code), "reset", or one of these, for a call that is carried out:

    "lost", whose answer never arrives; "502", which is answered with that; "late", which is answered LATE seconds on.
    """

    def __init__(self, lag=LAG, seed=0):
        self.lag = lag
        self.dropped = Counter()  # presses, by the reason
        self._random = random.Random(seed)
        self._picks = {}  # by message: what each person's menus have shown since its last edit
        self._viewers = {}  # by private message
        self.fault = self.delay = self.on_message = self.on_request = self.on_packet = lambda *_: None
        self.application = {"id": APPLICATION, "name": "FAARKLE", "description": "", "icon": None, "owner": user(1)}
        self.application |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": "", "flags": 0}
        self.limit = {"total": 1000, "remaining": 1000, "reset_after": 3_600_000, "max_concurrency": 1}
        self.channels = {}
        self.interactions = {}
        self.sockets = {}
        self.guilds = {}  # the servers that have the bot
        self.commands = defaultdict(list)
        self.emojis = []
        self.events = defaultdict(dict)  # each server's scheduled events, by id
        self.calls = Counter()
        self.latencies = []
        self.bytes = 0
        self.in_flight = 0
        self.limited = False  # whether each channel's rate limits hold too, which only play at a person's pace can meet
        self.calls_per_token = 5  # in TOKEN_WINDOW seconds
        self._recent = defaultdict(deque)
        self.shards = 1
        self.gateway_open = True
        self._nonces = {}
        self.terse = False  # whether a callback's answer leaves out what it may
        self.global_limits = []  # the seconds for which the next threads are held up
        self.threads = []  # what has been done with them
        self.headers = {}  # added to each answer
        self.ahead = 0  # seconds by which the date on each answer is ahead of this machine's
        self._ids = itertools.count(int((time.time() - DISCORD_EPOCH) * 1000) << 22)

    async def __aenter__(self):
        application = web.Application(client_max_size=20 << 20)
        application.add_routes([web.route("*", "/api/v10/{path:.*}", self._rest), web.get("/gateway/", self._gateway)])
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway = f"ws://{host}/gateway/"
        self.environment = {"DISCORD_API_URL": f"http://{host}/api/v10", "DISCORD_GATEWAY_URL": self.gateway}
        self.environment["DISCORD_TOKEN"] = TOKEN
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def listen_on(self, port):
        """Answer on a further port too."""
        await web.TCPSite(self._runner, "127.0.0.1", port).start()

    def forget_interactions(self):
        """Save memory. The latest stay, since a follow-up that found its token gone would be sent as the bot."""
        recent = time.perf_counter() - 3
        self.interactions = {token: each for token, each in self.interactions.items() if each.sent > recent}

    def channel(self, guild=1):
        """Make a channel in server number `guild`, which is on the shard `guild % count`."""
        channel = Channel(next(self._ids), guild << 22)
        self.channels[str(channel.id)] = channel
        return channel

    def chat(self, installer, guild=0):
        """Make a group DM, or a channel in a server without the bot, where one person has added the commands."""
        channel = self.channel(guild)
        channel.has_bot = False
        channel.installer = installer
        channel.permissions = str(1 << 14 | 1 << 15 | 1 << 17)
        return channel

    def commands_only(self, guild):
        """Make a channel in a server that added the commands without the `bot` scope (discord-api-docs #3085)."""
        channel = self.channel(guild)
        channel.has_bot = False
        return channel

    def hidden_channel(self, guild=1):
        channel = self.channel(guild)
        channel.hidden = True
        channel.permissions = "0"
        return channel

    async def add_bot_with(self, *channels, permissions=EVERYTHING, **details):
        """Put the bot in the server of these channels, where everyone has `permissions`, and tell it of them."""
        guild = channels[0].guild
        roles = [{"id": str(guild), "name": "@everyone", "permissions": str(permissions)}]
        members = [{"user": user(APPLICATION), "roles": [], "joined_at": STAMP, "flags": 0}]
        listed = [channel.for_gateway() for channel in channels]
        await self.add_bot(guild, channels=listed, roles=roles, members=members, **details)

    async def grant(self, guild, permissions):
        """Set everyone's permissions in a server that `add_bot_with` made, and tell the bot."""
        (role,) = self.guilds[guild]["roles"]
        role["permissions"] = str(permissions)
        await self.dispatch(guild, "GUILD_ROLE_UPDATE", {"guild_id": str(guild), "role": role})

    async def add_bot(self, guild, **details):
        """Put the bot in the server with this id. `details` add to its GUILD_CREATE."""
        self.guilds[guild] = {"id": str(guild), "name": "server", "member_count": 1} | details
        await self.dispatch(guild, "GUILD_CREATE", self.guilds[guild])

    async def dispatch(self, guild, event, data):
        """Send an event to a server's shard. With no shard to take it, it is lost, as it would be on Discord."""
        if socket := self.sockets.get((guild >> 22) % self.shards):
            await self._send(socket, event, data)

    async def _gateway(self, request):
        if not self.gateway_open:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        shard = None
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            self.on_packet(packet)
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 2:
                self.calls["identify"] += 1
                shard, self.shards = packet["d"]["shard"]
                self.intents = packet["d"]["intents"]
                guilds = [each for guild, each in self.guilds.items() if (guild >> 22) % self.shards == shard]
                ready = {
                    "user": user(APPLICATION),
                    "guilds": [{"id": each["id"], "unavailable": True} for each in guilds],
                    "session_id": str(shard),
                    "shard": [shard, self.shards],
                }
                self.sockets[shard] = socket
                await self._send(socket, "READY", ready | {"resume_gateway_url": self.gateway})
                for each in guilds:
                    await self._send(socket, "GUILD_CREATE", each | {"unavailable": False})
            elif packet["op"] == 6:
                self.calls["resume"] += 1
                self.sockets[shard := int(packet["d"]["session_id"])] = socket
                await self._send(socket, "RESUMED", {})
        if self.sockets.get(shard) is socket:
            del self.sockets[shard]
        return socket

    async def _send(self, socket, event, data):
        try:
            await socket.send_frame(msgspec.json.encode({"op": 0, "t": event, "s": 1, "d": data}), WSMsgType.TEXT)
        except ConnectionError:
            return  # the bot has just died

    async def interact(self, channel, who, kind, data, message=None):
        if channel.has_bot and channel.guild not in self.guilds:
            await self.add_bot(channel.guild)
        number = str(next(self._ids))
        self.interactions[number] = interaction = Interaction(channel, message, who, kind=kind)
        interaction.revision = message and messages.revision(message)
        member = {
            "user": user(who),
            "roles": [],
            "joined_at": STAMP,
            "flags": 0,
            "permissions": str(channel.allowed(who)),
        }
        body = {"id": number, "application_id": APPLICATION, "type": kind, "token": f"secret{number}", "version": 1}
        body |= {
            "guild_id": str(channel.guild),
            "channel": {"id": str(channel.id), "type": 0, "name": "games", "position": 0},
        }
        body |= {
            "member": member,
            "data": data,
            "app_permissions": channel.permissions,
            "attachment_size_limit": 10 << 20,
        }
        if channel.installer:
            body |= {"authorizing_integration_owners": {"1": str(channel.installer)}, "context": 0}
        elif not channel.has_bot:
            body |= {"authorizing_integration_owners": {"0": str(channel.guild)}, "context": 0}
        if not channel.guild:
            del body["guild_id"], body["member"]
            body |= {"user": user(who), "context": 2, "channel": {"id": str(channel.id), "type": 3, "name": "friends"}}
        await self.dispatch(channel.guild, "INTERACTION_CREATE", body | ({"message": message} if message else {}))
        return interaction

    async def slash(self, channel, who, name, **options):
        return await self._command(channel, who, "farkle", name, options)

    async def admin(self, channel, who, name, /, **options):
        channel.overrides[who] = MANAGER
        return await self._command(channel, who, "farkle-admin", name, options)

    async def _command(self, channel, who, group, name, options):
        """docs:interactions/receiving-and-responding: a channel option is an id, with a few details in `resolved`."""
        given = []
        channels = {}
        for key, value in options.items():
            if isinstance(value, Channel):
                given.append({"name": key, "type": 7, "value": str(value.id)})
                channels[str(value.id)] = {"id": str(value.id), "type": 0, "name": "games", "permissions": EVERYTHING}
            else:
                given.append({"name": key, "type": {int: 4, bool: 5}.get(type(value), 3), "value": value})
        data = {"id": "1", "name": group, "type": 1, "options": [{"name": name, "type": 1, "options": given}]}
        return await self.interact(channel, who, 2, data | {"resolved": {"channels": channels}})

    async def click(self, who, message, component, *values):
        """Press a button, or pick from a menu, as this person now sees it. Return once the press has arrived."""
        await self._lag()
        return await self._arrive(who, message, component, values)

    async def burst(self, who, message, *components):
        """Press several buttons so fast that all arrive before the bot can answer the first."""
        await self._lag()
        return [await self._arrive(who, message, component, ()) for component in components]

    async def _lag(self):
        """Wait for the message to reach a phone, and for the press to come back. It may change during either."""
        await asyncio.sleep(sum(self._random.uniform(0.25, 0.75) * self.lag for _way in ("there", "back")))

    async def _arrive(self, who, message, component, values):
        channel = self.channels[message["channel_id"]]
        stored = channel.find(message["id"])
        custom_id = component["custom_id"]
        if reason := self._reason_to_drop(who, stored, custom_id, values):
            self.dropped[reason] += 1
            return Interaction(channel, None, who, dropped=True)
        if values:
            self._picks.setdefault(stored["id"], {})[who, custom_id] = values
        data = {"custom_id": custom_id, "component_type": component["type"]}
        if component["type"] != messages.BUTTON:
            data["values"] = values
        return await self.interact(channel, who, 3, data, stored)

    def _reason_to_drop(self, who, stored, custom_id, values):
        """discord-api-docs #3029: a press is checked against the message as it now stands. #4801: a menu's client
        sends nothing for the option that it already shows."""
        if not stored or self._viewers.get(stored["id"], who) != who:
            return "message gone"
        part = messages.by_id(stored, custom_id)
        if not part:
            return "id gone"
        if part.get("disabled"):
            return "disabled"
        if "options" not in part:
            return None
        if not set(values) <= {option["value"] for option in part["options"]}:
            return "option gone"
        default = tuple(option["value"] for option in part["options"] if option.get("default"))
        return "already chosen" if values == self._picks.get(stored["id"], {}).get((who, custom_id), default) else None

    async def _rest(self, request):
        self.in_flight += 1
        try:
            return await self._handle(request)
        finally:
            self.in_flight -= 1

    async def _handle(self, request):
        method = request.method
        path = request.match_info["path"]
        try:
            if request.content_type == "multipart/form-data":
                body = json.loads((await request.post())["payload_json"])
            else:
                body = msgspec.json.decode(await request.read() or b"null")
        except (ConnectionError, ValueError):
            return refusal(400, 50035)  # the bot was killed in mid-sentence
        self.calls[f"{method} {re.sub(r'(secret)?[0-9]+', '*', path)}"] += 1
        self.bytes += request.content_length or 0
        self.on_request(method, path, body)
        if not path.startswith(("interactions", "webhooks")) and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return refusal(401, 0)
        if "Authorization" in request.headers and (wait := self._wait_for([("global", 50, 1)])):
            self.calls["global 429"] += 1
            return refusal(429, 0, wait, everywhere=True)
        if wait := self._must_wait(method, path.split("/")):
            self.calls["429"] += 1
            return refusal(429, 0, wait)
        if delay := self.delay(method, path):
            await asyncio.sleep(delay)
        if isinstance(fault := self.fault(method, path), tuple):
            return refusal(*fault)
        try:
            response = refusal(500, 0) if fault == "reset" else self._route(method, path.split("/"), body)
            if path.endswith("callback") and response.status == 200 and "with_response" not in request.query:
                response = web.Response(status=204)
        except RefusedError as error:
            self.calls[f"refused {error.args[1]}"] += 1
            response = refusal(*error.args)
        response.headers.update({"Date": formatdate(time.time() + self.ahead, usegmt=True)} | self.headers)
        if path.startswith("webhooks"):
            response.headers.update(self._bucket_headers(path.split("/")[2]))
        if fault == "502":
            return refusal(502, 0)
        if fault == "late":
            await asyncio.sleep(LATE)
        elif fault and request.transport:
            request.transport.abort()
        return response

    def _must_wait(self, method, path):
        """Hold a call to the limits that are reported of Discord, each as (bucket, calls, seconds)."""
        match path:
            case "webhooks", _, token, *rest if interaction := self.interactions.get(token.removeprefix("secret")):
                limits = [(token, self.calls_per_token, TOKEN_WINDOW)]
                if self.limited and not rest:
                    limits.append((("follow-ups", interaction.channel.id), 30, 60))
            case "channels", channel, *rest if self.limited:
                limits = [((method, channel), 5, 5)]
                if method == "PATCH" and len(rest) == 2 and time.time() - _made_at(rest[1]) > 3600:
                    limits.append((("old edits", channel), 3, 6))
            case _:
                return 0
        return self._wait_for(limits)

    def _bucket_headers(self, token):
        """docs:topics/rate-limits: each answer says what is left, so that a client can wait without meeting a 429."""
        now = time.monotonic()
        counted = [made for made in self._recent[token] if made + TOKEN_WINDOW > now]
        reset_after = counted[0] + TOKEN_WINDOW - now if counted else 0
        left = self.calls_per_token - len(counted)
        return {"X-RateLimit-Remaining": str(left), "X-RateLimit-Reset-After": f"{reset_after + 0.001:.3f}"}

    def _wait_for(self, limits):
        now = time.monotonic()
        for bucket, most, seconds in limits:
            if len(times := self._recent[bucket]) >= most and (wait := times[-most] + seconds - now) > 0:
                return wait
        for bucket, *_ in limits:
            self._recent[bucket].append(now)
        return 0

    def _route(self, method, path, body):
        match method, *path:
            case _, "channels", channel, *_ if not self.channels[channel].has_bot or self.channels[channel].hidden:
                return refusal(403, 50001)
            case "POST", "interactions", number, _, "callback":
                return self._callback(number, body)
            case _, "webhooks", _, token, *rest:
                return self._webhook(method, self.interactions.get(token.removeprefix("secret")), rest, body)
            case "POST", "channels", channel, "messages":
                return answer(self._post_as_bot(self.channels[channel], body))
            case "GET", "channels", channel, "messages":  # docs:resources/message: empty, without the permission
                listed = self.channels[channel].messages if self.channels[channel].lets_bot(READ_HISTORY) else {}
                return answer(list(reversed(listed.values()))[:10])
            case "DELETE", "channels", channel, "messages", message:
                gone = self.channels[channel].messages.pop(message, None)
                return web.Response(status=204) if gone else refusal(404, 10008)
            case "POST", "channels", channel, "threads":
                return self._make_thread(self.channels[channel], body)
            case "DELETE", "channels", _:
                self.threads.append("deleted")
                return answer({})
            case "PATCH", "channels", channel, "messages", message:
                return answer(self._edit(self.channels[channel].messages.get(message), body))
            case "GET", "guilds", guild, "scheduled-events":
                return answer(list(self.events[int(guild)].values()))
            case _, "guilds", guild, "scheduled-events", *event:
                return self._change_event(method, int(guild), *event, body=body)
            case "GET", "users", "@me":
                return answer(user(APPLICATION))
            case "GET", "users", "@me", "guilds":
                return answer([])
            case "GET", "oauth2", "applications", "@me":
                return answer(self.application)
            case "GET", "gateway", "bot":
                return answer({"url": self.gateway, "shards": 1, "session_start_limit": self.limit})
            case _, "applications", _, *where, "commands":
                if method == "PUT":
                    if _launches(self.commands[tuple(where)]) and not _launches(body):
                        return refusal(400, 50240)
                    self.commands[tuple(where)] = [each | {"id": "1", "application_id": APPLICATION} for each in body]
                return answer(self.commands[tuple(where)])
            case "GET", "applications", _, "emojis":
                return answer({"items": self.emojis})
            case "POST", "applications", _, "emojis":
                self.emojis.append({"id": str(next(self._ids)), "name": body["name"]})
                return answer(self.emojis[-1])
        return refusal(404, 0)

    def _callback(self, number, body):
        interaction = self.interactions.get(number)
        if interaction and interaction.answered.is_set():
            return refusal(400, 40060)
        if not interaction or (waited := time.perf_counter() - interaction.sent) > load.stretch(FIRST_ANSWER):
            return refusal(404, 10062)
        kind = body["type"]
        data = body.get("data") or {}
        if kind not in CALLBACKS[interaction.kind] or (kind == 5 and data.get("flags", 0) & ~EPHEMERAL):
            raise RefusedError(400, 50035)
        if kind in (4, 5):
            interaction.original = self._post(interaction.channel, data, interaction, placeholder=kind == 5)
            interaction.thinking = kind == 5
        elif kind == 7:
            self._edit(interaction.channel.find(interaction.original["id"]), data)
        elif kind == 9:
            _require_valid(messages.check_form_limits, data)
        self.latencies += [waited] * interaction.timed
        interaction.answered.set()
        original = interaction.original or {}
        # docs:interactions/receiving-and-responding, "Interaction Callback Object"
        made = {"id": number, "response_message_id": original.get("id")}
        if not self.terse:
            made["response_message_ephemeral"] = bool(original.get("flags", 0) & EPHEMERAL)
        resource = {"type": kind, "message": original} if kind in (4, 7) else {"type": kind}
        return answer({"interaction": made, "resource": resource})

    def _make_thread(self, parent, body):
        if self.global_limits:
            return refusal(429, 0, self.global_limits.pop(), everywhere=True)
        self.threads.append(f"made as {body['type']}")
        thread = self.channel(parent.guild >> 22)
        data = {"id": str(thread.id), "parent_id": str(parent.id), "owner_id": APPLICATION, "name": body["name"]}
        times = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP}
        return answer(data | {"type": body["type"], "message_count": 0, "member_count": 1, "thread_metadata": times})

    def _change_event(self, method, guild, event_id=None, *, body):
        """docs:resources/guild-scheduled-event, for external events: Create Events covers only one's own."""
        events = self.events[guild]
        if event_id and event_id not in events:
            raise RefusedError(404, 10070)
        made = {"id": str(next(self._ids)), "guild_id": str(guild), "creator_id": APPLICATION, "status": 1}
        event = events.get(event_id, made)
        may_create = any(int(role["permissions"]) & CREATE_EVENTS for role in self.guilds[guild].get("roles", ()))
        if not may_create or event["creator_id"] != APPLICATION:
            raise RefusedError(403, 50013)
        if method == "DELETE":
            del events[event_id]
            return web.Response(status=204)
        if method == "POST" and len(events) >= 100:
            raise RefusedError(400, 30038)
        event = event | body
        _require_valid(_check_event, event)
        events[event["id"]] = event
        return answer(event)

    def _webhook(self, method, interaction, rest, body):
        if not interaction or not interaction.answered.is_set():
            return refusal(404, 10015)
        if time.perf_counter() - interaction.sent > TOKEN_LIFE:
            return refusal(401, 50027)
        if not rest:
            return answer(self._follow_up(interaction, body))
        original = interaction.original["id"]
        wanted = original if rest[1] == "@original" else rest[1]
        message = interaction.channel.find(wanted) if wanted in {original, *interaction.posted} else None
        if not message:
            return refusal(404, 10008)
        if method == "DELETE":
            interaction.channel.messages.pop(wanted, None)
            interaction.channel.private.pop(wanted, None)
            interaction.whispers[:] = [each for each in interaction.whispers if each is not message]
            return web.Response(status=204)
        if method == "PATCH":
            self._edit(message, body)
            interaction.thinking = interaction.thinking and wanted != original
        return answer(message)

    def _follow_up(self, interaction, body):
        """docs:interactions/receiving-and-responding: the first replaces a placeholder, and keeps its visibility."""
        if interaction.thinking:
            interaction.thinking = False
            return self._edit(interaction.original, body)
        interaction.follow_ups += 1
        if interaction.channel.installer and interaction.follow_ups > 5:
            self.calls["sixth follow-up"] += 1
            raise RefusedError(400, 40094)
        return self._post(interaction.channel, body, interaction)

    def _post_as_bot(self, channel, body):
        """docs:resources/message: with `enforce_nonce`, a recent message with the same nonce is returned instead."""
        if not channel.lets_bot(VIEW | SEND | (ATTACH if body.get("attachments") else 0)):
            raise RefusedError(403, 50013)
        nonce = str(body["nonce"]) if body.get("enforce_nonce") else object()
        if nonce not in self._nonces:
            self._nonces[nonce] = self._post(channel, body)
        return self._nonces[nonce]

    def _post(self, channel, body, interaction=None, *, placeholder=False):
        if channel.locked:
            raise RefusedError(403, 160005)
        channel.archived = False  # docs:topics/threads
        message = {"id": str(next(self._ids)), "channel_id": str(channel.id), "author": user(APPLICATION), "type": 0}
        message |= {"timestamp": STAMP, "edited_timestamp": None, "mention_everyone": False, "pinned": False}
        message |= {"mentions": [], "mention_roles": [], "embeds": []}
        message |= {"attachments": [], "content": "", "components": []}
        message |= {"flags": body.get("flags", 0), "tts": body.get("tts", False) and channel.lets_bot(SPEAK)}
        if not placeholder:
            message |= self._edited(message, body)
        if interaction:
            interaction.posted.add(message["id"])
            if channel.forces_private(interaction.who, body):
                message["flags"] |= EPHEMERAL
        if message["flags"] & EPHEMERAL:
            interaction.whispers.append(message)
            channel.private[message["id"]] = message
            self._viewers[message["id"]] = interaction.who
        else:
            channel.messages[message["id"]] = message
        self._show(message)
        return message

    def _edit(self, message, body):
        if message is None:
            raise RefusedError(404, 10008)
        channel = self.channels[message["channel_id"]]
        if channel.locked:
            raise RefusedError(403, 160005)
        if channel.archived:
            raise RefusedError(400, 50083)
        message |= self._edited(message, body)
        self._picks.pop(message["id"], None)
        self._show(message)
        return message

    def _edited(self, message, body):
        """Return a copy of a message with a call's changes, or refuse them. It never loses the V2 flag."""
        after = message | {key: body[key] for key in ("content", "components", "embeds") if body.get(key) is not None}
        after["flags"] |= body.get("flags", 0) & V2
        if "attachments" in body:
            after["attachments"] = [self._attachment(each["filename"]) for each in body["attachments"]]
        if not (after["content"] or after["components"] or after["attachments"]):
            raise RefusedError(400, 50006)
        _require_valid(messages.check_stored, after | {"allowed_mentions": body.get("allowed_mentions")})
        messages.number_components(after)
        return after

    def _attachment(self, name):
        url = f"https://cdn.invalid/{name}"
        return {"id": str(next(self._ids)), "filename": name, "size": 1, "url": url, "proxy_url": url}

    def _show(self, message):
        self.on_message(message)
        self.channels[message["channel_id"]].changed.set()
