"""Judging a game whose turns were played together."""

from functools import reduce

import pytest
from msgspec.structs import replace

from bot.game import PRESETS, engine
from bot.game import events as e
from bot.game.flow import switch_to
from bot.game.replay import apply, begin, moments, replay
from bot.game.rules import STEP
from bot.services.analysis import jobs
from bot.strategy import coach, parts, review
from bot.strategy.moves import Mistake, Move, Performance, Verdict
from bot.strategy.turn import chances_to_bank
from tests.support import simulation

ONE_ROUND = replace(PRESETS["ten-rounds"], rounds=1, opening=0)


def history(rules, seats, *turns):
    """Play turns in the order given. Each is a seat, its one throw, and whether it banks or rolls on into a farkle."""
    log = [e.Started(rules, (None,) * seats, 0, all_at_once=True, runner_up_last=True)]
    game = begin(log[0])
    for seat, faces, action in turns:
        throw = tuple(map(int, faces))
        moved = [*switch_to(game, seat), *engine.roll(game.seen_by(seat), (), lambda *_, throw=throw: throw)]
        game = reduce(apply, moved, game)
        ended = engine.make(game, action, game.keeps[0].dice, lambda _, count: (2, 2, 3, 3, 4, 6)[:count])
        game = reduce(apply, ended, game)
        log += [*moved, *ended]
    return list(moments(log))


def last_decision(*args):
    return max(review.decisions(history(*args), None), key=lambda decision: decision.game.step)


def test_a_mistake_is_judged_by_the_scores_at_the_rounds_start():
    decision = last_decision(PRESETS["quick"], 2, (1, "666234", "bank"), (0, "523346", "bank"))
    assert decision.mistake
    assert [seat.score for seat in decision.game.seats] == [0, 0]


@pytest.mark.parametrize(
    ("rules", "rivals_throw", "throw"),
    [(ONE_ROUND, "666666", "111152"), (replace(PRESETS["tavern"], target=500), "666666", "666152")],
    ids=["the last round", "a rival has reached the target"],
)
def test_chasing_a_score_on_the_card_is_no_mistake(rules, rivals_throw, throw):
    assert last_decision(rules, 2, (0, throw, "roll")).mistake
    assert not last_decision(rules, 2, (1, rivals_throw, "bank"), (0, throw, "roll")).mistake


def test_a_bank_short_of_a_rival_who_has_reached_the_target_is_worth_the_last_turn_that_follows():
    rules = replace(PRESETS["quick"], target=500)
    played = history(rules, 2, (1, "666234", "bank"), (0, "555234", "bank"))
    on_the_card = next(game for game, event, _ in reversed(played) if isinstance(event, e.Kept))
    bank = next(move for move in coach.advise(on_the_card, None) if move[:2] == ("bank", (5, 5, 5)))
    assert bank.value == pytest.approx(chances_to_bank(rules)[150 // STEP])  # from 500, to pass 600


def test_banking_behind_a_rival_who_has_reached_the_target_is_no_mistake_while_a_last_turn_is_to_come():
    rules = replace(PRESETS["quick"], target=1000)
    first_round = (0, "444523", "bank"), (1, "666115", "bank")
    assert last_decision(rules, 2, *first_round, (0, "555123", "bank")).mistake
    assert not last_decision(rules, 2, *first_round, (1, "444123", "bank"), (0, "555123", "bank")).mistake


def test_the_best_move_by_the_rounds_start_is_no_mistake_whatever_the_card_shows():
    assert not last_decision(ONE_ROUND, 2, (1, "666662", "bank"), (0, "111152", "bank")).mistake


def test_the_runner_up_is_judged_by_the_true_scores():
    rules = replace(PRESETS["quick"], target=500)
    first_round = (0, "666234", "bank"), (1, "444236", "bank"), (2, "523346", "bank")
    decision = last_decision(rules, 3, *first_round, (2, "666662", "bank"), (1, "444236", "bank"))
    assert decision.mistake
    assert [seat.score for seat in decision.game.seats] == [600, 400, 2050]


@pytest.mark.parametrize("preset", ["quick", "tavern", "cinq-mille", "ten-rounds"])
def test_a_stored_mistake_reopens_as_the_position_that_was_judged(preset):
    log = simulation.play_all_at_once(PRESETS[preset], 3, seed=1)
    played = list(moments(log))
    stored = review.verdict(played, None)
    assert any(stored.mistakes)
    for seat, mistakes in enumerate(stored.mistakes):
        for decision in review.restore_decisions(played, mistakes):
            values = {move[:2]: move.value for move in coach.advise(decision.game, None)}
            assert decision.game.turn.seat == seat
            assert values[decision.made[:2]] == pytest.approx(decision.made.value, abs=1e-4)
            assert max(values.values()) == pytest.approx(decision.best.value, abs=1e-4)


def test_a_game_judged_in_parts_has_the_verdict_of_the_whole():
    log = simulation.play_all_at_once(PRESETS["quick"], 5, seed=2)
    game = replay(log[:1])
    verdicts = []
    for events in parts.split(log):
        verdict, game = jobs.verdict(game, events)
        verdicts.append(verdict)
    merged = parts.merge(verdicts)
    whole, _ = jobs.verdict(replay(log[:1]), log)
    assert len(verdicts) > 2
    assert [form[:2] for form in merged.forms] == [form[:2] for form in whole.forms]
    assert [form.luck for form in merged.forms] == pytest.approx([form.luck for form in whole.forms], abs=len(verdicts))
    assert [{each.step for each in own} for own in merged.mistakes] == [
        {each.step for each in own} for own in whole.mistakes
    ]


def test_merging_keeps_a_latecomer_and_puts_the_worst_mistake_first():
    slight, grave = (Mistake(step, Move("bank", (1,), 0.1), Move("roll", (1,), step / 10)) for step in (2, 9))
    early = Verdict([Performance(2, 1, 100)], [[slight]], exact=True)
    late = Verdict([Performance(3, 2, -30), Performance(1, 1, 5)], [[grave], []], exact=False)
    assert parts.merge([early, late]) == Verdict([(5, 3, 70), (1, 1, 5)], [[grave, slight], []], exact=False)
