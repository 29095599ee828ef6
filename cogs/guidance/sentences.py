"""The sentence for each kind of refusal."""

from collections.abc import Callable
from typing import Any

from bot.contest import refusals as contest
from bot.contest.kinds import MAX_ENTRANTS
from bot.game import refusals as game
from bot.game.state import MAX_SEATS
from bot.store.games import Unreadable
from bot.store.servers import DamagedSettings
from bot.table import refusals as table
from bot.table.ending import in_first_round
from bot.table.seats import MAX_ACTIVE_GAMES
from bot.table.server import MAX_RULES_NAME_LENGTH, MAX_SAVED_RULES
from bot.table.table import Table
from bot.words import permissions
from bot.words import refusals as shared
from bot.words.language import Language, mark
from bot.words.markup import channel_link, countdown, spaced
from cogs.guidance import refusals as feature

_LIMITS = {
    "seats": MAX_SEATS,
    "letters": MAX_RULES_NAME_LENGTH,
    "sets": MAX_SAVED_RULES,
    "entrants": MAX_ENTRANTS,
    "under_way": MAX_ACTIVE_GAMES,
}
# After these comes whatever the reader can do next.
_SENTENCES_BEFORE_ADVICE: dict[type[game.Refusal], str] = {
    game.IllegalMove: mark("That move cannot be made now."),
    game.SoloGame: mark("This game began with one person, so nobody can join."),
    game.RoundsBegun: mark("Nobody can join after the first of a fixed number of rounds."),
    game.PastHalfway: mark("Someone is already halfway to the target, so it is too late to join."),
    game.TableFull: mark("All {seats} seats are taken."),
    table.GameOver: mark("That game is over."),
    table.AlreadyStarted: mark("That game has already started."),
    table.NoGame: mark("There is no game in this channel."),
    table.ChannelTaken: mark("This channel already has a game."),
    feature.TakenButForThread: mark("This channel already has a game."),
    table.NotOnBreak: mark("That game is not on a break."),
    table.NotStarted: mark("The game has not started yet."),
    table.NotHost: mark("Only the host can do that."),
    table.CannotRejoin: mark("You are out of this game and cannot rejoin."),
    table.NotSeated: mark("You are not in this game."),
    table.NothingToLeave: mark("You have no seat in this game."),
    Unreadable: mark("Sorry, that game's saved state is damaged, so it was set aside."),
}
_SENTENCES: dict[type[game.Refusal], str] = {
    table.ThrowOver: mark("That throw is over, so nothing changed."),
    table.DieDoesNotScore: mark("That die does not score with the ones you have kept."),
    table.AmountChanged: mark("The amount has changed, so nothing was banked. Look again, then press **{Bank}**."),
    table.OfferLapsed: mark("That offer to end the game has lapsed. A player can use /farkle end to ask again."),
    table.BreakLapsed: mark("That request for a break has lapsed. A player can use /farkle break to ask again."),
    table.NothingToWithdraw: mark("You have not agreed, so there is nothing to withdraw."),
    table.VotingToEnd: mark("There is a vote to end this game, and only one vote can be open at a time."),
    table.VotingForBreak: mark("There is a vote for a break, and only one vote can be open at a time."),
    table.NoBreakYet: mark("The game has not started, so it needs no break."),
    table.TakingABreak: mark("This game is on a break. Press **{Resume}** on its card, or in /farkle games."),
    table.TooFewReady: mark("You are ready, but too few others are to go on without the rest."),
    table.NotHostOfBreak: mark("Only the host can change the timer."),
    feature.ChannelBusy: mark("{channel} has another game now. Press **{Resume}** again when that has ended."),
    table.WouldResign: mark("Ending now is resigning, which counts as a loss. Do you want to?"),
    table.PlayerLeft: mark("That player has left the lobby. Choose again."),
    table.AlreadySeated: mark("You already have a seat in this game."),
    table.NotYourTurn: mark("It is not your turn. Your dice will come!"),
    table.NoTurnLeft: mark("You have had your last turn. The game ends when everyone has had theirs."),
    table.GoesLast: mark("You take the last turn of the game, alone, once the others have finished."),
    table.RoundGoesOn: mark("You have no move left in this round. It ends when the others have finished."),
    table.NothingThrown: mark("You have not thrown yet. Press **{Roll}** first."),
    table.ShortOfOpening: mark("{points} more to open. Your first bank has to be bigger, so press **{Roll}**."),
    table.ShortOfLeastBank: mark("{points} more to bank. Press **{Roll}**."),
    table.MustRoll: mark("Hot dice! These rules make you **{Roll}** them again."),
    table.MustBank: mark("You are exactly on the target. Press **{Bank}**."),
    table.Paused: mark("Play is paused until someone who is away presses **{I'm back}**, or the wait is over."),
    table.Away: mark("You are away, so your turns pass. Press **{I'm back}** to play again."),
    table.NotAway: mark("You are not away, so there is no need."),
    table.NobodyToKick: mark("They have no seat in this game."),
    table.MayNotKick: mark(
        "The host can kick in the lobby, or a latecomer before their second turn. Otherwise it takes Manage Messages."
    ),
    table.KickingYourself: mark(
        "You cannot kick yourself. Use /farkle leave, which counts as a loss once a game has started."
    ),
    table.OwnBust: mark("That FAARKLE is yours. The others do the yelling."),
    table.AlreadyYelled: mark("You have yelled at this one already."),
    table.NothingToYellAt: mark("Save your breath! Yell when someone's FAARKLE is at the top of the card."),
    table.AwayInRound: mark("You are away, so your turns pass. Press **{Roll}** to play again."),
    table.TooLateToYell: mark("It is too late to yell at that one."),
    table.MayNotVote: mark("Only the players who are seated have a say."),
    contest.EntriesClosed: mark("That race takes no more entries. Once it has closed, /farkle race starts another."),
    contest.TrySpent: mark("You had your one try at this before you deleted your data. You can play the next one."),
    contest.RaceFull: mark("This race is full, with {entrants} players. Catch the rematch, or use /farkle daily."),
    contest.MayNotFinish: mark("Only the host, or someone with Manage Messages, can finish this race early."),
    contest.TooLong: mark("A race of over an hour needs Manage Messages. Choose 60 minutes or fewer."),
    contest.NotATime: mark("Time must be a time of day, such as 20:30 or 8:30 pm."),
    table.BadName: mark("Name must be 1 to {letters} characters."),
    table.ReservedName: mark("Name cannot be that of a preset, or look like a code. Choose another."),
    table.TooManySets: mark("This server already has {sets} saved sets. Use /farkle-admin delete first."),
    table.UnknownSet: mark("No saved set has that name. Choose one from the list as you type."),
    feature.StartsElsewhere: mark("Games on this server start in {channels}."),
    feature.OnlyPrivate: mark(
        "You lack **Use External Apps** here, so Discord shows my messages to you alone, and nobody can join."
    ),
    feature.NotPublic: mark(
        "Discord showed my message to you alone, so I took it back. "
        "Here I can post for you only while you may send messages and have **Use External Apps**."
    ),
    table.TooManyGames: mark(
        "You have {under_way} games and races under way, which is the most. Finish or leave one first."
    ),
    feature.NoThread: mark("Discord would not make a thread just now, so this game is in the channel."),
    feature.NoThreadInDemo: mark("The demo cannot open threads, so this game is in the channel."),
    feature.ThreadNeedsPermissions: mark("I need {permissions} to make a thread, so this game is in the channel."),
    feature.NotYourMistake: mark("I no longer have that position of yours. /farkle train has others."),
    contest.MayNotFinishNight: mark(
        "Only someone with Manage Server or Manage Messages can finish a Farkle night early."
    ),
    feature.RaceClosing: mark("This channel's race closes {when}, and then you can start one."),
    feature.KeyInUse: mark("Others can still play those dice, so they stay secret until the day closes {when}."),
    feature.UnknownZone: mark(
        "I do not know that time zone. Type the nearest large city, or your country, and choose from the list."
    ),
    feature.TimeIsNoZone: mark(
        "That is a time, and `timezone` takes your city. The morning post's time is `morning_time`, in settings."
    ),
    feature.CannotPostThere: mark("I cannot post in {channel}. Choose another `channel`, or let me post there."),
    contest.NightAlreadyOpen: mark("A Farkle night is already open on this server. Finish that one first."),
    DamagedSettings: mark(
        "This server's stored settings are damaged: a manager can reset them with /farkle-admin settings."
    ),
}
# Where the bot cannot post, a reader may have no slash commands.
_SENTENCES_WITHOUT_COMMANDS: dict[type[game.Refusal], str] = {
    table.OfferLapsed: mark("That offer to end the game has lapsed. To ask again, press **{More}**, and end it there."),
    table.BreakLapsed: mark("That request for a break has lapsed. To ask again, press **{More}**."),
}


def needs_advice(refusal: Exception) -> bool:
    """Return whether this refusal's sentence should be followed by advice on what to do next."""
    return type(refusal) in _SENTENCES_BEFORE_ADVICE


def explain(refusal: game.Refusal, say: Language, *, commands: bool = True) -> str | None:
    """Return the translated sentence for a refusal, or None if it has none.

    Pass `commands=False` where the reader may have no slash commands.
    """
    if isinstance(refusal, feature.WordedRefusal):
        return say(refusal.sentence)
    if isinstance(refusal, feature.SharedElsewhere):
        where = explain(feature.StartsElsewhere(refusal.channels), say)
        return spaced(where, say("Use /farkle daily there, and share it from there."))
    if isinstance(refusal, feature.RaceOnlyPrivate):
        why = explain(feature.OnlyPrivate(), say)
        return spaced(why, say("For a game of your own, use /farkle start or /farkle daily."))
    if isinstance(refusal, feature.NotOpened):
        return spaced(explain(feature.NotPublic(), say), say("No game was opened, but /farkle daily works here."))
    if isinstance(refusal, feature.TooManyThreads):
        return say(
            "You are in {most} games here already. Finish or leave one first: {games}",
            most=len(refusal.channels),
            games=say.listing(map(channel_link, refusal.channels)),
        )
    if isinstance(refusal, table.MayNotEnd):
        if in_first_round(refusal.table):
            return say("Only the host, or someone with Manage Messages, can end this game now.")
        return say("Only its players together, or someone with Manage Messages, can end this game now.")
    if not commands and type(refusal) in _SENTENCES_WITHOUT_COMMANDS:
        return say(_SENTENCES_WITHOUT_COMMANDS[type(refusal)])
    if sentence := (_SENTENCES_BEFORE_ADVICE | _SENTENCES).get(type(refusal)):
        return say(sentence, **_LIMITS, **_placeholders(refusal, say))
    return shared.explain(refusal, say)


def _placeholders(refusal: game.Refusal, say: Language) -> dict[str, Any]:
    """Return a refusal's fields as values for its sentence's placeholders, in Discord's markup where needed."""
    markup: dict[str, Callable[[Any], str]] = {
        "when": countdown,
        "channel": channel_link,
        "permissions": lambda names: permissions.listing(names, say),
        "channels": lambda channels: say.either(map(channel_link, channels)),
    }
    return {name: markup[name](value) if name in markup else value for name, value in vars(refusal).items()}


def cost_of_leaving(seated_at: Table, say: Language) -> str | None:
    """Return the sentence that says what leaving this game costs, or None in a lobby."""
    if not seated_at.game:
        return None
    if seated_at.game.practice:
        return say("Leaving ends your practice.")
    if seated_at.ranked:
        return say("Leaving counts as a loss and lowers your rating, and you cannot rejoin.")
    return say("Leaving counts as a loss, and you cannot rejoin.")
