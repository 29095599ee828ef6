"""Discord's markup, and joining the parts of a message."""

from bot import chat_ids


def lines(*parts: str | None) -> str:
    """Join the non-empty parts with newlines."""
    return "\n".join(filter(None, parts))


def spaced(*sentences: str | None) -> str:
    """Join the non-empty sentences with spaces."""
    return " ".join(filter(None, sentences))


def dotted(*parts: str | None) -> str:
    """Join the non-empty parts with " · "."""
    return " · ".join(filter(None, parts))


def small(text: str | None) -> str | None:
    """Return text as Discord's small print, or None if it is empty."""
    return f"-# {text}" if text else None


def countdown(time: int) -> str:
    """Return the markup that shows a Unix time as a relative time, such as "in 2 minutes"."""
    return f"<t:{time}:R>"


def moment(time: int) -> str:
    """Return the markup that shows a Unix time as a date and time in the reader's zone."""
    return f"<t:{time}:f>"


def time_of_day(time: int) -> str:
    """Return the markup that shows a Unix time as the hour and minute on the reader's clock."""
    return f"<t:{time}:t>"


def weekday_and_time(time: int) -> str:
    """Return the markup that shows a Unix time as a weekday, date and time in the reader's zone."""
    return f"<t:{time}:F>"


def clock_time(minutes: int) -> str:
    """Format minutes past midnight as HH:MM."""
    return "{:02}:{:02}".format(*divmod(minutes, 60))


def mention(user: int) -> str:
    return f"<@{user}>"


def role_mention(role: int) -> str:
    return f"<@&{role}>"


def channel_link(channel: int) -> str:
    return f"<#{channel}>"


def message_link(guild: int, channel: int, message: int) -> str:
    """Return the URL of a message, or of its channel if `message` is 0."""
    link = f"https://discord.com/channels/{chat_ids.server_id(guild) or '@me'}/{channel}"
    return f"{link}/{message}" if message else link
