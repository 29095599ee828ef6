"""Opening a lobby, taking seats and setting house rules."""

import pytest
import simcord
from msgspec.structs import replace

from bot.game import PRESETS, codes
from bot.game.rules import RULES
from bot.words.house_rules import WORDING
from cogs.farkle.lobby.forms import FORMS
from tests.support import messages
from tests.support.club import said, text, whispered


async def test_the_lobby_seats_the_host_and_spells_out_the_rules(club):
    await club.slash(club.alice, "start", rules="Basic", target=5000, opening=350, three_ones=300)
    assert all(part in club.text for part in ("**Alice** ⭐", "Basic, with 3", "5,000"))
    options = text(await club.options(club.alice))
    assert all(part in options for part in ("Three 1s: 300", "score: 350"))
    assert "Three 2s to 6s" in text(await club.options(club.bob))


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"target": 10025}, "Target must be a multiple of 50 from 500 to 50,000"),
        ({"opening": 75}, "Opening score must be a multiple of 50 from 0 to 2,000"),
        ({"rules": "poker"}, "classic, basic, five"),
        ({"rules": "F1-ANF6ITLZFCQ"}, "damaged"),
    ],
)
async def test_bad_options_get_a_private_answer_and_no_lobby(club, options, told):
    assert told in whispered(await club.slash(club.alice, "start", **options))
    assert not club.history
    assert not await club.table()


@pytest.mark.parametrize("options", [{"target": 5}, {"opening": -50}, {"computers": 10}])
async def test_discord_itself_refuses_a_number_out_of_range(club, options):
    with pytest.raises(simcord.SetupError, match="must be"):
        await club.slash(club.alice, "start", **options)


async def test_a_busy_channel_answers_privately_with_a_seat(club):
    await club.slash(club.alice, "start")
    assert "There is a seat for you" in whispered(await club.slash(club.bob, "start"))


async def test_only_the_host_runs_the_lobby_and_the_role_passes_on(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    assert "already have a seat" in whispered(await club.press(club.bob, "Join"))
    for label in ("Start", "Add computer"):
        assert "Only the host" in whispered(await club.press(club.bob, label))
    options = await club.options(club.alice)
    await club.press(club.alice, "Leave")
    assert "**Bob** ⭐" in club.text
    for label in ("Cancel", "Change rules", "Allow hints"):
        assert "Only the host" in whispered(await club.press(club.alice, label, options))
    await club.option(club.bob, "Cancel")
    assert "cancelled" in club.transcript
    assert not await club.table()


async def test_ten_seats_and_no_more(club):
    await club.slash(club.alice, "start")
    results = [await club.press(club.member(f"guest{number}"), "Join") for number in range(10)]
    assert [bool(whispered(result)) for result in results] == [False] * 9 + [True]


async def test_the_lobby_outlives_a_restart_and_the_chosen_player_begins(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    await club.press(club.cleo, "Join")
    await club.choose(club.alice, "first", str(club.cleo.id))
    await club.restart()
    await club.press(club.bob, "Leave")
    await club.press(club.alice, "Start")
    assert await club.mover() is club.cleo


async def test_who_begins_is_random_by_default(club):
    firsts = set()
    while len(firsts) < 2:
        await club.slash(club.alice, "start")
        await club.press(club.bob, "Join")
        await club.press(club.alice, "Start")
        firsts.add((await club.mover()).id)
        await club.slash(club.alice, "end")
        assert len(club.history) < 150


async def fill(club, title, **entries):
    form = await club.press(club.alice, title, await club.editor(club.alice))
    fields = [part for part in messages.walk(form.modal["components"]) if "custom_id" in part]
    shown = {
        part["custom_id"]: part.get("value") or next(option["value"] for option in part["options"] if option["default"])
        for part in fields
    }
    values = {name: [value] if WORDING[name].choices else value for name, value in (shown | entries).items()}
    return await club.alice.submit_modal(form, values)


async def test_every_rule_can_be_set_from_the_lobby(club):
    assert sorted(name for form in FORMS.values() for name in form) == sorted(RULES)
    await club.slash(club.alice, "start")
    await club.choose(club.alice, "preset", "zilch")
    await fill(club, "Dice", alike="adding")
    await fill(club, "Straights", straight=" 2 500 ", low_straight="1.500")
    await fill(club, "Combinations", three_pairs="")
    await fill(club, "Turns", piggyback="True")
    await fill(club, "Ending", target="5,000")
    changes = {"straight": 2500, "low_straight": 1500, "three_pairs": 0, "piggyback": True, "target": 5000}
    rules = replace(PRESETS["zilch"], alike="adding", **changes)
    assert (await club.table()).rules == rules
    assert "Rules: Zilch" in club.text
    options = text(await club.options(club.alice))
    assert all(part in options for part in ("✏️ Straight 1-6: 2,500", "✏️ Piggyback: on"))
    assert codes.encode(rules) in whispered(await club.slash(club.bob, "rules"))


async def test_a_bad_field_is_named_and_the_other_edits_are_kept(club):
    await club.slash(club.alice, "start", rules="five")
    told = whispered(await fill(club, "Straights", low_straight="lots", high_straight="750", straight="500"))
    assert "Straight 1-5 must be" in told
    assert "Straight 1-6 needs six dice" in told
    assert (await club.table()).rules == replace(PRESETS["five"], high_straight=750)


async def test_a_form_sent_after_the_start_changes_nothing(club):
    await club.slash(club.alice, "start")
    form = await club.press(club.alice, "Straights", await club.editor(club.alice))
    await club.press(club.alice, "Start")
    result = await club.alice.submit_modal(form, dict.fromkeys(FORMS["straights"], "5000"))
    assert "already started" in whispered(result)
    assert (await club.table()).game.rules == PRESETS["classic"]


async def test_piggyback_by_buttons(club):
    await club.start(club.alice, club.bob, rules=codes.encode(replace(PRESETS["quick"], piggyback=True)))
    await club.turn(club.alice, "666234")
    club.load("123")
    await club.press(club.bob, "Take over 600")
    await club.press(club.bob, "Bank 700")
    assert [seat.score for seat in (await club.table()).game.seats] == [600, 700]


async def test_score_explains_a_throw(club):
    told = said(await club.slash(club.alice, "score", dice="1-2-4-5-5-5"))
    assert "three 5s + a 1 = 600, 2 dice left" in told
    assert told.count("\n- ") == 7
    assert "Nothing scores" in said(await club.slash(club.alice, "score", dice="223366", rules="basic"))
    assert "Dice must be" in whispered(await club.slash(club.alice, "score", dice="789"))


async def test_score_says_how_it_read_a_run_that_is_no_straight(club):
    assert "I read that as 5 dice: 2 3 4 5 6." in said(await club.slash(club.alice, "score", dice="2-6"))


async def test_a_form_from_before_a_repost_changes_the_new_lobby(club):
    await club.slash(club.alice, "start")
    form = await club.press(club.alice, "Straights", await club.editor(club.alice))
    await club.slash(club.bob, "board")
    await club.alice.submit_modal(form, dict.fromkeys(FORMS["straights"], "5000"))
    assert "Classic, with 3 changes" in club.text
    assert club.transcript.count("who's in") == 1
