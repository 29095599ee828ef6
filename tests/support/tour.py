"""A tour through every kind of screen, by people who need not be able to read it."""

from io import BytesIO

import discord
from pypdf import PdfReader

from bot.game import PRESETS, codes
from bot.game.rules import change
from cogs.farkle.league.boards import BOARDS
from cogs.farkle.lobby.forms import FORMS
from tests.support import messages
from tests.support.club import Club, attached, payload

DAY = 86_400
READ = ("content", "label", "placeholder", "description", "title")


def words_in(value):
    if isinstance(value, dict):
        yield from (value[key] for key in READ if value.get(key))
        yield from (choice["name"] for choice in value.get("choices") or ())
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from words_in(inner)


class Abroad(Club):
    """People who cannot read the labels, and so find each button by its id."""

    locale = "en-US"
    guild_locale = "en-US"

    def furnish(self, env):
        """SimCord calls everyone American, so change what its interactions say before the bot reads them."""
        super().furnish(env)
        parsers = self.bot._connection.parsers
        parse = parsers["INTERACTION_CREATE"]

        def parse_abroad(data):
            self.bot.get_guild(self.guild.id).preferred_locale = discord.Locale(self.guild_locale)
            parse(data | {"locale": self.locale} | ({"guild_locale": self.guild_locale} if "guild_id" in data else {}))

        parsers["INTERACTION_CREATE"] = parse_abroad

    def read_so_far(self):
        requests = [each for each in self.env.http_requests if not each.path.endswith(("/commands", "/emojis"))]
        return [text for request in requests for text in words_in(request.json)]

    def find(self, message, action):
        return messages.by_action(payload(message), action)

    @property
    def board(self):
        actions = "roll", "bank", "start", "rematch", "show", "resume"
        return self.latest(lambda each: any(messages.by_action(each, action) for action in actions))

    async def options(self, member):
        result = await self.press(member, "break_options" if self.button("resume") else "options")
        return next(each for each in (*result.followups, result.response) if each and each.ephemeral)

    def button(self, action):
        return self.find(self.board, action)

    async def press(self, member, action, message=None):
        message = getattr(message, "message", message) or self.board
        wanted = f":{action.lower()}" if ":" in action else f":{action.lower()}:"
        found = next(each for each in messages.buttons(payload(message)) if wanted in each["custom_id"] + ":")
        return await member.click(message, custom_id=found["custom_id"])


async def tour_the_lobby(club):
    alice = club.alice
    bob = club.bob
    for options in ({"rules": "?"}, {"target": 525}, {"rules": "F2-AAAA"}, {"rules": "ten-rounds", "target": 500}, {}):
        await club.slash(alice, "start", **options)
    await club.slash(bob, "start")
    await club.press(bob, "start")
    await club.press(bob, "join")
    for member in (bob, club.mod):
        await club.options(member)
    options = await club.options(alice)
    await club.press(alice, "language", options)
    await club.press(alice, "hints", options)
    await club.press(alice, "computer")
    await club.choose(alice, "swap", "timid:Sigma")
    await club.press(alice, "edit", options)
    for key, names in FORMS.items():
        form = await club.press(alice, f"form:{key}", options)
        fields = [part for part in messages.walk(form.modal["components"]) if "custom_id" in part]
        typed = {part["custom_id"]: [part["options"][1]["value"]] if "options" in part else "7" for part in fields}
        assert list(typed) == names
        await alice.submit_modal(form, typed)
    await club.press(alice, "edit", options)
    for preset in PRESETS:
        await club.choose(alice, "preset", preset, options)
        await club.slash(bob, "rules")
    await club.admin("save", name="Gran")
    await alice.autocomplete(club.channel, "farkle start", "rules", "")
    await club.options(alice)
    await club.admin("delete", name="Gran")
    await club.press(alice, "cancel", options)


async def tour_the_table(club):
    alice = club.alice
    bob = club.bob
    cleo = club.cleo
    await club.start(alice, bob, rules=codes.encode(change(PRESETS["zilch"], "piggyback", True)))
    await club.slash(cleo, "join")
    await club.turn(alice, "112233", "155234", "555")
    club.load("123456")
    await club.press(bob, "take_over")
    await club.press(alice, "roll")
    await club.press(club.mod, "roll")
    await club.tap(bob, 0)
    await club.press(bob, "rules", (await club.press(bob, "more")).response)
    club.loaded.clear()
    for away in (bob, cleo):
        await club.env.advance_time(121)
        await club.press(away, "back")
    await club.slash(alice, "end")
    await club.press(bob, "withdraw")
    await club.slash(alice, "board")
    await club.slash(club.mod, "kick", player=cleo)
    await club.play_out()
    await club.press(club.mod, "review")
    await club.press(alice, "key", (await club.press(alice, "review")).response)
    await club.press(alice, "rematch")
    await club.options(alice)
    await club.press(alice, "start")
    await club.slash(alice, "leave")
    await club.start(alice, rules="quick", computers=2)
    await club.press(alice, "hint")
    await club.play_out()
    await club.start(alice, rules="quick")
    await club.turn(alice, "666666")
    await club.win(alice, bob)


async def tour_an_exact_finish(club):
    alice = club.alice
    await club.start(alice, club.bob, rules="cinq-mille", target=1100)
    await club.turn(alice, "11123")
    await club.turn(club.bob, "22346")
    await club.turn(alice, "22234")  # can only overshoot
    await club.turn(club.bob, "22346")
    await club.turn(alice, "52223", "5234")
    await club.press(alice, "bank")


async def tour_all_at_once(club):
    people = club.alice, club.bob, club.cleo
    await club.slash(club.alice, "start", target=1000)
    for member in people[1:]:
        await club.press(member, "join")
    await club.press(club.alice, "start_as")
    await club.press(club.alice, "bank")
    club.load("122346", "666666", "223466")
    for member in people:
        await club.press(member, "roll")
    await club.press(club.alice, "more")
    for member in people:
        await club.press(member, "bank")
    club.load("23466")
    await club.press(club.alice, "roll")
    await club.press(club.bob, "yell", club.latest(lambda each: messages.by_action(each, "yell")))
    await club.env.advance_time(121)
    await club.press(club.cleo, "roll")
    await club.env.advance_time(121)
    await club.press(club.alice, "review")


async def tour_a_break(club):
    alice = club.alice
    bob = club.bob
    cleo = club.cleo
    await club.start(alice, bob, cleo, rules="quick")
    await club.slash(bob, "end")
    await club.press(bob, "seat:break", (await club.press(bob, "more")).response)
    await club.slash(alice, "games")
    await club.turn(alice, "666234")
    for member in (alice, bob, cleo):
        await club.slash(member, "break")
    await club.choose(alice, "break_timer", "fast")
    await club.press(bob, "seat:leave", await club.options(bob))
    await club.press(alice, "resume", (await club.slash(alice, "games")).response)
    await club.press(cleo, "resume")
    await club.press(cleo, "go_on_without")
    await club.env.advance_time(3600)
    await club.slash(club.mod, "start")
    card = club.latest(lambda each: messages.by_action(each, "resume"))
    for member in (alice, bob, cleo):
        await club.press(member, "resume", card)
    await club.slash(club.mod, "end")
    await club.press(alice, "resume", card)
    await club.play_out()


async def tour_the_contests(club):
    async def play(member, opened):
        board = opened.response
        while club.find(board, "roll"):
            await club.press(member, "roll" if club.find(board, "bank").get("disabled") else "bank", board)
        return board

    await club.admin("settings", morning=club.channel, timezone="UTC")
    await club.admin("night", weekday=4, time="20:00")
    await club.slash(club.alice, "race", turns=2)
    card = club.history[-1]
    await club.press(club.alice, "play", card)
    await club.slash(club.alice, "games")
    for member in (club.alice, club.bob):
        board = await play(member, await club.press(member, "play", card))
    await club.env.advance_time(5)
    await club.press(club.bob, "finish", card)
    await club.press(club.alice, "finish", card)
    await club.press(club.bob, "places", board)
    await club.press(club.alice, "share", await play(club.alice, await club.slash(club.alice, "daily")))
    await club.slash(club.alice, "sheet", game="last")
    await club.admin("night", action="run")
    await club.env.advance_time(25 * 3600)


async def tour_the_season(club):
    """Three people finish the daily, and its month ends."""
    await club.admin("setup", timezone="UTC")
    await club.admin("settings", morning_time="noon")
    await club.admin("settings", timezone="Salvador")
    await club.admin("night", time="3:00")
    for member, faces in ((club.alice, "666666"), (club.bob, "666234"), (club.cleo, "555234")):
        board = await _daily(club, member, faces)
    await club.env.advance_time(2 * DAY)
    await club.press(club.cleo, "places", board)
    await club.slash(club.bob, "leaderboard", board="season")
    await club.env.advance_time(30 * DAY)
    await club.press(club.bob, "season", club.latest(lambda each: messages.by_action(each, "season")))
    await _daily(club, club.bob, "123456")  # a personal best


async def _daily(club, member, faces):
    board = (await club.slash(member, "daily")).response
    club.load(faces, *["223466"] * 9)
    for action in ("roll", "bank", *["roll"] * 9):
        await club.press(member, action, board)
    return board


async def tour_the_coach(club):
    alice = club.alice
    await club.start(alice, club.bob, rules="quick")
    for member, throws in ((alice, ["115523"]), (club.bob, ["523346"]), (alice, ["666623", "23"])):
        await club.turn(member, *throws)
    await club.turn(club.bob, "666666")
    await club.turn(alice, "523346")
    review = (await club.press(alice, "review")).response
    await club.press(alice, "when_to_bank", review)
    puzzle = (await club.press(alice, "try_again", review)).response
    while club.find(puzzle, "answer"):
        await club.press(alice, "roll", puzzle)
        await club.press(alice, "puzzle", puzzle)
    await club.press(alice, "bank", (await club.slash(alice, "train")).response)
    await club.press(club.mod, "train", (await club.slash(alice, "stats")).response)


async def tour_the_records(club):
    alice = club.alice
    for board in BOARDS:
        await club.slash(alice, "leaderboard", board=board)
    await club.slash(club.mod, "leaderboard")
    for player in (alice, club.mod):
        await club.slash(club.bob, "stats", player=player)
    for dice in ("111555", "234", "x"):
        await club.slash(alice, "score", dice=dice)
    history = (await club.slash(alice, "history")).response
    await club.choose(alice, "export", messages.menus(payload(history))[0]["options"][0]["value"], history)
    await alice.autocomplete(club.channel, "farkle sheet", "game", "")
    sheets = [await attached(club, await club.slash(alice, "sheet", **options)) for options in ({}, {"game": "last"})]
    for command in ("hide", "hide", "unhide", "unhide"):
        await club.admin(command, player="Bob")
    notice = (await club.slash(alice, "privacy")).response
    for action in ("export_me", "delete_me", "forget_me"):
        await club.press(alice, action, notice)
    await club.admin("check")
    await club.admin("leaderboards", action="reset")
    await club.admin("settings", threads=True, voice=True)
    await club.slash(alice, "start")
    return [page.extract_text() for pdf in sheets for page in PdfReader(BytesIO(pdf)).pages]


async def tour(club):
    """Give all that was read, on screen and on paper."""
    await tour_the_lobby(club)
    await tour_the_table(club)
    await tour_an_exact_finish(club)
    await tour_all_at_once(club)
    await tour_a_break(club)
    await tour_the_contests(club)
    await tour_the_season(club)
    await tour_the_coach(club)
    printed = await tour_the_records(club)
    return [*club.read_so_far(), *printed]
