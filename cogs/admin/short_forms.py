"""What people call places, where neither the tables nor Babel has the name."""

import re

# Each country's other names, by its ISO code.
COUNTRIES = {
    "US": ("USA", "America", "EEUU"),
    "GB": ("UK", "Britain", "Great Britain"),
    "AE": ("UAE",),
    "DO": ("RD",),
    "NL": ("Holland",),
}

_FORMS_BY_CITY = {
    "newyorkcity": ("et", "eastern", "eastcoast", "hne", "nyc"),
    "chicago": ("ct", "cst", "central", "midwest"),
    "denver": ("mt", "mountain"),
    "losangeles": ("pt", "pst", "pacific", "westcoast", "la"),
    "sanfrancisco": ("sf", "bayarea"),
    "philadelphia": ("philly",),
    "mexicocity": ("cdmx",),
    "buenosaires": ("caba", "bsas"),
    "saopaulo": ("brt",),
    "riodejaneiro": ("rio",),
    "belohorizonte": ("bh",),
    "florianopolis": ("floripa",),
    "berlin": ("mez", "mesz"),
    "koln": ("nrw",),
    "hochiminhcity": ("saigon",),
    "kualalumpur": ("kl",),
    "sydney": ("aet",),
}
# The city that each short form stands for. All the names are folded.
CITIES = {form: city for city, forms in _FORMS_BY_CITY.items() for form in forms}
_AMERICAN = re.compile(r"(?:us)?(eastern|central|mountain|pacific)(?:standard|daylight)?(?:time)?(?:us)?")


def city_for(key: str) -> str | None:
    """Return the folded name of the city that a folded short form stands for, if it is one."""
    american = _AMERICAN.fullmatch(key)
    return CITIES.get(american[1] if american else key)
