"""All at once, as its players see it."""

import asyncio
import re

import pytest

from bot.game import audit
from bot.table.clock import DAY
from tests.support import messages
from tests.support.club import attached, payload, said, text, whispered
from tests.support.contests import BUST, latest
from tests.support.fake import FakeDiscord
from tests.support.players import Party
from tests.support.process import Bot, until


@pytest.fixture
async def three(club):
    await club.all_at_once(club.alice, club.bob, club.cleo)
    return club


def plain(words):
    return re.sub(r"<:die_(\d):\d+>", r"\1", words)


async def test_the_lobby_offers_it_from_three_seats_and_under_options_with_two(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    assert not club.button("All at once")
    assert messages.find(payload(await club.options(club.alice)), "All at once")
    await club.press(club.cleo, "Join")
    assert "**All at once**: everyone plays each round together" in club.text
    assert "Only the host" in whispered(await club.press(club.bob, "All at once"))


async def test_the_lobby_says_what_will_not_apply(club):
    await club.slash(club.alice, "start", computers=1)
    await club.press(club.bob, "Join")
    await club.option(club.alice, "Allow hints")
    await club.choose(club.alice, "first", str(club.bob.id))
    assert "It has no hints. Nobody goes first in it." in club.text


async def test_a_server_makes_it_the_usual_way_and_the_host_can_still_take_turns(club):
    await club.admin("settings", all_at_once=True)
    await club.slash(club.alice, "start", computers=2)
    assert "This game is all at once" in club.text
    await club.press(club.alice, "Take turns")
    assert not (await club.table()).game.all_at_once


async def test_each_seat_has_two_lines_that_say_how_it_stands(three):
    await three.play(three.bob, "122346", "23466")
    three.load("666234", "122346")
    await three.press(three.alice, "Roll")
    await three.press(three.cleo, "Roll")
    assert plain(three.text).splitlines()[:8] == [
        "🎲 **Round 1** · to 10,000",
        "`0` **Alice** · bank 600",
        "666234 roll 3: 28%",
        "`0` Bob",
        "💥 **FAARKLE!** -100",
        "`0` **Cleo** · 100 of 500",
        "122346 roll 5: 8%",
        "-# Waiting for 2 players",
    ]


async def test_a_press_that_cannot_count_gets_its_reason(three):
    assert "Press **Roll** first" in whispered(await three.press(three.alice, "Bank"))
    assert "Press **Roll** first" in whispered(await three.press(three.alice, "Keep fewest"))
    three.load("333526")
    await three.press(three.alice, "Roll")
    assert "150 more to open" in whispered(await three.press(three.alice, "Bank"))
    await three.play(three.bob, BUST)
    assert "no move left in this round" in whispered(await three.press(three.bob, "Roll"))
    assert "There is a seat for you" in whispered(await three.press(three.mod, "Roll"))


async def test_keep_fewest_keeps_one_die(three):
    three.load("115234", "12346")
    await three.press(three.bob, "Roll")
    await three.press(three.bob, "Keep fewest")
    assert "**Bob** · 200 of 500" in three.text


async def test_more_lets_a_person_choose_dice_by_hand(three):
    three.load("115234", "12346")
    await three.press(three.bob, "Roll")
    hand = (await three.press(three.bob, "More")).response
    await three.press(three.bob, "5", hand)
    await three.press(three.bob, "Roll 5", hand)
    assert "**Bob** · 150 of 500" in three.text
    assert "Turn total **150**" in text(hand)


async def test_a_round_with_busts_leaves_one_faarkle_that_is_spoken_once(three):
    card = three.board
    await three.play(three.alice, "122346", "23466")
    await three.play(three.bob, "666234", "234")
    await three.play(three.cleo, "555234")
    record, speech, board = three.history[-3:]
    assert record.id == card.id
    assert re.search(
        r"FAARKLE! \*\*Bob\*\* loses \*\*600\*\*.*💥 \*\*Alice\*\*\s-100\n💰 \*\*Cleo\*\*\s\+500",
        text(record),
        re.DOTALL,
    )
    assert speech.content.startswith("FAARKLE!")
    assert "Round 2" in text(board)
    assert "is yours" in whispered(await three.press(three.alice, "Yell", record))
    await three.press(three.cleo, "Yell", record)
    assert "📣 **FAAARKLE!** Cleo" in text(latest(three, "Yell"))


async def test_computers_have_played_when_the_card_appears(club):
    await club.all_at_once(club.alice, computers=2)
    assert "Waiting for Alice" in club.text
    assert sum("Round 1" in messages.text(body) for body in club.sent()) == 1


async def test_a_quiet_game_keeps_to_one_message_headed_by_the_last_round(club):
    await club.admin("settings", quiet=True)
    await club.all_at_once(club.alice, club.bob)
    await club.play(club.alice, BUST)
    await club.play(club.bob, "666234")
    await club.press(club.bob, "Yell")
    (only,) = club.history
    assert re.search("FAARKLE!.*📣.*Round 2", text(only), re.DOTALL)


async def test_a_quiet_games_yell_is_for_the_bust_at_its_head_though_someone_has_bust_since(club):
    await club.admin("settings", quiet=True)
    await club.all_at_once(club.alice, club.bob)
    await club.play(club.alice, BUST)
    await club.play(club.bob, "666234")
    await club.play(club.bob, BUST)
    await club.press(club.bob, "Yell")
    assert "📣" in club.text


async def test_a_break_in_mid_round_outlasts_a_restart(three):
    three.load("666234")
    await three.press(three.bob, "Roll")
    await three.play(three.cleo, BUST)
    for member in (three.alice, three.bob, three.cleo):
        await three.slash(member, "break")
    assert "waiting for Alice and Bob, with **600** at stake" in three.text
    await three.restart(down=DAY)
    for member in (three.alice, three.bob, three.cleo):
        await three.press(member, "Resume")
    await three.press(three.bob, "Bank")
    await three.play(three.alice, "555234")
    assert "**Cleo** throws nothing" in text(latest(three, "Yell"))
    assert "`600` **Bob**" in three.text


async def test_someone_who_misses_a_round_is_not_waited_for_until_they_are_back(three):
    await three.play(three.alice, "666234")
    await three.play(three.bob, "666234")
    await three.env.advance_time(121)
    assert "Away until they press **I'm back**: **Cleo**" in three.transcript
    assert "Cleo\n💤 away" in three.text
    await three.press(three.cleo, "I'm back")
    assert "**Cleo**\n⏳ press Roll" in three.text


async def test_a_game_of_days_calls_everyone_and_reminds_only_the_late(club):
    await club.all_at_once(club.alice, club.bob, club.cleo, timer="day")
    assert len(club.history[-1].mentions) == 3
    await club.play(club.alice, BUST)
    await club.env.advance_time(DAY - 3600)
    assert {user.id for user in club.history[-1].mentions} == {club.bob.id, club.cleo.id}


async def test_the_card_says_when_an_exact_finish_has_made_this_round_the_last(club):
    await club.all_at_once(club.alice, club.bob, rules="cinq-mille", target=1000)
    await club.play(club.alice, "11123")
    assert club.text.startswith("🏁 **Last round** · best 1,000")


async def finished(club):
    await club.all_at_once(club.alice, club.bob, rules="quick")
    await club.play(club.bob, "122346")
    await club.play(club.alice, "666666")
    assert "Last turn!** **2,950** needed to beat Alice on 3,000" in club.text
    await club.play(club.bob, "666234")


async def test_it_is_ranked_and_reviewed_without_skill(club):
    await finished(club)
    assert "Alice wins" in club.text
    assert "rating" in club.text
    review = await club.press(club.bob, "Review")
    assert "Best turn: **3,000**, Alice" in said(review)
    assert "not judged" in said(review)
    assert messages.find(payload(review.response), "Dice key")
    assert "Luck" not in said(await club.slash(club.bob, "stats"))


async def test_a_rematch_is_all_at_once_too(club):
    await finished(club)
    await club.press(club.alice, "Rematch")
    await club.press(club.bob, "Join")
    assert "Series: **Alice 1 – 0 Bob**" in club.text
    await club.press(club.alice, "Start")
    assert club.button("Keep fewest")


async def test_it_has_a_score_sheet_and_an_export(club):
    await finished(club)
    assert (await attached(club, await club.slash(club.bob, "sheet", game="last"))).startswith(b"%PDF")
    history = (await club.slash(club.bob, "history")).response
    exported = await club.choose(
        club.bob, "export", messages.menus(payload(history))[0]["options"][0]["value"], history
    )
    assert audit.read(await attached(club, exported)).events[0].all_at_once


@pytest.mark.parametrize("language", ["en", "es", "de", "fr", "pt_BR"])
async def test_ten_long_names_stay_within_discords_limits(club, language):
    await club.admin("settings", quiet=True, all_at_once=True)
    crowd = [club.member("*_" * 15 + f"{number}") for number in range(10)]
    await club.slash(crowd[0], "start", opening=0)
    for member in crowd[1:]:
        await club.press(member, "Join")
    start = club.button("Start")["custom_id"]
    await club.speak(language)
    await crowd[0].click(club.history[-1], custom_id=start)
    club.load(*[BUST] * 10, *["123456"] * 10)
    for member in crowd * 2:
        roll = messages.by_action(payload(club.history[-1]), "roll")
        await member.click(club.history[-1], custom_id=roll["custom_id"])
    assert text(club.history[-1]).count("<:die_") == 66
    messages.check_limits(payload(club.history[-1]) | {"flags": messages.V2})


@pytest.mark.slow
@pytest.mark.parametrize("in_a_group_chat", [False, True])
async def test_ten_people_pressing_together_all_count_and_need_no_call_with_the_bots_token(tmp_path, in_a_group_chat):
    async with FakeDiscord() as fake, Bot(fake, tmp_path):
        party = Party(fake, 10)
        if in_a_group_chat:
            party.channel = fake.chat(party.host)
        await party.begin(rules="quick")
        fake.calls.clear()
        fake.delay = lambda *_: party.random.uniform(0, 0.03)
        card = party.board
        await asyncio.gather(*(party.burst(user, card, *[party.button("Roll")] * 2) for user in party.people))
        await until(lambda: "⏳" not in party.text)
        assert all(line.count("<:die_") == 6 or "FAARKLE" in line for line in party.text.splitlines()[2:21:2])
        await party.finish()
        assert not [call for call in fake.calls if "channels" in call]
