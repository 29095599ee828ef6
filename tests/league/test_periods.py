"""Where a week and a month begin."""

from datetime import date

from bot.league.periods import first_date, periods

THURSDAY = date(2026, 1, 15).toordinal()


def test_a_week_begins_on_monday():
    assert first_date("week", THURSDAY) == date(2026, 1, 12).toordinal()


def test_a_month_begins_on_its_first():
    assert first_date("month", THURSDAY) == date(2026, 1, 1).toordinal()


def test_all_time_begins_before_any_date():
    assert first_date("all", THURSDAY) < date.min.toordinal()


def test_a_week_runs_across_the_new_year():
    assert periods(date(2027, 1, 1).toordinal()) == {"week": "2026-W53", "month": "2027-01", "all": "all"}
