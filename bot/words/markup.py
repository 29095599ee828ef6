"""Discord's markup, and joining the parts of a message."""

from bot import chat_ids


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def spaced(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def small(text: str | None) -> str | None:
    return f"-# {text}" if text else None


def countdown(time: int) -> str:
    return f"<t:{time}:R>"


def moment(time: int) -> str:
    return f"<t:{time}:f>"


def weekday_and_time(time: int) -> str:
    return f"<t:{time}:F>"


def clock_time(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(minutes, 60))


def mention(user: int) -> str:
    return f"<@{user}>"


def role_mention(role: int) -> str:
    return f"<@&{role}>"


def channel_link(channel: int) -> str:
    return f"<#{channel}>"


def message_link(guild: int, channel: int, message: int) -> str:
    link = f"https://discord.com/channels/{chat_ids.server_id(guild) or '@me'}/{channel}"
    return f"{link}/{message}" if message else link
