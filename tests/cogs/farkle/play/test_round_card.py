"""All at once, as its players see it."""

import asyncio
import re

import pytest

from bot.game import audit
from bot.table.clock import DAY
from bot.words.dice import KEYCAPS
from tests.support import messages
from tests.support.club import attached, payload, said, text, whispered
from tests.support.contests import BUST
from tests.support.fake import FakeDiscord
from tests.support.players import Party
from tests.support.process import Bot, until


@pytest.fixture
async def three(club):
    await club.all_at_once(club.alice, club.bob, club.cleo)
    return club


def plain(words):
    """Write dice as digits, and dim ones in brackets."""
    return re.sub(r"<:die_(\d):\d+>", r"\1", re.sub(r"<:die_(\d)_dim:\d+>", r"(\1)", words))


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


async def test_each_seat_says_how_it_stands_and_what_each_button_would_do(three):
    await three.play(three.bob, "122346", "23466")
    three.load("266534", "162366")
    await three.press(three.alice, "Roll")
    await three.press(three.cleo, "Roll")
    assert plain(three.text).partition("🎲 ")[2].splitlines()[:8] == [
        "**Round 1** · to 10,000",
        "`0` **Alice** · 450 short",
        "-# 5(2)(3)(4)(6)(6) roll 5 dice: 8% risk",
        "`0` Bob 💥 -100",
        "`0` **Cleo** · Bank +700",
        "-# 1666(2)(3) 2 dice: 44% 🤏5: 8%",
        "-# Waiting for Alice and Cleo",
        "-# A first bank needs 500",
    ]


async def test_without_the_applications_emojis_it_is_still_plain_which_dice_score(three):
    three.bot.parts.emojis.clear()
    three.bot.parts.emojis.update(KEYCAPS)
    await three.play(three.bob, BUST)
    three.load("266534")
    await three.press(three.alice, "Roll")
    assert three.text.startswith("-# **Bob** scores nothing\n# FAARKLE!\n")
    assert "5\ufe0f\u20e3⚁⚂⚃⚅⚅ roll 5" in three.text


async def test_a_bust_heads_the_card_at_once_with_its_letters_and_dice(three):
    await three.play(three.bob, "666234", "234")
    caption, letters, dice, taunt = plain(three.text).splitlines()[:4]
    assert caption == "-# FAARKLE! **Bob** loses **600**"
    assert letters.count("<:yell_2_") == 7
    assert dice == "234 none scores"
    assert "Round" not in taunt


@pytest.mark.parametrize("computers", [0, 5])
async def test_a_bust_by_too_many_says_so(club, computers):
    await club.all_at_once(club.alice, club.bob, rules="cinq-mille", target=500, computers=computers)
    await club.play(club.alice, "66623")
    assert club.text.startswith("-# FAARKLE! **Alice**: too many\n")


async def test_hot_dice_head_the_card_for_as_long_as_they_are_on_the_table(three):
    await three.play(three.cleo, BUST)
    three.load("123456", "122346")
    await three.press(three.bob, "Roll")
    assert three.text.startswith("### 🔥 **Hot dice!**\n**Bob** has **1,500** at stake")
    await three.press(three.bob, "Roll")
    assert three.text.startswith("-# FAARKLE! **Cleo**")


async def test_a_new_leader_is_announced_and_crowned_and_a_big_bank_is_cheered(three):
    await three.play(three.bob, "222333")
    assert three.text.startswith("### 👑 **New leader!**\n💰 **Bob** banked **2,500**")
    await three.play(three.cleo, "123456")
    assert three.text.startswith("### 🎉 **What a haul!**\n💰 **Cleo** banked **1,500**")
    assert "`2,500` Bob👑 ✅ +2,500\n`1,500` Cleo ✅ +1,500" in three.text


async def test_what_ends_a_round_heads_the_next_card_though_a_computer_has_played_since(club):
    club.load(BUST)
    await club.all_at_once(club.alice, club.bob, computers=1, target=20_000)
    await club.play(club.alice, "666234")
    club.load(BUST, "666666", "122346", "12346", "1236", "123", "12", "1")  # more than the computer will throw
    await club.press(club.bob, "Roll")
    assert club.text.startswith("-# FAARKLE! **Bob**")
    assert re.search(r"Round 2.*Sigma🤖👑 ✅ \+3,", club.text, re.DOTALL)


async def test_each_bust_on_the_card_takes_one_yell_from_everyone_else(three):
    await three.play(three.alice, BUST)
    await three.press(three.bob, "Yell")
    assert "📣 Bob: **FAAARKLE!**\n" in three.text
    await three.play(three.bob, BUST)
    assert "📣" not in three.text
    await three.press(three.alice, "Yell")
    await three.press(three.mod, "Yell")
    assert "📣 Alice, Mod: **FAAAARKLE!**\n" in three.text
    assert "already" in whispered(await three.press(three.alice, "Yell"))
    assert "is yours" in whispered(await three.press(three.bob, "Yell"))


async def test_yell_says_so_when_the_card_shows_no_bust(three):
    assert "Save your breath" in whispered(await three.press(three.bob, "Yell"))
    await three.play(three.alice, BUST)
    await three.play(three.cleo, "666234")
    assert "Save your breath" in whispered(await three.press(three.bob, "Yell"))


async def test_yells_on_the_card_outlast_a_restart_and_stay_on_the_rounds_record(three):
    card = three.board
    await three.play(three.alice, "666234", "234")
    await three.press(three.bob, "Yell")
    await three.restart()
    three.load("122346")
    await three.press(three.bob, "Roll")
    assert "📣 Bob: **FAAARKLE!**" in three.text
    await three.play(three.bob, "23466")
    await three.play(three.cleo, BUST)
    record = next(message for message in three.history if message.id == card.id)
    assert "📣 **FAAARKLE!** Bob" in text(record)
    assert "already" in whispered(await three.press(three.bob, "Yell", record))


async def test_the_buttons_are_the_same_all_through_a_round(three):
    def buttons():
        return [(each["label"], each["custom_id"], each["disabled"]) for each in messages.buttons(payload(three.board))]

    before = buttons()
    await three.play(three.alice, BUST)
    await three.press(three.bob, "Yell")
    await three.play(three.bob, "666666")
    assert buttons() == before


async def test_a_bust_through_more_is_told_there_with_its_dice(three):
    three.load("666234", "234")
    await three.press(three.bob, "Roll")
    hand = (await three.press(three.bob, "More")).response
    await three.press(three.bob, "Roll 3", hand)
    assert re.search(r"FAARKLE! \*\*Bob\*\* loses \*\*600\*\*.*## 2 3 4", plain(text(hand)), re.DOTALL)


async def test_an_exact_finish_has_no_odds_on_the_card_or_under_more(club):
    await club.all_at_once(club.alice, club.bob, rules="cinq-mille", target=1000)
    club.load("11123")
    await club.press(club.alice, "Roll")
    assert "111(2)(3) exactly on target" in plain(club.text)
    assert "%" not in said(await club.press(club.alice, "More"))


async def test_leaving_is_told_though_it_ends_the_round(three):
    await three.play(three.alice, "666234")
    await three.play(three.bob, "555234")
    await three.confirm(three.cleo, "leave")
    record, card = map(text, three.history[-2:])
    assert "🚪 **Cleo** left the game." in record
    assert "left the game" not in card


@pytest.mark.parametrize("has_banked", [False, True])
async def test_leaving_in_mid_round_is_told_once(three, has_banked):
    if has_banked:
        await three.play(three.cleo, "666234")
    await three.confirm(three.cleo, "leave")
    assert three.transcript.count("left the game") == 1
    await three.play(three.alice, "122346", BUST[:5])
    await three.play(three.bob, BUST)
    assert three.transcript.count("left the game") == 1


async def test_computers_last_turns_are_told_when_they_end_the_game(club):
    club.load(BUST, BUST)
    await club.all_at_once(club.alice, computers=2, rules="quick")
    club.load("666666", "122346", "23466", BUST)
    await club.press(club.alice, "Roll")
    await club.press(club.alice, "Bank")
    assert "Alice** goes out!" in club.transcript
    assert re.search(r"🤖\s-100.*FAARKLE!.*throws nothing", club.text, re.DOTALL)


async def test_a_third_farkles_penalty_is_warned_of(club):
    await club.all_at_once(club.alice, club.bob, rules="ten-rounds")
    for throw in ("666234", BUST, BUST):
        assert "⚠️" not in club.text
        await club.play(club.alice, throw)
        await club.play(club.bob, "666234")
    assert "**Alice**⚠️\n" in club.text
    assert "⚠️ a third farkle costs 500" in club.text


async def test_a_penalty_is_shown_apart_from_what_was_at_stake(club):
    await club.all_at_once(club.alice, club.bob, rules="ten-rounds")
    for throw in ("666234", BUST, BUST):
        await club.play(club.alice, throw)
        await club.play(club.bob, "666234")
    await club.play(club.alice, "666234", "234")
    assert "**Alice** loses **600**" in club.text
    assert "💥 -600 (-500)" in club.text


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
    assert "**Bob** · 300 short" in three.text


async def test_more_lets_a_person_choose_dice_by_hand(three):
    three.load("115234", "12346")
    await three.press(three.bob, "Roll")
    hand = (await three.press(three.bob, "More")).response
    await three.press(three.bob, "5", hand)
    await three.press(three.bob, "Roll 5", hand)
    assert "**Bob** · 350 short" in three.text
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
    assert "is yours" in whispered(await three.press(three.bob, "Yell", record))
    await three.press(three.alice, "Yell", record)
    assert "📣 **FAAARKLE!** Alice" in text(three.history[-3])


async def test_computers_have_played_when_the_card_appears(club):
    await club.all_at_once(club.alice, computers=2)
    assert "Waiting for Alice" in club.text
    assert sum("Round 1" in messages.text(body) for body in club.sent()) == 1


async def test_a_quiet_game_keeps_to_one_message_headed_by_the_last_round(club):
    await club.admin("settings", quiet=True)
    await club.all_at_once(club.alice, club.bob)
    await club.play(club.bob, "666234")
    await club.play(club.alice, BUST)
    await club.press(club.bob, "Yell")
    (only,) = club.history
    assert re.search(r"Bob\*\*\s\+600.*FAARKLE!.*📣.*Round 2", text(only), re.DOTALL)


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
    assert "**Cleo** throws nothing" in three.transcript
    assert "`600` **Bob**" in three.text


async def test_someone_who_misses_a_round_is_not_waited_for_until_they_press_roll(three):
    await three.play(three.alice, "666234")
    await three.play(three.bob, "666234")
    await three.env.advance_time(121)
    assert "Now away: **Cleo**" in three.transcript
    assert "Cleo 💤 away" in three.text
    assert "Press **Roll** to play again" in whispered(await three.press(three.cleo, "Bank"))
    three.load("555234")
    await three.press(three.cleo, "Roll")
    assert "**Cleo** · Bank +500" in three.text


async def test_the_highest_score_keeps_the_crown_while_its_player_is_away(three):
    await three.play(three.alice, BUST)
    await three.play(three.bob, "555234")
    three.load("666234")
    await three.press(three.cleo, "Roll")
    await three.env.advance_time(121)
    assert three.text.startswith("### 👑 **New leader!**\n💰 **Cleo** banked **600**")
    assert "`500` **Bob**\n" in three.text
    assert "`600` Cleo👑 💤 away" in three.text


async def test_in_the_last_round_the_score_to_beat_is_not_that_of_someone_away(club):
    await club.all_at_once(club.alice, club.bob, club.cleo, rules="ten-rounds")
    for _ in range(8):
        for member, throw in ((club.alice, "555234"), (club.bob, "444236"), (club.cleo, "666234")):
            await club.play(member, throw)
    await club.play(club.alice, "555234")
    await club.play(club.bob, "444236")
    await club.env.advance_time(31)
    assert "beat 4,500\n`4,500` **Alice**👑" in club.text
    assert "`4,800` Cleo 💤 away" in club.text


async def test_a_bank_stops_heading_the_card_when_its_player_leaves(club):
    await club.all_at_once(club.alice, club.bob, club.cleo, rules="quick")
    await club.play(club.bob, "666234")
    await club.play(club.cleo, "555234")
    await club.play(club.alice, "666666")
    assert "**Alice** banked" in club.text
    await club.confirm(club.alice, "leave")
    assert "**Alice** banked" not in club.text


async def test_a_computer_is_marked_as_one_in_a_headline(club):
    club.load("666666")
    await club.all_at_once(club.alice, computers=1, rules="quick")
    assert "💰 **Sigma**🤖 banked" in club.text


async def test_a_game_of_days_calls_everyone_and_reminds_only_the_late(club):
    await club.all_at_once(club.alice, club.bob, club.cleo, timer="day")
    assert len(club.history[-1].mentions) == 3
    await club.play(club.alice, BUST)
    await club.env.advance_time(DAY - 3600)
    assert {user.id for user in club.history[-1].mentions} == {club.bob.id, club.cleo.id}


async def test_once_someone_has_finished_exactly_nobody_else_is_urged_to_bank(club):
    await club.all_at_once(club.alice, club.bob, rules="cinq-mille", target=1000)
    await club.play(club.alice, "11123")
    club.load("11123")
    await club.press(club.bob, "Roll")
    assert club.text.startswith("### 🏁 **Target reached!**\n💰 **Alice** banked **1,000**\n🏁 **Last round!**")
    assert "**Bob** · cannot win" in club.text
    assert "not enough to win" in said(await club.press(club.bob, "More"))


async def finished(club):
    await club.all_at_once(club.alice, club.bob, rules="quick")
    await club.play(club.bob, "122346")
    await club.play(club.alice, "666666")
    assert "Last turn!** **2,950** needed to beat Alice on 3,000" in club.text
    await club.play(club.bob, "666234")


async def test_it_is_ranked_and_reviewed_with_estimates(club):
    await finished(club)
    assert "Alice wins" in club.text
    assert "rating" in club.text
    review = await club.press(club.bob, "Review")
    assert "Best turn: **3,000**, Alice" in said(review)
    assert "best moves (estimate)" in said(review)
    assert messages.find(payload(review.response), "Dice key")
    assert "Luck" in said(await club.slash(club.bob, "stats"))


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


@pytest.mark.parametrize("language", ["en", "es", "de", "fr", "pt-BR"])
async def test_ten_long_names_stay_within_discords_limits(club, language):
    await club.admin("settings", quiet=True, all_at_once=True)
    crowd = [club.member("*_" * 15 + f"{number}") for number in range(10)]
    await club.slash(crowd[0], "start", opening=0)
    for member in crowd[1:]:
        await club.press(member, "Join")
    start = club.button("Start")["custom_id"]
    await club.speak(language)
    await crowd[0].click(club.history[-1], custom_id=start)
    club.load(*[BUST] * 10, *["122346"] * 10)
    for action, members in (("roll", crowd * 2), ("yell", crowd[:3])):
        for member in members:
            button = messages.by_action(payload(club.history[-1]), action)
            await member.click(club.history[-1], custom_id=button["custom_id"])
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
        assert all(dice.count("<:die_") == 6 or "💥" in line for line, dice in map(party._lines, party.people))
        await party.finish()
        assert not [call for call in fake.calls if "channels" in call]
