"""Calendar weeks and months."""

from datetime import date

import pytest

from bot.league.periods import periods, span

THURSDAY = date(2026, 1, 15).toordinal()


@pytest.mark.parametrize(
    ("period", "name", "first", "last"),
    [
        ("week", "2026-W03", date(2026, 1, 12), date(2026, 1, 18)),
        ("last_week", "2026-W02", date(2026, 1, 5), date(2026, 1, 11)),
        ("month", "2026-01", date(2026, 1, 1), date(2026, 1, 31)),
        ("last_month", "2025-12", date(2025, 12, 1), date(2025, 12, 31)),
    ],
)
def test_a_period_has_its_name_and_its_days(period, name, first, last):
    assert span(period, THURSDAY) == (name, first.toordinal(), last.toordinal())


def test_a_week_over_the_new_year_has_one_name():
    assert periods(date(2027, 1, 1).toordinal()) == ("2026-W53", "2027-01", "all")
