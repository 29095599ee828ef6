"""Training in the real process: on games that earlier releases stored, and where only clicks work."""

import json

import pytest

from tests.host.test_any_chat import ANN, friends
from tests.store.test_formats import BOB, FORMATS, GUILD
from tests.support import messages
from tests.support.fake import FakeDiscord
from tests.support.process import Bot, until

pytestmark = pytest.mark.slow

FORMAT_2 = json.loads((FORMATS / "2-messages.json").read_text("utf-8"))


async def whisper(interaction):
    return (await until(lambda: [each for each in interaction.whispers if messages.buttons(each)], 20))[-1]


async def solve_one(fake, channel, user):
    """Answer the first puzzle, and go on to what comes next."""
    puzzle = await whisper(await fake.slash(channel, user, "train"))
    assert "has cost you most lately" in messages.text(puzzle)
    await fake.click(user, dict(puzzle), messages.find(puzzle, "Keep"))
    following = await until(lambda: messages.find(puzzle, "Next"), 20)
    await fake.click(user, dict(puzzle), following)
    await until(lambda: not messages.find(puzzle, "Next"), 20)


@pytest.mark.parametrize(
    ("name", "guild", "user", "figure"),
    [
        ("1.sqlite", GUILD, BOB, "Skill: **43%** best moves"),
        ("2.sqlite", FORMAT_2["guild"], FORMAT_2["people"]["cleo"], "Best daily **"),
    ],
    ids=["format 1", "format 2"],
)
async def test_a_released_formats_games_are_served_and_counted(tmp_path, solved, name, guild, user, figure):
    (database := tmp_path / "old.db").write_bytes((FORMATS / name).read_bytes())
    async with FakeDiscord() as fake:
        await fake.add_bot(guild)
        channel = fake.channel(guild >> 22)
        channel.guild = guild
        async with Bot(fake, tmp_path, FARKLE_DATABASE=str(database)) as bot:
            await solve_one(fake, channel, user)
            await fake.slash(channel, user, "stats")
            await until(lambda: any(figure in messages.text(each) for each in channel.messages.values()), 20)
    assert "Traceback" not in bot.output


async def test_it_works_in_a_chat_where_only_clicks_do(tmp_path, solved):
    async with FakeDiscord() as fake:
        fake.application["integration_types_config"] = {"0": {}, "1": {}}
        async with Bot(fake, tmp_path) as bot:
            await (pair := friends(fake)).play(rules="quick")
            await solve_one(fake, pair.channel, ANN)
    assert not [call for call in fake.calls if "channels" in call]
    assert "Traceback" not in bot.output
