"""A loopback fake of Discord's voice servers: the gateway's part, wss, UDP and DAVE end-to-end encryption."""

import asyncio
import contextlib
import datetime
import ipaddress
import itertools
import json
import os
import ssl
import struct
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from aiohttp import WSMsgType, web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.fake import APPLICATION, EVERYTHING, STAMP, user

davey = pytest.importorskip("davey", reason="the voice extra is not installed")
secret = pytest.importorskip("nacl.secret")

BOT = int(APPLICATION)
LISTENER = 1
MOVE_MEMBERS = 1 << 24
HOST = "127.0.0.1"
MODE = "aead_xchacha20_poly1305_rtpsize"
SILENCE = b"\xf8\xff\xfe"


def certificate():
    """A new certificate for the loopback address, and its key, as PEM."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "fake voice")])
    now = datetime.datetime.now(datetime.UTC)
    day = datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(HOST))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return builder.sign(key, hashes.SHA256()).public_bytes(pem) + private


def vector(data):
    """Bytes after their length, as MLS (RFC 9420) writes them."""
    return (bytes([len(data)]) if len(data) < 64 else struct.pack(">H", 0x4000 | len(data))) + data


class Group:
    """An MLS group of one listener, who can read the bot's audio once the bot has been welcomed."""

    def __init__(self, channel):
        self._channel = channel
        self._key = ec.generate_private_key(ec.SECP256R1())
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.external_sender = vector(point) + struct.pack(">H", 1) + vector(b"\0")  # with a basic credential
        self._listener = davey.DaveSession(1, LISTENER, channel)
        self._listener.set_external_sender(self.external_sender)

    def welcome(self, key_package):
        message = struct.pack(">HH", 1, 1) + vector(struct.pack(">Q", self._channel))  # MLS 1.0, public, the group
        message += struct.pack(">QBI", 0, 2, 0) + vector(b"")  # epoch 0, from external sender 0
        message += struct.pack(">BH", 2, 1) + key_package  # a proposal to add
        signed = vector(b"MLS 1.0 FramedContentTBS") + vector(message)
        message += vector(self._key.sign(signed, ec.ECDSA(hashes.SHA256())))
        result = self._listener.process_proposals(davey.ProposalsOperationType.append, vector(message))
        self._listener.process_commit(result.commit)
        return result.welcome

    def decrypt(self, frame):
        return self._listener.decrypt(BOT, davey.MediaType.audio, frame)


@dataclass
class Room:
    """A voice channel. `fault` may be "refuse", "stall" (the voice server is mute) or "ignore" (so is the gateway)."""

    id: int
    guild: int
    seats: int = 0  # its user limit, as it applies to the bot
    fault: str | None = None
    attempts: int = 0  # how often the bot asked to come in
    has_bot: bool = False
    deaf: bool = False
    speaking: bool = False
    frames: list = field(default_factory=list)  # Opus that came encrypted end to end, decrypted
    exposed: list = field(default_factory=list)  # Opus that did not
    welcoming: asyncio.Event = field(default_factory=asyncio.Event)  # clear it to hold encryption back
    encrypted: bool = False  # the bot has taken its welcome, on a connection that is still up
    socket: web.WebSocketResponse | None = None


def member(who, bot=False):
    return {"user": user(who) | {"bot": bot or who == BOT}, "roles": [], "joined_at": STAMP, "flags": 0}


class FakeVoice(asyncio.DatagramProtocol):
    """Enter it before making a `Bot`: it adds the certificate to `fake.environment`."""

    def __init__(self, fake, folder):
        self.fake = fake
        self._pem = Path(folder) / "voice.pem"
        self._rooms = {}
        self._streams = {}
        self._tasks = set()
        self._ssrcs = itertools.count(1)

    async def __aenter__(self):
        self._pem.write_bytes(certificate())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._pem)
        application = web.Application()
        application.add_routes([web.get("/", self._serve)])
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, ssl_context=context).start()
        self._udp, _ = await asyncio.get_running_loop().create_datagram_endpoint(lambda: self, (HOST, 0))
        self.fake.environment["SSL_CERT_FILE"] = str(self._pem)
        self.fake.on_packet = self._on_packet
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        self._udp.close()
        await self._runner.cleanup()

    async def room(self, guild=1, people=(), permissions=EVERYTHING, limit=0):
        """Make a voice channel in server number `guild`, and put the bot in that server. It is a text chat too."""
        channel = self.fake.channel(guild)
        self._rooms[channel.id] = room = Room(channel.id, channel.guild)
        room.seats = 0 if int(permissions) & MOVE_MEMBERS else limit
        room.welcoming.set()
        everyone = {"id": str(room.guild), "type": 0, "allow": str(permissions), "deny": "0"}
        data = {"id": str(room.id), "type": 2, "name": "voice", "position": 0, "bitrate": 64000, "user_limit": limit}
        data |= {"guild_id": str(room.guild), "permission_overwrites": [everyone]}
        if "channels" in self.fake.guilds.get(room.guild, {}):
            self.fake.guilds[room.guild]["channels"].append(data)
            await self.fake.dispatch(room.guild, "CHANNEL_CREATE", data)
        else:
            roles = [{"id": str(room.guild), "name": "@everyone", "permissions": "0"}]
            await self.fake.add_bot(room.guild, channels=[data], roles=roles, members=[member(BOT)], voice_states=[])
        for who in people:
            await self.enter(room, who)
        return room

    async def enter(self, room, who, bot=False):
        """Put someone in a room, out of any other. With `BOT`, a moderator has dragged the bot there."""
        await self._place(room.guild, room, who, bot)

    async def exit(self, room, who):
        await self._place(room.guild, None, who)

    async def drop(self, room):
        """Cut the bot's connection without a word."""
        room.socket.transport.abort()

    async def kick(self, room):
        """Disconnect the bot as a moderator does."""
        await room.socket.close(code=4014)
        await self.exit(room, BOT)

    async def downgrade(self, room):
        """Turn end-to-end encryption off in mid-call."""
        await room.socket.send_json({"op": 21, "d": {"transition_id": 0, "protocol_version": 0}})

    async def _place(self, guild, room, who, bot=False):
        if who == BOT:
            for each in self._rooms.values():
                if each.guild == guild:
                    each.has_bot = each is room
        state = {"guild_id": str(guild), "channel_id": room and str(room.id), "user_id": str(who)}
        state |= {"session_id": "voice", "member": member(who, bot)}
        # Kept for the GUILD_CREATE of a bot that starts later.
        server = self.fake.guilds[guild]
        server["voice_states"] = [each for each in server["voice_states"] if each["user_id"] != str(who)]
        if room:
            server["voice_states"].append(state)
        await self.fake.dispatch(guild, "VOICE_STATE_UPDATE", state)

    def _start(self, work):
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _on_packet(self, packet):
        if packet["op"] == 4:
            self._start(self._move_bot(packet["d"]))

    async def _move_bot(self, wish):
        guild = int(wish["guild_id"])
        if wish["channel_id"] is None:
            for room in [each for each in self._rooms.values() if each.guild == guild and each.has_bot]:
                if room.fault != "ignore":
                    await self.exit(room, BOT)
            return
        room = self._rooms[int(wish["channel_id"])]
        room.attempts += 1
        room.deaf = wish["self_deaf"]
        inside = [each for each in self.fake.guilds[guild]["voice_states"] if each["channel_id"] == str(room.id)]
        # docs:topics/voice-connections: without Move Members, a bot gets neither event for a channel that is full.
        full = 0 < room.seats <= len(inside) and not room.has_bot
        if room.fault != "ignore" and not full:
            await self.enter(room, BOT)
            await asyncio.sleep(0.05)  # discord.py can miss an event that follows within microseconds, and time out
            server = {
                "guild_id": str(guild),
                "token": str(room.id),
                "endpoint": f"{HOST}:{self._runner.addresses[0][1]}",
            }
            await self.fake.dispatch(guild, "VOICE_SERVER_UPDATE", server)

    async def _serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        socket.transport = request.transport
        await socket.send_json({"op": 8, "d": {"heartbeat_interval": 13750}})
        identify = await socket.receive()
        if identify.type is not WSMsgType.TEXT:
            return socket
        room = self._rooms[int(identify.json()["d"]["token"])]
        room.socket = socket
        if room.fault == "refuse":
            await socket.close(code=4004)
        elif room.fault == "stall":
            async for _ in socket:
                pass
        else:
            with contextlib.suppress(ConnectionError):
                await self._talk(room, socket)
        if room.socket is socket:
            room.socket = None
            room.encrypted = False
            room.speaking = False
        return socket

    async def _talk(self, room, socket):
        ssrc = next(self._ssrcs)
        key = os.urandom(32)
        group = Group(room.id)
        self._streams[ssrc] = room, key, group
        port = self._udp.get_extra_info("sockname")[1]
        await socket.send_json({"op": 2, "d": {"ssrc": ssrc, "ip": HOST, "port": port, "modes": [MODE]}})
        async for frame in socket:
            if frame.type is WSMsgType.BINARY and frame.data[0] == 26:
                self._start(self._welcome(room, socket, group, frame.data[1:]))
            if frame.type is not WSMsgType.TEXT:
                continue
            match json.loads(frame.data):
                case {"op": 1}:
                    session = {"mode": MODE, "secret_key": list(key), "dave_protocol_version": 1}
                    await socket.send_json({"op": 4, "d": session})
                case {"op": 3, "d": beat}:
                    await socket.send_json({"op": 6, "d": beat})
                case {"op": 5, "d": {"speaking": speaking}}:
                    room.speaking = bool(speaking)
                case {"op": 23, "d": transition}:
                    await socket.send_json({"op": 22, "d": transition})
                    room.encrypted = True

    async def _welcome(self, room, socket, group, key_package):
        await room.welcoming.wait()
        # Each starts with a sequence number and an opcode; the welcome adds its transition's id.
        with contextlib.suppress(ConnectionError):
            await socket.send_bytes(struct.pack(">HB", 1, 25) + group.external_sender)
            await socket.send_bytes(struct.pack(">HBH", 2, 30, 1) + group.welcome(key_package))

    def datagram_received(self, data, address):
        if data[:2] == b"\0\1":  # the bot asks for its own address
            self._udp.sendto(struct.pack(">HH4s64sH", 2, 70, data[4:8], address[0].encode(), address[1]), address)
            return
        header = data[:12]
        body = data[12:-4]
        nonce = data[-4:]
        room, key, group = self._streams[int.from_bytes(header[8:])]
        frame = secret.Aead(key).decrypt(body, header, nonce.ljust(24, b"\0"))
        if frame.endswith(b"\xfa\xfa"):
            room.frames.append(group.decrypt(frame))
        elif frame != SILENCE:  # DAVE leaves silence as it is
            room.exposed.append(frame)
