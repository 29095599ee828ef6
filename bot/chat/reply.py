"""One interaction, and the ways of answering it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NamedTuple, cast

import discord

from bot import chat_ids
from bot.chat import access, components
from bot.chat.failures import FAILURES, TRANSPORT_ERRORS, MadePrivate
from bot.chat.forms import Form
from bot.chat.screen import Screen, send_with_plain_fallback
from bot.chat.shortcuts import (
    clicked_components,
    clicked_message,
    clicked_privately,
    follow_up,
    last_message,
    update_clicked_message,
)
from bot.words.catalogues import Languages, nearest_language
from bot.words.escaping import is_blank, strip_control_characters
from bot.words.language import Language

Call = Callable[[], Awaitable[Any]]
TOKEN_LIFETIME_SECONDS = 15 * 60 - 5
ALREADY_ANSWERED = 40060
_EXPIRED_TOKEN_CODES = {10062, 10015, 50027}


class _Sent(NamedTuple):
    id: int
    private: bool
    delete: Call


def name_of(user: discord.abc.User) -> str:
    """Return a user's display name, or their username if it is blank, without control characters."""
    return strip_control_characters(user.name if is_blank(user.display_name) else user.display_name)


def _guild(interaction: discord.Interaction) -> int:
    """Return the interaction's server id, or the stand-in id of a group chat or direct message."""
    if interaction.guild_id:
        return interaction.guild_id
    return chat_ids.of_group(interaction.channel_id or 0) if interaction.context.private_channel else chat_ids.DIRECT


class Reply:
    """Wraps an interaction, which allows only one first response.

    Each sending method uses that response if it is still free, and sends a follow-up otherwise.
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        languages: Languages,
        stand_ins: Mapping[str, str],
        record_latency: Callable[[float], object],
    ) -> None:
        self.interaction = interaction
        self.languages = languages
        self._stand_ins = stand_ins
        self._record_latency = record_latency
        self.say = languages(interaction.locale.value)
        self.arrived = time.monotonic()  # its id holds a time too, but this machine's clock may be wrong
        self.user = interaction.user.id
        self.channel = interaction.channel_id or 0
        self.guild = _guild(interaction)
        self.chat = chat_ids.kind(self.guild)
        self.message = clicked_message(interaction)
        self.components = clicked_components(interaction)
        self.revision = components.revision(self.components)
        self.on_private_message = clicked_privately(interaction)
        self.answered = False
        self.undelivered = False
        self.taken_back = False  # whether the last message was made private, and so deleted
        self._thinking = False
        self._token_expired = False
        self._editable = {self.message} - {0}  # the clicked message, and those that this reply has posted
        self._first_response_lock = asyncio.Lock()
        self._menu_to_reset = self.components if components.is_menu(self.data) else []

    @property
    def name(self) -> str:
        return name_of(self.interaction.user)

    @property
    def language(self) -> str:
        """The code of the supported language that is nearest to the user's locale."""
        return nearest_language(self.interaction.locale.value)

    @property
    def chat_language(self) -> str:
        """The language code for the server's locale or, outside a server, for the user's."""
        return nearest_language((self.interaction.guild_locale or self.interaction.locale).value)

    def public_language(self, chosen: str) -> Language:
        """Return the language for a public message: the `chosen` code if there is one, or else the chat's language."""
        return self.languages(chosen or self.chat_language)

    def quote_buttons_in(self, language: str) -> None:
        """Make `self.say` quote button labels in the given language, while its sentences stay in the user's."""
        self.say = self.say.quoting(self.languages(language))

    @property
    def is_moderator(self) -> bool:
        """Whether the user has Manage Messages here. It is False outside servers."""
        return self.chat == "server" and self.interaction.permissions.manage_messages

    @property
    def is_manager(self) -> bool:
        """Whether the user has Manage Server. It is False outside servers."""
        return self.chat == "server" and self.interaction.permissions.manage_guild

    @property
    def data(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.interaction.data or {})

    @property
    def choices(self) -> list[str]:
        """The values picked from a menu."""
        return list(self.data.get("values", ()))

    @property
    def choice(self) -> str:
        """The first value picked from a menu, or "" if there is none."""
        return next(iter(self.choices), "")

    @property
    def last_message(self) -> int:
        """The id of the channel's latest message at the time of the click, or 0 if it is unknown."""
        return last_message(self.interaction)

    @property
    def age(self) -> float:
        """The seconds since the interaction arrived."""
        return time.monotonic() - self.arrived

    @property
    def alive(self) -> bool:
        """Whether the interaction's token can still be used."""
        return not self._token_expired and self.age < TOKEN_LIFETIME_SECONDS

    @property
    def finished(self) -> bool:
        """Whether the user has had a real answer, or can no longer be sent one."""
        has_answer = self.answered and not self._thinking and not self.taken_back
        return has_answer or not self.alive

    @cached_property
    def can_post(self) -> bool:
        """Whether the bot can post in this channel with its own token, without an interaction."""
        return access.can_post_in_channel_of(self.interaction)

    @property
    def only_private(self) -> bool:
        """Whether Discord would make every answer private, as it may in a server that has not added the app."""
        return self.chat == "server" and not self.has_settings and not self.interaction.permissions.use_external_apps

    @property
    def bot_is_missing(self) -> bool:
        """Whether this is a server that the bot has not joined."""
        return self.chat == "server" and not self.interaction.client.get_guild(self.guild)

    @property
    def has_settings(self) -> bool:
        """Whether anyone could use /farkle-admin here."""
        return self.chat == "server" and (not self.bot_is_missing or self.interaction.is_guild_integration())

    @property
    def others_can_see(self) -> bool:
        """Whether anyone else could see an answer."""
        return self.chat != "direct" and not self.only_private

    def can_edit(self, message: int) -> bool:
        """Return whether this interaction's token can still edit the message with this id."""
        return self.alive and message in self._editable

    async def _answer(self, first: Call, later: Call | None = None) -> Any:
        """Call `first` if the first response is unused, or else `later` if given, and return the result."""
        try:
            async with self._first_response_lock:
                if not self.answered:
                    result = await first()
                    self.answered = True
                    self._record_latency(self.age)
                    return result
            return await later() if later else None
        except discord.HTTPException as error:
            self._token_expired = self._token_expired or error.code in _EXPIRED_TOKEN_CODES
            if error.code != ALREADY_ANSWERED or self.answered:
                raise
        self.answered = True  # a try that seemed to fail got through after all
        return await self._answer(first, later)

    async def _answer_with_retry(self, first: Call, later: Call) -> None:
        """Respond with `first` or follow up with `later`, retrying once after a transport error."""
        try:
            await self._answer(first, later)
        except discord.HTTPException:
            raise
        except FAILURES:  # discord.py does not retry a reset connection
            await self._answer(first, later)

    async def defer(self) -> None:
        """Acknowledge the interaction if it has no response yet, ignoring failures.

        A command then shows a private "thinking" placeholder.
        """

        async def first() -> None:
            await self.interaction.response.defer(ephemeral=True, thinking=not self.message)
            self._thinking = not self.message

        if not self.answered and self.alive:
            with suppress(*FAILURES):
                await self._answer(first)

    async def reset_menu(self) -> None:
        """Redraw the message whose menu was used as it was, unless this reply has redrawn it already.

        Until its message is edited, a menu goes on showing the pick, and Discord sends nothing if it is picked again.
        """
        if self._menu_to_reset and self.can_edit(self.message):
            with suppress(*FAILURES):
                await self.edit(Screen(self._menu_to_reset))

    async def private(self, screen: Screen | str) -> None:
        """Send an ephemeral message, which only the user sees."""
        if not self.answered:
            await self.reset_menu()  # a first response that is a new message would put the menu out of reach
        if isinstance(screen, str):
            screen = Screen(text=screen)
        await send_with_plain_fallback(self._private, screen, self._stand_ins)

    async def _private(self, screen: Screen) -> None:
        """Send an ephemeral message as the first response, in place of "thinking", or as a follow-up."""

        async def first() -> None:
            await self.interaction.response.send_message(**screen.to_send(), ephemeral=True)
            self._editable.discard(self.message)  # "the original" is now this answer

        async def later() -> None:
            if self._thinking:
                await self.interaction.edit_original_response(**screen.to_edit())
                self._thinking = False
            else:
                await self.interaction.followup.send(**screen.to_send(), ephemeral=True)

        await self._answer_with_retry(first, later)
        self.taken_back = False

    async def form(self, form: Form) -> None:
        """Open a form or, if the first response is already used, ask the user to press the button again."""
        await self._answer_with_retry(
            lambda: self.interaction.response.send_modal(form.to_modal()),
            lambda: self.private(self.say("I was too slow to open that form. Press the button again.")),
        )

    async def post(self, screen: Screen) -> None:
        """Send a public message, or an ephemeral one where Discord does not allow that."""
        if not self.only_private:
            with suppress(MadePrivate):
                await self.publish(screen)
                return
        await self.private(screen)

    async def publish(self, screen: Screen) -> int:
        """Send a message that everyone sees and return its id, or raise MadePrivate."""
        return await send_with_plain_fallback(self._publish, screen, self._stand_ins)

    async def _publish(self, screen: Screen) -> int:
        """Send a public message and return its id. If Discord makes it ephemeral, delete it and raise MadePrivate."""

        async def first() -> _Sent:
            return _Sent(*await self._respond(screen), self.interaction.delete_original_response)

        async def later() -> _Sent:
            if self._thinking:  # a follow-up would replace the private placeholder, and stay private
                await self.interaction.edit_original_response(content=self.say("Here it comes 👇"))
                self._thinking = False
            message, is_private = await follow_up(self.interaction, screen.to_send())
            return _Sent(message, is_private, lambda: self.interaction.followup.delete_message(message))

        if self.message:
            await self.defer()  # so that "the original" stays the clicked message, which may need editing again
        sent: _Sent = await self._answer(first, later)
        self.taken_back = sent.private
        if sent.private:
            with suppress(*FAILURES):  # otherwise the user would assume that the others see it too
                await sent.delete()
            raise MadePrivate
        self._editable.add(sent.id)
        return sent.id

    async def _respond(self, screen: Screen) -> tuple[int, bool]:
        """Send a message as the first response, and return its id and whether it is ephemeral.

        The message is fetched if Discord's response is lost or omits the id.
        """
        try:
            sent = await self.interaction.response.send_message(**screen.to_send())
        except TRANSPORT_ERRORS:
            with suppress(*FAILURES):  # it may have arrived all the same
                return await self._original()
            raise
        if isinstance(sent.resource, discord.InteractionMessage):
            return sent.resource.id, sent.resource.flags.ephemeral or sent.is_ephemeral()
        return (sent.message_id, sent.is_ephemeral()) if sent.message_id else await self._original()

    async def _original(self) -> tuple[int, bool]:
        """Fetch the first response, and return its id and whether it is ephemeral."""
        message = await self.interaction.original_response()
        return message.id, message.flags.ephemeral

    async def edit(self, screen: Screen, message: int = 0) -> None:
        """Edit the clicked message or, if `message` is given, one that this reply posted."""
        await send_with_plain_fallback(partial(self._edit, message), screen, self._stand_ins)

    async def _edit(self, message: int, screen: Screen) -> None:
        if message and message != self.message:
            await self.interaction.followup.edit_message(message, **screen.to_edit())
        else:
            await self._answer(
                lambda: update_clicked_message(self.interaction, screen.to_edit()),
                lambda: self.interaction.edit_original_response(**screen.to_edit()),
            )
            self._menu_to_reset = []
