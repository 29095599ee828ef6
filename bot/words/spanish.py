"""Spanish conjunctions, which change with the sound of the next word: "Bruno e Isabel", "Bruno u Olga"."""

import re
import unicodedata
from collections.abc import Mapping

_BEFORE_PLACEHOLDER = re.compile(r"\b([yoYO])(?= [*_`«]*\{(\w+)\})")
# Markup, escapes, accents and emojis are not read aloud. An unescaped "<" begins a mention, whose name we do not know.
_SILENT_START = re.compile(r"(?:\\<|[^\w<]|_)*")
_I_SOUND = re.compile(r"i|hi(?![aeou])|y(?![aeiou])[a-z]")  # not "hielo" or "Yolanda", but "Yvonne"
_O_SOUND = re.compile(r"h?o|8|11(?!\d)")  # ocho, ochenta, once


def adjust_conjunctions(message: str, values: Mapping[str, str | int]) -> str:
    """Change each "y" or "o" that stands before a placeholder to "e" or "u", where its value calls for that."""
    return _BEFORE_PLACEHOLDER.sub(lambda found: _conjunction(found[1], str(values[found[2]])), message)


def _conjunction(usual: str, next_word: str) -> str:
    spoken = _SILENT_START.sub("", unicodedata.normalize("NFKD", next_word).casefold(), count=1)
    sound, changed = (_I_SOUND, "e") if usual in "yY" else (_O_SOUND, "u")
    if not sound.match(spoken):
        return usual
    return changed.upper() if usual.isupper() else changed
