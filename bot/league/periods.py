"""Calendar weeks and months, in UTC."""

from datetime import UTC, datetime
from typing import Literal

Period = Literal["week", "month", "all"]


def periods(time: int) -> dict[Period, str]:
    """Name the week, the month and the all-time period that a moment is in."""
    day = datetime.fromtimestamp(time, UTC)
    return {"week": f"{day:%G-W%V}", "month": f"{day:%Y-%m}", "all": "all"}
