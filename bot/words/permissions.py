"""Discord's permissions, by the names that its settings show."""

from collections.abc import Iterable

from bot.words.language import Language, mark

_NAMES = {
    "view_channel": mark("View Channel"),
    "send_messages": mark("Send Messages"),
    "send_messages_in_threads": mark("Send Messages in Threads"),
    "create_public_threads": mark("Create Public Threads"),
    "attach_files": mark("Attach Files"),
    "send_tts_messages": mark("Send Text-to-Speech Messages"),
    "connect": mark("Connect"),
    "speak": mark("Speak"),
    "create_events": mark("Create Events"),
}


def lacking(allowed: object, needed: Iterable[str]) -> list[str]:
    """Return the attribute names of the needed permissions that are not allowed. An administrator lacks none."""
    if getattr(allowed, "administrator", False):
        return []
    return [name for name in needed if not getattr(allowed, name)]


def listing(names: Iterable[str], say: Language) -> str:
    """Return permissions' translated names as one phrase, such as "Connect and Speak"."""
    return say.listing(say(_NAMES[name]) for name in names)


def missing(allowed: object, needed: Iterable[str], say: Language) -> str:
    """Return the translated names of the needed permissions that are not allowed, as one phrase, or "" if none."""
    return listing(lacking(allowed, needed), say)
