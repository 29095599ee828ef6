"""Every kind of payload fits Discord's limits and its OpenAPI schema, whatever the names and the rules."""

import json
import random
import re
from functools import partial
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.game.replay import begin
from bot.league.story import story
from bot.pictures import letters
from bot.services.analysis.jobs import Summary
from bot.table import modes, play
from bot.table.keys import OwnKey
from bot.table.server import MAX_SAVED_RULES
from bot.table.table import Lobby, OnBreak, Options, Player, Playing, RatingChange, Ready, Table, Venue
from bot.words.language import ENGLISH
from cogs.farkle.breaks import screen as on_break
from cogs.farkle.lobby import forms, options
from cogs.farkle.lobby import screen as lobby
from cogs.farkle.play import board, turns
from cogs.farkle.result import screen as result
from cogs.farkle.rules.lesson import lesson
from tests.support import messages, simulation
from tests.support.rulesets import short_rule_sets

SCHEMA = Path(__file__).parents[3] / "shared/discord-api/openapi.json"
EMOJIS = {f"die_{face}": f"<:die_{face}:{2**63 + face}>" for face in range(1, 7)}
EMOJIS |= {name: f"<a:{name}:{2**63}>" for name in letters.PICTURES}
HOSTILE = ["```", "@everyone", "||spoiler||", "[x](https://a.example)", "\u202eevil\u200f", "<@1>", "# big!", "*" * 32]


def fits(screen, table=None):
    """With a table, the screen is headed by its latest turns."""
    above = turns.cards(table, modes.IN_TURNS.leading_records(table, table.layout), ENGLISH, EMOJIS) if table else []
    messages.check_limits({"components": [*above, *screen.cards], "flags": messages.V2})


@pytest.mark.parametrize("name", ["@" * 32, "🎲" * 32, "א" + "@" * 31], ids=["at", "emoji", "right to left"])
@given(rules=short_rule_sets(), seed=st.integers(0, 1000))
def test_every_screen_fits_with_ten_of_the_longest_names(name, rules, seed):
    characters = (None, None, "perfect", None, None, None, None, None, "gambler", "timid")
    players = [
        Player(0 if each else 2**63 - seat, "Timid Tam " + str(seat) if each else name, each)
        for seat, each in enumerate(characters)
    ]
    invited = tuple(2**63 - seat for seat in range(20, 29))
    key = OwnKey("0" * 64, "9" * 20)
    table = Table(2**62, Venue(1, 1, "clicks"), players[0].user, tuple(players), key, Lobby(rules), Options(quiet=True))
    phase = Lobby(rules, 0, invited)
    fits(lobby.screen(table, phase, ENGLISH))
    saved = {f"{number:@>32}": rules for number in range(MAX_SAVED_RULES)}
    fits(options.for_the_host(table, phase, options.KnownRules(saved, table), ENGLISH))
    fits(options.editor(table, ENGLISH))
    for name in forms.FORMS:
        fields = forms.form(table.id, name, rules, ENGLISH).fields
        assert all(len(field.label) <= 45 and len(field.about or "") <= 100 for field in fields)
    assert messages.units(lesson(rules, ENGLISH)) <= 2000
    _, log = simulation.play(rules, [partial(simulation.careless, random.Random(seed))] * 10, seed, characters)
    table = replace(table, phase=Playing(begin(log[0])))
    for number, events in enumerate(simulation.by_move(log)):
        table = play.advance(table, events).table
        if number % 5 == seed % 5 and not table.over:
            fits(board.screen(table, table.phase, ENGLISH, EMOJIS), table)
        if number == 0 and not table.over:
            pause = OnBreak(table.phase, 2**31, "idle", tuple(Ready(seat, 2**31) for seat in range(7)))
            fits(on_break.screen(table, pause, 0, ENGLISH))
    end = replace(table.phase, ratings=tuple(RatingChange(seat, 1000, 1105) for seat in range(10)))
    milestone = f"A first win over Sigma, {players[0].name}!" * 3
    fits(result.screen(table, end, Summary(story(log), b"png"), milestone, milestone, ENGLISH), table)


async def tour(club):
    """Use every command and button, with ten people whose names try to format, link and ping."""
    crowd = [club.member(f"user{number}", nick=nick) for number, nick in enumerate(HOSTILE)]
    host = crowd[0]
    await club.admin("save", name="@everyone", rules="quick")
    await club.slash(host, "start", rules="@everyone", target=500)
    editor = await club.editor(host)
    for title in ("Dice", "Combinations", "Turns", "Ending"):
        await club.press(host, title, editor)
    await club.press(host, "Done", editor)
    for member in (*crowd[1:], club.alice):
        await club.press(member, "Join")
    await club.choose(host, "first", str(host.id))
    await club.press(host, "Start")
    await club.slash(club.bob, "join")
    for _ in range(10):
        await club.turn(await club.mover(), "155234", "234")
    for member in (*crowd, club.alice, club.bob):
        await club.slash(member, "break")
    await club.slash(host, "games")
    for member in (*crowd, club.alice, club.bob):
        await club.press(member, "Resume")
    await club.slash(crowd[1], "end")
    await club.env.advance_time(121)
    await club.confirm(crowd[3], "leave")
    await club.slash(club.mod, "kick", player=crowd[2])
    await club.play_out()
    await club.press(host, "Review")
    for name in ("wins", "rating", "shame", "fewest_turns"):
        await club.slash(crowd[4], "leaderboard", board=name)
    await club.slash(crowd[1], "stats", player=crowd[4])
    for command in ("rules", "history", "sheet"):
        await club.slash(host, command)
    await club.slash(host, "score", dice="111555")
    await club.press(host, "Delete", (await club.slash(host, "privacy")).response)
    await host.autocomplete(club.channel, "farkle start", "rules", "")
    await club.press(host, "Rematch")
    await club.press(host, "Add computer")
    await club.press(host, "Start")
    await club.press(host, "Start anyway")
    await club.press(host, "Hint")
    await club.slash(host, "break")
    await club.slash(host, "games")
    await club.admin("night", weekday=4, time="20:00")
    await club.admin("night", time="21:00")
    await club.admin("settings", threads=True)
    await club.slash(host, "start")


async def test_hostile_names_are_shown_literally_and_ping_nobody(club):
    await tour(club)
    for body in club.sent():
        shown = messages.text(body).replace("\n```", "")  # the scoring table's own fence
        assert not any(name in shown for name in HOSTILE)
        assert not body["allowed_mentions"]["parse"]
        assert {str(user) for user in body["allowed_mentions"].get("users", ())} <= set(re.findall(r"<@(\d+)>", shown))
    assert r"\|\|spoiler\|\|" in club.transcript


@pytest.mark.skipif(not SCHEMA.exists(), reason="Discord's OpenAPI file is not at ../shared/discord-api")
async def test_every_kind_of_payload_is_valid_under_discords_schema(club):
    await tour(club)
    spec = json.loads(SCHEMA.read_bytes())
    kinds = {}
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]  # discord.py sends some as numbers
    routes = sorted(spec["paths"], key=lambda route: route.count("{"))
    for request in club.env.http_requests:
        if body := request.json:
            route = next(each for each in routes if re.fullmatch(re.sub("{.*?}", "[^/]+", each), request.path))
            data = (body.get("data") or body) if isinstance(body, dict) else {}
            shape = (*data, *(part["type"] for part in messages.walk(data.get("components"))))
            kinds[route, request.method.lower(), shape] = body
    assert len({kind[:2] for kind in kinds}) >= 7
    for (route, method, _), body in kinds.items():
        schema = spec["paths"][route][method]["requestBody"]["content"]["application/json"]["schema"]
        jsonschema.Draft202012Validator(schema | {"components": spec["components"]}).validate(body)
