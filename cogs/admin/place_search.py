"""Ranks the cities that a typed place could mean: a city, a region, a country, or a time zone's everyday name."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from difflib import get_close_matches
from itertools import chain

from babel import Locale
from babel.core import get_global

from bot.table.calendar import time_zone
from bot.words import catalogues
from cogs.admin import cities, short_forms
from cogs.admin.cities import City, fold

Area = Sequence[City]  # what a name stands for: one city, or all those of a region, country or zone

_MAX_NAME_WORDS = 6
_MAX_CODE_LENGTH = 2
_TYPO_SIMILARITY = 0.8
_SAINT = {"saint": "st", "st": "saint"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class PlaceSearch:
    """An index of places by all their names. It takes a year, because zones' offsets and abbreviations change."""

    def __init__(self, year: int) -> None:
        zones = {city.zone for city in cities.all_cities()}
        self._seasons = {
            zone: [datetime(year, month, 15, tzinfo=time_zone(zone)) for month in (1, 7)] for zone in zones
        }
        self._areas: dict[str, list[Area]] = defaultdict(list)  # by folded name
        self._long_names: dict[str, str] = {}  # the folded form of each name of several words, by its spaced words
        for names, area in chain(_cities(), _regions(), self._zones()):
            self._add(names, area)

    def rank(self, typed: str) -> list[City]:
        """Return the cities that the text could mean, likeliest first, with one for each clock in a country."""
        words = _words(typed)
        if not words:
            return []
        whole_names = self._named("".join(words)) + self._named_in_part(words)
        return self._one_per_clock(whole_names or self.complete(typed) or self._mentioned(words))

    def complete(self, typed: str) -> list[City]:
        """Return the cities whose own name starts with the text, and then those with any other name that does."""
        key = fold(typed)
        found = self._largest_first(name for name in self._areas if name.startswith(key))
        return sorted(found, key=lambda city: not fold(city.names[0]).startswith(key))

    def at_offset(self, offset: timedelta, now: int) -> list[City]:
        """Return cities that have this UTC offset now or, if there are none, in the other half of the year."""
        places = self.main_cities()
        current = [city for city in places if datetime.fromtimestamp(now, time_zone(city.zone)).utcoffset() == offset]
        return current or [city for city in places if offset in self.clock(city)]

    def main_cities(self) -> list[City]:
        """Return the largest city for each clock in each country."""
        return self._one_per_clock(cities.all_cities())

    def clock(self, city: City) -> tuple[timedelta | None, ...]:
        """Return a city's UTC offsets in January and July."""
        return tuple(when.utcoffset() for when in self._seasons[city.zone])

    def _add(self, names: list[str], area: Area) -> None:
        spellings = {words for name in set(names) for words in _spellings(name)}
        for key in {"".join(words) for words in spellings}:
            self._areas[key].append(area)
        self._long_names |= {_spaced(words): "".join(words) for words in spellings if len(words) > 1}

    def _zones(self) -> Iterator[tuple[list[str], Area]]:
        """Yield each zone's names, such as Europe/Berlin, CET and Central European Time, with its cities."""
        by_zone = defaultdict(list)
        for city in cities.all_cities():
            by_zone[city.zone].append(city)
        locales = _locales()
        for zone, area in by_zone.items():
            abbreviations = [when.strftime("%Z") for when in self._seasons[zone]]
            names = [zone, *filter(str.isalpha, abbreviations)]
            for locale in locales:
                names += locale.meta_zones.get(get_global("meta_zones").get(zone), {}).get("long", {}).values()
            own_name = zone.rpartition("/")[2]
            if fold(own_name) not in {fold(city.names[0]) for city in area}:
                names.append(own_name)
            yield [fold(name) for name in names], area  # each as one word, since "India Time" is not India

    def _named(self, key: str) -> list[City]:
        """Return the cities that a folded name stands for. The city of a short form comes first."""
        named = self._largest_first([key])
        # Quebec, the province, ranks by all its people, but is shown as the city of Quebec and not as Montreal.
        namesakes = [city for city in named if (city,) in self._areas[key]]
        shown = {self._country_and_clock(city): city for city in reversed(namesakes)}
        leaders = [shown.get(self._country_and_clock(city), city) for city in self._one_per_clock(named)]
        city_name = short_forms.city_for(key)
        short = self._named(city_name)[:1] if city_name else []
        return list(dict.fromkeys(short + leaders + named))

    def _named_in_part(self, words: list[str]) -> list[City]:
        """Return the cities with a longer name that has these words, as South Korea has Korea."""
        if _is_code("".join(words)):
            return []
        part = _spaced(words)
        return self._largest_first(key for name, key in self._long_names.items() if part in name)

    def _mentioned(self, words: list[str]) -> list[City]:
        """Return the cities that fit the most names in a text. Unless one fits two, the text may be a misspelt name."""
        names = sorted(self._names_among(words), key=len, reverse=True)
        fits = Counter(city for name in names for city in self._named(name))
        most = max(fits.values(), default=0)
        best = [city for city, count in fits.items() if count == most]
        return best if most > 1 else self._misspelt("".join(words)) + best

    def _misspelt(self, key: str) -> list[City]:
        same_initial = [name for name in self._areas if name.startswith(key[0])]
        return self._largest_first(get_close_matches(key, same_initial, n=1, cutoff=_TYPO_SIMILARITY))

    def _names_among(self, words: list[str]) -> Iterator[str]:
        """Yield the names in a text, taking the longest at each word."""
        while words:
            counts = range(min(len(words), _MAX_NAME_WORDS), 0, -1)
            count = next((count for count in counts if self._named("".join(words[:count]))), 1)
            name, words = "".join(words[:count]), words[count:]
            if not (words and _is_code(name)):  # "de" and "in" are codes only at the end
                yield name

    def _largest_first(self, keys: Iterable[str]) -> list[City]:
        """Return the cities with these folded names. An area's first city in each zone counts all its people there."""
        weights: dict[City, int] = {}
        for key in keys:
            for area in self._areas.get(key, ()):
                people: Counter[str] = Counter()
                for city in area:
                    people[city.zone] += city.thousands
                for city in area:
                    weights[city] = max(weights.get(city, 0), people.pop(city.zone, 0))
        return sorted(weights, key=weights.__getitem__, reverse=True)

    def _country_and_clock(self, city: City) -> Hashable:
        return city.country, self.clock(city)

    def _one_per_clock(self, ranked: Iterable[City]) -> list[City]:
        first: dict[Hashable, City] = {}
        for city in ranked:
            first.setdefault(self._country_and_clock(city), city)
        return list(first.values())


def _cities() -> Iterator[tuple[list[str], Area]]:
    for city in cities.all_cities():
        yield list(city.names), (city,)


def _regions() -> Iterator[tuple[list[str], Area]]:
    """Yield the names of each region and country, with its cities."""
    by_region = defaultdict(list)
    for city in cities.all_cities():
        for region in {city.region, ""}:
            by_region[city.country, region].append(city)
    region_names = cities.region_names()
    locales = _locales()
    for (country, region), area in by_region.items():
        names = region_names.get((country, region), [])
        if not region:
            names += [locale.territories.get(country, country) for locale in locales]
            names += short_forms.COUNTRIES.get(country, ())
        yield names, area


def _locales() -> list[Locale]:
    return [Locale.parse(say.locale) for say in catalogues.all_languages()]


def _spellings(name: str) -> set[tuple[str, ...]]:
    """Return the ways to type a name, as folded words: Köln as koln or koeln, and St. Louis with st or saint."""
    words = _words(name)
    spellings = {tuple(words), tuple(_SAINT.get(word, word) for word in words)}
    if not name.isascii():
        spellings.add(tuple(_words(name.lower().translate(_UMLAUTS))))
    return spellings


def _words(text: str) -> list[str]:
    return [word for word in map(fold, re.split(r"[\s,/()·’'_–-]+", text)) if word]


def _spaced(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "


def _is_code(key: str) -> bool:
    return len(key) <= _MAX_CODE_LENGTH
