"""The links that add the bot to a server, and to a person."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_tts_messages=True,
    attach_files=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    connect=True,
    speak=True,
    create_events=True,
)


def link(application: int) -> str:
    """Return the URL that invites the bot to a server with the permissions that it needs."""
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def personal_link(application: int) -> str:
    """Return the URL with which a person adds the commands to their own account."""
    return (
        f"https://discord.com/oauth2/authorize?client_id={application}&integration_type=1&scope=applications.commands"
    )
