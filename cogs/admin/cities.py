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
    """Return the rows of cities.tsv, largest city first.

    Each row begins with the city's folded names, each between spaces, and the first is its usual name.
    """
    return files("cogs.admin").joinpath("cities.tsv").read_text("utf-8").splitlines()[1:]


def _place(row: str) -> Place:
    _, name, country, zone, population = row.split("\t")
    return Place(name, country, zone, int(population))


def find_by_name(key: str) -> list[Place]:
    """Return the cities whose usual name is this folded name."""
    return [_place(row) for row in _rows() if row.startswith(f" {key} ")]


def find_by_other_name(key: str) -> list[Place]:
    """Return the cities that have this folded name in another language, or as the name of their US state."""
    return [_place(row) for row in _rows() if f" {key} " in row[1:].partition("\t")[0]]


def find_by_prefix(key: str, most: int) -> list[Place]:
    """Return up to `most` cities with a name that starts with `key`, matches on the usual name first."""
    rows = sorted((row for row in _rows() if f" {key}" in row), key=lambda row: not row.startswith(f" {key}"))
    return [_place(row) for row in rows[:most]]


@cache
def zones() -> list[Place]:
    """Return the largest city of each pair of country and time zone, most populous first.

    Its population is replaced by the total of all the listed cities in that pair.
    """
    largest: dict[tuple[str, str], Place] = {}
    people: Counter[tuple[str, str]] = Counter()
    for place in map(_place, _rows()):
        largest.setdefault((place.country, place.zone), place)
        people[place.country, place.zone] += place.population
    return [largest[key]._replace(population=count) for key, count in people.most_common()]
