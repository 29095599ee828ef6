"""The short lobby, and what Options gives each person."""

from msgspec.structs import replace

from bot.game import PRESETS, codes
from tests.support import messages
from tests.support.club import labels, payload, text


async def rules_on_offer(club):
    menu = messages.menus(payload(await club.options(club.alice)))[0]
    return {option["label"].split(" · ")[0]: option["value"] for option in menu["options"]}


async def test_a_lobby_has_five_buttons_and_no_menu_or_fingerprint(club):
    await club.slash(club.alice, "start", computers=1)
    assert labels(club.board) == ["Join", "Leave", "Start", "Add computer", "Options"]
    assert not messages.menus(payload(club.board))
    assert "fingerprint" not in club.text


async def test_the_lobby_gives_the_step_that_fits(club):
    await club.slash(club.alice, "start")
    assert "Friends press **Join**" in club.text
    await club.press(club.alice, "Add computer")
    assert "**Alice** presses **Start**" in club.text
    assert "Join" not in club.text


async def test_anyone_reads_the_rules_the_code_and_the_fingerprint_that_the_start_makes_public(club):
    await club.slash(club.alice, "start")
    fingerprint = (await club.table()).dice.fingerprint
    options = await club.options(club.cleo)
    assert all(part in text(options) for part in ("Three 1s", codes.encode(PRESETS["classic"]), fingerprint))
    assert not labels(options)
    await club.press(club.alice, "Start")
    assert "Game on!" in text(club.history[0])
    assert fingerprint in text(club.history[0])


async def test_a_moderator_can_only_cancel(club):
    await club.slash(club.alice, "start")
    options = await club.options(club.mod)
    assert labels(options) == ["Cancel"]
    await club.press(club.mod, "Cancel", options)
    assert "cancelled" in club.transcript


async def test_choosing_a_saved_set_changes_the_lobby_and_the_options(club):
    await club.admin("save", name="Ours", rules="zilch")
    await club.slash(club.alice, "start")
    options = await club.options(club.alice)
    await club.choose(club.alice, "preset", (await rules_on_offer(club))["Ours"], options)
    assert "Rules: Ours" in club.text
    assert "Rules: Ours" in text(options)


async def test_the_host_is_offered_the_chats_last_rules(club):
    await club.start(club.alice, rules="zilch", target=5000)
    played = (await club.table()).rules
    await club.slash(club.alice, "end")
    await club.slash(club.alice, "start")
    assert (await club.table()).rules == PRESETS["classic"]
    await club.choose(club.alice, "preset", (await rules_on_offer(club))["As last time"])
    assert (await club.table()).rules == played


async def test_a_code_that_equals_no_known_set_takes_no_name_and_shows_its_target(club):
    await club.slash(club.alice, "start", rules=codes.encode(replace(PRESETS["quick"], three_ones=1000)))
    assert "**Rules: house rules** · to 3,000" in club.text
