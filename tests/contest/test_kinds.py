"""What sets a race, a night and a daily apart."""

from bot.contest.kinds import traits


def kinds_with(trait):
    return {kind for kind in ("race", "night", "daily") if getattr(traits(kind), trait)}


def test_races_and_nights_have_a_card():
    assert kinds_with("has_card") == {"race", "night"}


def test_only_the_daily_has_par():
    assert kinds_with("has_par") == {"daily"}


def test_races_and_nights_count_as_wins():
    assert kinds_with("counts_as_win") == {"race", "night"}


def test_only_a_night_crowns_its_winner():
    assert kinds_with("crowns") == {"night"}
