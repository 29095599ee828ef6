"""The world's large cities, from a table that tools/make_cities.py makes. It is read only when someone types a zone."""

import re
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from anyascii import anyascii


class Place(NamedTuple):
    name: str
    country: str
    zone: str
    population: int


def fold(text: str) -> str:
    """Reduce a name to its letters and digits, without accents."""
    return re.sub("[^a-z0-9]", "", anyascii(text).lower())


@cache
def _rows() -> list[str]:
    """The largest come first. Each begins with its names between spaces, and the first of those is the usual one."""
    return files("cogs.admin").joinpath("cities.tsv").read_text("utf-8").splitlines()[1:]


def _place(row: str) -> Place:
    _, name, country, zone, population = row.split("\t")
    return Place(name, country, zone, int(population))


def find_by_name(key: str) -> list[Place]:
    """List the cities whose usual name this is or, failing that, those that are known by it too."""
    rows = [row for row in _rows() if f" {key} " in row]
    return [_place(row) for row in [row for row in rows if row.startswith(f" {key} ")] or rows]


def find_by_prefix(key: str, most: int) -> list[Place]:
    """List the cities with a name that begins so. Those whose usual name does come first."""
    rows = sorted((row for row in _rows() if f" {key}" in row), key=lambda row: not row.startswith(f" {key}"))
    return [_place(row) for row in rows[:most]]


@cache
def zones() -> list[Place]:
    """Give each zone's largest city in each country, with the people of all its cities there, the most first."""
    largest: dict[tuple[str, str], Place] = {}
    people: Counter[tuple[str, str]] = Counter()
    for place in map(_place, _rows()):
        largest.setdefault((place.country, place.zone), place)
        people[place.country, place.zone] += place.population
    return [largest[key]._replace(population=count) for key, count in people.most_common()]
