"""Turning an exception into an answer for the user, and logging it if it is a fault."""

import logging
from contextlib import suppress

from bot.chat.components import BLUE, Style, button, card, row
from bot.chat.failures import FAILURES, MadePrivate
from bot.chat.reply import Reply
from bot.chat.router import Unanswered, UnknownButton, UnknownChannel
from bot.chat.screen import Screen
from bot.chat.throttle import TooFast
from bot.game.refusals import Refusal
from bot.services.analysis.worker import TooManyJobs
from bot.store.database import StoreError, Unconfirmed
from bot.table.refusals import ChannelTaken, MayNotEnd, NoGame, TooManyGames
from cogs.guidance import refusals, sentences
from cogs.guidance.advice import Advice, cannot_post, offer_to_leave
from cogs.guidance.buttons import AllGames

log = logging.getLogger(__name__)


async def explain(advice: Advice, error: Exception, reply: Reply) -> Screen | str:
    """Return the answer for a user whose interaction raised this error, and log the error if it is a fault."""
    words = _words(_as_refusal(error, reply) or error, reply)
    if isinstance(error, TooManyGames):
        return Screen([card(BLUE, words, row(button(reply.say("Your games"), AllGames(0, "up"), Style.PRIMARY)))])
    if isinstance(error, NoGame):
        with suppress(StoreError):
            if race := await advice.race_offer(reply):
                return race
    if isinstance(error, MayNotEnd):
        return offer_to_leave(words, error.table, reply)
    if sentences.needs_advice(error) or isinstance(error, UnknownButton):
        with suppress(StoreError):
            wants_new_game = isinstance(error, ChannelTaken) and not reply.message
            in_thread = error.instead if isinstance(error, refusals.TakenButForThread) else None
            return await advice.with_next_step(words, reply, wants_new_game=wants_new_game, in_thread=in_thread)
    return words


def _as_refusal(error: Exception, reply: Reply) -> Refusal | None:
    """Return the refusal that is equivalent to an error of the chat layer, or None if there is none."""
    if isinstance(error, MadePrivate) or (isinstance(error, Unanswered) and reply.taken_back):
        return refusals.NotPublic()
    if isinstance(error, UnknownChannel):
        return cannot_post(error.channel, reply)
    return None


def _words(error: Exception, reply: Reply) -> str:
    """Return the sentence for an error, and log the error if it is a fault."""
    say = reply.say
    match error:
        case Refusal() if words := sentences.explain(error, say, commands=reply.can_post):
            return words
        case TooFast():
            return say("Easy! That was too fast for me, so it did nothing. Wait a second and try again.")
        case TooManyJobs():
            return say("I am still working on your last few requests. Try again in a moment.")
        case UnknownButton():
            return say("I do not know that button.")
        case Unanswered() if reply.undelivered and not reply.can_post:
            return say("Discord would not take my message. The game is safe: try again in a moment.")
        case Unanswered() if reply.undelivered:
            return say("Discord would not take my message. The game is safe: try /farkle board in a moment.")
        case Unanswered():
            return say("Done.")
        case StoreError():
            log.error("%s %s", error, " ".join(getattr(error, "__notes__", ())))
            if isinstance(error, Unconfirmed):
                return say(
                    "My database did not answer, so I cannot tell whether that was saved. "
                    "Try again: a roll or a bank never counts twice."
                )
            return say("I could not use my database, so that move was not made. Please try again.")
    if isinstance(error, FAILURES):
        log.warning("An answer in channel %d did not reach Discord: %r", reply.channel, error)
        return say("Discord would not take my answer. Anything that you changed is saved. Please try again.")
    log.error("An interaction in channel %d failed.", reply.channel, exc_info=error)
    return say("Sorry, something went wrong on my side. Please try again.")


def report(error: BaseException) -> None:
    """Log the error that ended a background task, unless it is a refusal."""
    if isinstance(error, StoreError):  # an outage, not a bug
        log.error("%s A background task stopped.", error)
    elif not isinstance(error, Refusal):
        log.error("A background task failed.", exc_info=error)
