"""The tables of cities and regions that tools/make_cities.py makes. They are read only when someone types a zone."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from anyascii import anyascii

LANGUAGES = ("en", "es", "de", "fr", "pt")


class City(NamedTuple):
    country: str
    region: str  # GeoNames' code for its state or province
    zone: str
    thousands: int  # of people
    names: tuple[str, ...]  # one for each of LANGUAGES, and then any others that it is searched by

    def name_in(self, language: str) -> str:
        return self.names[LANGUAGES.index(language) if language in LANGUAGES else 0]


def fold(text: str) -> str:
    """Reduce a name to its letters and digits, without accents."""
    return re.sub("[^a-z0-9]", "", anyascii(text).lower())


def _read(table: str) -> Iterator[list[str]]:
    for row in files("cogs.admin").joinpath(table).read_text("utf-8").splitlines()[1:]:
        yield row.split("\t")


@cache
def all_cities() -> list[City]:
    """Return the cities, largest first."""
    cities = []
    for country, region, zone, thousands, english, *others in _read("cities.tsv"):
        padding = [""] * (len(LANGUAGES) - 1 - len(others))
        names = tuple(name or english for name in (english, *others, *padding))
        cities.append(City(country, region, zone, int(thousands), names))
    return cities


def region_names() -> dict[tuple[str, str], list[str]]:
    """Map each pair of country and region to the region's names. An empty region stands for the whole country."""
    return {(country, region): names for country, region, *names in _read("regions.tsv")}
