"""A result's Review."""

from cogs.farkle.result.review import ReviewButton
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    ReviewButton(parts.database, parts.actions, parts.analyst, parts.emojis).add_routes(parts.router)
