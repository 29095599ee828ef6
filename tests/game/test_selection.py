from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game import PRESETS
from bot.game.selection import faces, release, tap, tappable
from tests.support.rulesets import independent_score, rule_sets


@settings(max_examples=400)
@given(st.sampled_from(list(PRESETS.values())) | rule_sets(), st.lists(st.integers(1, 6), min_size=1, max_size=9))
def test_taps_reach_every_legal_keep_and_no_illegal_one(rules, dice):
    throw = tuple(dice[: rules.dice])
    reached = set()
    waiting = [()]
    while waiting:
        held = waiting.pop()
        for position in range(len(throw)):
            after = (release if position in held else tap)(rules, throw, held, position)
            assert after is None or (position in after) != (position in held)
            assert position in held or (after is not None) == (throw[position] in tappable(rules, throw, held))
            if after and after not in reached:
                reached.add(after)
                waiting.append(after)
    handfuls = {tuple(sorted(some)) for size in range(1, 7) for some in combinations(throw, size)}
    assert {faces(throw, held) for held in reached} == {some for some in handfuls if independent_score(rules, some)}


def test_a_tap_takes_the_smallest_keep_that_holds_the_die():
    rules = PRESETS["classic"]
    assert tap(rules, (2, 2, 2, 2, 3, 4), (), 3) == (0, 1, 3)
    assert tap(rules, (1, 2, 3, 4, 5, 6), (), 0) == (0,)
    assert tap(rules, (1, 2, 3, 4, 5, 6), (0,), 1) == (0, 1, 2, 3, 4, 5)
    assert release(rules, (1, 2, 3, 4, 5, 6), (0, 1, 2, 3, 4, 5), 1) == (0, 4)
