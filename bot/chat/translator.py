"""The descriptions of commands and options, in each of Discord's locales."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.words.catalogues import Languages

_NAMES = {Where.command_name, Where.group_name, Where.parameter_name}  # they stay, so that a tip works anywhere


class Translator(app_commands.Translator):
    def __init__(self, languages: Languages) -> None:
        self._languages = languages

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        """Return the translation of a description, or None for a command or option name and for untranslated text."""
        if context.location in _NAMES:
            return None
        words = self._languages(locale.value)(string.message)
        return None if words == string.message else words
