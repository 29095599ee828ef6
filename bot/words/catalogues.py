"""Finding the language for a locale. Each .po file in locale/ is one language."""

from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import mofile, pofile

from bot.words.language import ENGLISH, Language

Languages = Callable[[str], Language]
FOLDER = Path(__file__).with_name("locale")
CODES = ("en", *sorted(path.stem.replace("_", "-") for path in FOLDER.glob("*.po")))


def nearest_language(locale: str) -> str:
    """Return the supported language code for a Discord locale, such as "es" for "es-419", or else "en"."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in CODES), "en")


def name(code: str) -> str:
    """Return a language's name in that language, such as "Deutsch" for "de"."""
    return str(Locale.parse(code, sep="-").language_name).capitalize()


@cache
def language(locale: str) -> Language:
    """Return the cached Language that is nearest to a Discord locale, which is English if none matches."""
    code = nearest_language(locale)
    if code != locale:
        return language(code)
    if code == "en":
        return ENGLISH
    stem = code.replace("-", "_")
    return Language(stem, _catalogue(stem))


def all_languages() -> list[Language]:
    return [language(code) for code in CODES]


class _Catalogue(GNUTranslations):
    """The translations in one .po file, compiled as it is read so that there is no build step."""

    def __init__(self, stem: str) -> None:
        self._stem = stem
        compiled = BytesIO()
        with (FOLDER / f"{stem}.po").open("rb") as file:
            mofile.write_mo(compiled, pofile.read_po(file))
        super().__init__(BytesIO(compiled.getvalue()))

    def __reduce__(self) -> tuple[object, ...]:
        return _catalogue, (self._stem,)  # the worker process reads its own, once


@cache
def _catalogue(stem: str) -> _Catalogue:
    return _Catalogue(stem)
