"""/farkle-admin, and the settings that it makes."""

from bot.game import PRESETS
from tests.support.club import said, text, whispered, yells


async def test_saved_rules_autocomplete_start_games_and_outlive_their_deletion(club):
    await club.slash(club.alice, "start", target=2000, three_ones=1000)
    assert "Saved" in whispered(await club.admin("save", name=" Gran's *Rules* "))
    await club.slash(club.alice, "end")
    (offer,) = await club.alice.autocomplete(club.channel, "farkle start", "rules", "GRAN")
    assert offer["value"] == "Gran's *Rules*"
    await club.start(club.alice, club.bob, rules="gran's *rules*")
    await club.admin("delete", name="GRAN'S *RULES*")
    await club.admin("settings", rules="tavern")
    await club.turn(club.alice, "111234")
    assert "banked **1,000**" in club.transcript
    assert "to 2,000" in club.text
    assert "No saved set" in whispered(await club.admin("delete", name="gran's *rules*"))


async def test_twenty_saved_sets_on_their_own_server_only(club):
    assert "Give a rules code" in whispered(await club.admin("save", name="ours"))
    assert "preset" in whispered(await club.admin("save", name="Classic", rules="basic"))
    for number in range(20):
        await club.admin("save", name=f"{number:*<32}", rules="zilch")
    assert "already has 20" in whispered(await club.admin("save", name="more", rules="basic"))
    assert len(await club.alice.autocomplete(club.channel, "farkle start", "rules", "")) == 25
    other = club.env.create_guild()
    stranger = other.add_member(club.env.create_user("Dee"))
    channel = other.create_text_channel("games")
    assert [each["value"] for each in await stranger.autocomplete(channel, "farkle start", "rules", "")] == list(
        PRESETS
    )


async def test_the_defaults_apply_and_options_override_them(club):
    await club.admin("settings", rules="zilch", timer="day")
    await club.slash(club.alice, "start", target=3000)
    table = await club.table()
    assert table.options.timer == "day"
    assert table.rules.nothing == 500
    assert table.rules.target == 3000


async def test_games_start_only_in_the_allowed_channels(club):
    allowed = club.guild.create_text_channel("dice")
    panel = (await club.admin("settings")).response
    await club.pick(club.mod, panel, [allowed])
    assert f"<#{allowed.id}>" in whispered(await club.slash(club.alice, "start"))
    club.channel = allowed
    await club.slash(club.alice, "start")
    assert await club.table()


async def test_a_thread_per_game(club):
    await club.admin("settings", threads=True)
    told = [said(await club.slash(host, "start")) for host in (club.alice, club.bob)]
    assert [f"<#{thread.id}>" in line for thread, line in zip(club.channel.threads, told, strict=True)] == [True] * 2
    club.channel = club.channel.threads[0]
    await club.press(club.alice, "Start")
    assert club.button("Roll")


async def test_one_person_cannot_fill_a_server_with_threads(club):
    await club.admin("settings", threads=True)
    told = [whispered(await club.slash(club.alice, "start")) for _ in range(6)]
    assert len(club.channel.threads) == 5
    assert "5 games" in told[-1]


async def test_the_spoken_farkle_can_be_turned_off_but_not_the_written_one(club):
    await club.admin("settings", spoken=False)
    await club.start(club.alice, club.bob)
    await club.turn(club.alice, "223466")
    assert yells(club.transcript)
    assert not any(body.get("tts") for body in club.sent())


async def test_quiet_mode_edits_one_message_and_pings_nobody(club):
    await club.admin("settings", quiet=True)
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "223466")
    club.load("666666")
    await club.press(club.bob, "Roll")
    assert yells(club.text.splitlines()[0])
    await club.press(club.bob, "Bank")
    assert "FAARKLE" not in club.text
    await club.turn(club.alice, "223466")
    (message,) = club.history
    assert yells(text(message).splitlines()[0])
    assert "Bob wins" in text(message)
    assert message.attachments
    assert not any(body.get("tts") or any(body["allowed_mentions"].values()) for body in club.sent())
