"""The yells, as Ogg Opus. tools/make_yells.py makes them."""

from functools import cache
from importlib.resources import files


@cache
def yells(level: int) -> list[bytes]:
    """Return the Ogg Opus clips for a loudness level from 0 to 3."""
    clips = [file for file in files(__name__).iterdir() if file.name.startswith(f"yell_{level}_")]
    return [clip.read_bytes() for clip in sorted(clips, key=lambda clip: clip.name)]
