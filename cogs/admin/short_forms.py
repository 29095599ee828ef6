"""What people call places, where neither the table of cities nor Babel has the name."""

# Each country's other names, by its ISO code.
COUNTRIES = {
    "US": ("US", "USA", "America", "EEUU", "EUA"),
    "GB": ("UK", "GB", "Britain", "Great Britain", "England", "Scotland", "Wales", "Northern Ireland"),
    "AE": ("UAE",),
    "NL": ("Holland",),
    "NZ": ("NZ",),
}

_FORMS_BY_CITY = {
    "newyorkcity": ("et", "eastern", "nyc", "ny"),
    "chicago": ("ct", "central"),
    "denver": ("mt", "mountain"),
    "losangeles": ("pt", "pacific", "la"),
    "sanfrancisco": ("sf",),
    "washington": ("dc",),
    "philadelphia": ("philly",),
    "toronto": ("ontario",),
    "vancouver": ("bc", "britishcolumbia"),
    "calgary": ("alberta",),
    "winnipeg": ("manitoba",),
    "mexicocity": ("cdmx",),
    "saopaulo": ("sp", "brt"),
    "riodejaneiro": ("rio", "rj"),
    "berlin": ("mez", "mesz"),
    "mumbai": ("ist",),
    "hongkong": ("hk",),
    "kualalumpur": ("kl",),
    "sydney": ("aet", "nsw", "newsouthwales"),
    "brisbane": ("qld", "queensland"),
}
# The city that each short form or province stands for. All the names are folded.
CITIES = {form: city for city, forms in _FORMS_BY_CITY.items() for form in forms}
