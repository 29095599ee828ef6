"""The card of a game on a break, its private options, and the line that calls its players back."""

from bot.chat.components import BLUE, GREY, Style, button, card, menu, row
from bot.chat.screen import Screen
from bot.game.state import Game
from bot.table import breaks
from bot.table.table import OnBreak, Table
from bot.words import players
from bot.words.language import Language
from bot.words.markup import countdown, lines, mention, moment, small
from cogs.farkle.breaks import buttons
from cogs.farkle.lobby.options import timers
from cogs.farkle.play import words
from cogs.farkle.rules.buttons import ShowRules
from cogs.guidance.buttons import Resume, SeatChoice


def screen(table: Table, on_break: OnBreak, now: int, say: Language) -> Screen:
    why = {
        "asked": None,
        "idle": say("Nobody was playing, so the game is kept as it stood."),
        "replaced": say("A new game took its place, so this one is kept as it stood."),
    }[on_break.why]
    if len(table.seated) > 1 and not breaks.unready_seats(on_break, now):
        how = say("Everyone is ready. Press **{Resume}** to play on.")
    elif len(table.seated) > 1:
        how = say("Play goes on when everyone has pressed **{Resume}**.")
    else:
        how = say("Press **{Resume}** to play on.")
    ready = (
        say("✅ {name} is ready until {time}.", name=players.name(table, each.seat, say), time=moment(each.until))
        for each in on_break.ready
        if each.seat in breaks.ready_seats(on_break, now)
    )
    timer = table.options.timer if len(table.seated) > 1 else None
    go_on = button(say("Go on without the rest"), buttons.GoOnWithout(table.id))
    may_go_on = breaks.may_resume_without_unready(on_break, now)
    shown = card(
        GREY,
        lines(say("### ☕ On a break"), why),
        lines(words.scores(table, on_break.game, say), small(say(players.TIMERS[timer])) if timer else None),
        _whose_turn(table, on_break.game, say),
        lines(
            how,
            *ready,
            say("-# Going on without someone makes the game unranked.") if may_go_on and table.ranked else None,
        ),
        row(
            button(say("Resume"), Resume(table.id), Style.PRIMARY),
            button(say("Options"), buttons.BreakOptions(table.id)),
        ),
        row(go_on) if may_go_on else None,
        small(say("Unless it is resumed, it closes with no winner {when}.", when=countdown(on_break.closes))),
    )
    return Screen([shown], silent=True)


def _whose_turn(table: Table, game: Game, say: Language) -> str:
    names = say.listing(players.name(table, seat, say) for seat in sorted(game.movers))
    stake = sum(game.seen_by(seat).at_stake for seat in game.movers)
    if len(game.movers) > 1:
        return say(
            "The round is waiting for {players}, with **{points}** at stake in all.", players=names, points=stake
        )
    if stake:
        return say("**{name}** is in mid-turn, with **{points}** at stake.", name=names, points=stake)
    return say("**{name}** is next, with nothing at stake yet.", name=names)


def options(table: Table, user: int, say: Language) -> Screen:
    """Build a break's options: Rules for anyone, Leave for a seated user, and a timer menu for the host of a timed game
    with several people.
    """
    timer = table.options.timer if len(table.seated) > 1 else None
    chooses = timer and user == table.host
    choices = row(
        button(say("Rules"), ShowRules(table.id)),
        button(say("Leave"), SeatChoice(table.id, "leave")) if user in table.seated else None,
    )
    shown = card(
        BLUE,
        say("What would you like to do?"),
        menu(buttons.ChooseBreakTimer(table.id), say("Timer"), timers(say), timer) if chooses else None,
        say("-# After a change of timer, everyone presses **{Resume}** again.") if chooses else None,
        choices,
    )
    return Screen([shown])


def resume_ping(table: Table, on_break: OnBreak, now: int, say: Language, link: str) -> Screen:
    """Return the message that pings the players who are not yet ready to resume.

    It is plain text, since a phone's notification shows no text from a card.
    """
    users = [table.players[seat].user for seat in breaks.unready_seats(on_break, now)]
    asking = say(
        "☕ {players}, shall we go on with our game of Farkle? Press **{Resume}** on [its card]({link}).",
        players=say.listing(map(mention, users)),
        link=link,
    )
    return Screen(text=asking, ping=users)
