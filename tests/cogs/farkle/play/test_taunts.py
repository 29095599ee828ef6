"""What is yelled at a bust, and cheered at a bank."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.game.events import TurnEnd
from bot.game.replay import begin
from bot.table import highlights, play
from bot.table.table import Playing
from bot.words.computers import COMPUTERS
from bot.words.language import ENGLISH
from cogs.farkle.play import remarks, taunts
from tests.support import messages, simulation
from tests.support.club import payload, text
from tests.support.tables import after, banking, mover, playing, rolling

POOLS = {
    name: pool for name, pool in vars(taunts).items() if name.isupper() and isinstance(pool, tuple) and len(pool) >= 10
}
BUST = "223466"
BANK = None
TAKE_OVER = "take over"


def last_record(*throws, **rules):
    table = playing(**{"target": 10_000} | rules)
    for before, faces in pairwise(["", *throws]):
        if before == TAKE_OVER:
            table = play.take_over(table, **mover(table), throw=lambda *_, faces=faces: tuple(map(int, faces))).table
        elif faces != TAKE_OVER:
            table = after(table, banking if faces is BANK else rolling(faces))
    return table.records[-1]


def test_there_are_a_hundred_different_short_taunts():
    lines = [line for pool in POOLS.values() for line in pool]
    assert len(set(lines)) == len(lines) >= 100
    assert max(map(len, lines)) <= 70


@pytest.mark.parametrize(
    ("pool", "throws", "rules"),
    [
        ("FIRST_THROW", [BUST], {}),
        ("AFTER_HOT_DICE", ["123456", BUST], {}),
        ("FORCED", ["444236", "234"], {"opening": 500}),
        ("FORCED", ["223344", BUST], {"must_roll_hot": True}),
        ("ONE_DIE", ["222554", "3"], {}),
        ("RUN", [BUST] * 4 + ["444236", "234"], {}),
        ("LAST_TURN", ["555234", BANK, "444236", "234"], {"target": 500}),
        ("SMALL", ["122346", "23466"], {}),
        ("MEDIUM", ["333246", "234"], {}),
        ("LARGE", ["666234", "234"], {}),
        ("HUGE", ["666623", "23"], {}),
    ],
)
def test_a_taunt_fits_what_happened_and_does_not_repeat_soon(pool, throws, rules):
    record = last_record(*throws, **rules)
    heard = {taunts.taunt(replace(record, farkles=number), "Ann", 77, ENGLISH) for number in range(10)}
    assert heard <= {worded(line, record) for line in POOLS[pool]}
    assert len(heard) >= 7


def worded(line, record):
    return line.format(name="Ann", lost=f"{record.turn.points:,}", run=record.seat.run)


def ever_heard(record):
    return {taunts.taunt(record, "Ann", seed, ENGLISH) for seed in range(10)}


OUT = ["555234", BANK]  # with a target of 500, so that the next turn is a last one
FIVE_DICE = {"dice": 5, "straight": 0, "three_pairs": 0, "two_triplets": 0}
# For each condition, a bust that meets it and one of the same pool that does not: (throws, rules).
CASES = {
    taunts._was_rare: [(([BUST], {}), (["444536", BANK, BUST, BUST], {"ending": "exactly", "target": 500}))],
    taunts._two_in_three: [
        (
            (["222554", "3"], {}),
            (["155234", BANK, BUST, "522346", "52346", "5234", "523", "54", "3"], {"ending": "exactly", "target": 500}),
        )
    ],
    taunts._began_with_six: [((["222554", "3"], {}), (["22254", "3"], FIVE_DICE))],
    taunts._worst: [
        (
            ([*OUT, "444236", "234"], {"target": 500}),
            ([BUST, "666234", "234", *OUT, "444236", "234"], {"target": 500}),
        )
    ],
    taunts._was_behind: [(([*OUT, BUST], {"target": 500}), ([BUST, BUST], {"ending": "rounds", "rounds": 1}))],
    taunts._could_have_won: [(([*OUT, "666234", "234"], {"target": 500}), ([*OUT, "444236", "234"], {"target": 500}))],
    taunts._could_bank: [
        (([*OUT, "444236", "234"], {"target": 500}), ([*OUT, BUST], {"target": 500})),
        ((["333246", "234"], {}), (["333246", BANK, TAKE_OVER, "234"], {"piggyback": True})),
        ((["666623", "23"], {}), (["666623", BANK, TAKE_OVER, "23"], {"piggyback": True})),
        (([BUST] * 4 + ["444236", "234"], {}), ([BUST] * 4 + ["444236", BANK, TAKE_OVER, "234"], {"piggyback": True})),
    ],
}


@pytest.mark.parametrize("line", taunts.CONDITIONS)
def test_a_line_that_claims_more_is_heard_only_of_a_bust_that_it_is_true_of(line):
    pairs = [[last_record(*throws, **rules) for throws, rules in pair] for pair in CASES[taunts.CONDITIONS[line]]]
    ((true_of, false_of),) = [pair for pair in pairs if line in taunts._pool(pair[0])]
    assert line in taunts._pool(false_of)
    assert worded(line, true_of) in ever_heard(true_of)
    assert worded(line, false_of) not in ever_heard(false_of)


def test_a_bust_on_taking_over_was_a_choice():
    record = last_record("333246", BANK, TAKE_OVER, "234", piggyback=True)
    assert not ever_heard(record) & {worded(line, record) for line in taunts.FORCED}


def test_no_line_calls_a_move_wrong_and_a_run_is_called_one():
    assert not [
        line for pool in POOLS.values() for line in pool if re.search("(?i)wrong,|greed|mistake|should have", line)
    ]
    assert all(re.search("in a row|running|straight", line) for line in taunts.RUN if "{run}" in line)


def test_throwing_away_the_game_is_louder_than_its_points():
    short = last_record("555234", BANK, "122346", "23466", target=500)
    enough = last_record("555234", BANK, "666234", "234", target=500)
    assert highlights.loudness(short) == 1
    assert highlights.loudness(enough) == 3


def test_the_levels_share_out_a_classic_games_busts_and_cheers_stay_rare(solved):
    records = []
    for seed in range(30):
        _, log = simulation.play(PRESETS["classic"], [partial(simulation.perfect, solved["classic"])] * 2, seed)
        table = replace(playing(), phase=Playing(begin(log[0])))
        for events in simulation.by_move(log):
            table = play.advance(table, events).table
            records += table.records[-1:] if any(isinstance(event, TurnEnd) for event in events) else ()
    levels = Counter(highlights.loudness(record) for record in records if record.turn.end == "farkled")
    shares = [levels[level] / levels.total() for level in range(4)]
    cheers = Counter(record.cheer for record in records if record.turn.end == "banked")
    print(shares, cheers, levels.total())
    assert shares == pytest.approx([0.5, 0.25, 0.2, 0.05], abs=0.07)
    assert 0.025 < shares[3] < 0.09
    assert 0.03 < 1 - cheers[None] / cheers.total() < 0.12


@pytest.mark.parametrize(
    ("cheer", "throws"),
    [
        (None, ["666234", BANK]),
        ("big", ["222333", BANK]),
        ("five", ["222223", BANK]),
        ("six", ["222222", BANK]),
        ("hot", ["222346", "155", "112233", BANK]),
        ("comeback", ["222333", BANK, BUST, BUST, "666623", BANK, BUST, "666623", "15", "666234", BANK]),
        ("lead", ["666623", BANK] * 14 + ["666234", BANK, "666623", BANK]),
    ],
)
def test_the_good_moments_are_cheered(cheer, throws):
    assert last_record(*throws).cheer == cheer


def test_each_computer_has_two_dozen_remarks_and_every_seat_a_name_of_its_own():
    assert all(len({line for pool in each for line in pool}) >= 24 for each in remarks.REMARKS.values())
    names = [name for computer in COMPUTERS.values() for name in computer.names]
    assert len(set(names)) == 30
    assert not re.search(r"\d", "".join(names))


async def test_four_levels_of_drawn_letters_and_a_picture_for_the_top_that_the_board_does_not_wait_for(club):
    await club.start(club.alice, club.bob, opening=0)
    for level, throws in enumerate([("153346", "2346"), ("333524", "23"), ("666123", "23"), ("222223", "3")]):
        count = len(club.history)
        await club.turn(await club.mover(), *throws)
        card, spoken, _ = club.history[count - 1 :]
        assert re.match(rf"-# FAARKLE! \*\*(Alice|Bob)\*\* .*\n# (<a?:yell_{level}_\w:\d+>){{7}}\n", text(card))
        assert [len(each) < 500_000 for each in [await club.read(file) for file in card.attachments]] == [True] * (
            level == 3
        )
        assert not re.search("Alice|Bob", spoken.content)
        assert spoken.content not in text(card)
    (gallery,) = [part for part in messages.walk(payload(card)["components"]) if part["type"] == 12]
    assert gallery["items"][0]["description"] == "FAARKLE! A throw of 3 loses 2,000 points."
    assert ["faarkle.gif" in str(body) for body in club.sent()[-2:]] == [False, True]


async def test_the_word_survives_when_its_emojis_are_refused(club):
    await club.start(club.alice, club.bob)
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await club.turn(club.alice, BUST)
    assert "\n# FAARKLE!\n" in club.transcript
    assert "**Alice** throws nothing" in club.transcript


async def test_in_quiet_mode_your_bust_stays_until_you_next_move(club):
    await club.admin("settings", quiet=True)
    await club.start(club.alice, computers=3)
    club.load("666623", "23", BUST, BUST, BUST, "155234")
    for _ in range(2):
        await club.press(club.alice, "Roll")
    assert "**Alice** loses **1,000**" in club.text
    assert club.text.count("FAARKLE!") == 4
    assert "faarkle.gif" in str(payload(club.board))
    await club.press(club.alice, "Roll")
    assert "FAARKLE" not in club.text
