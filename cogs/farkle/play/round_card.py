"""The card of a round that is played all at once: a headline, the seats, and buttons that act for whoever presses.

A chat is anchored at its foot, so all that comes and goes is above the buttons, and they keep their place.
"""

from collections.abc import Sequence

from bot.chat.components import GOLD, GREEN, RED, Part, Style, button, card, row, separator, with_revision
from bot.chat.screen import Screen
from bot.game.state import Game
from bot.table import clock, headlines, revisions
from bot.table.table import PAGES, Layout, Playing, Table
from bot.words import players
from bot.words.dice import Emojis
from bot.words.language import Language
from bot.words.markup import dotted, lines, small, spaced
from bot.words.rules import goal_phrase
from cogs.farkle.play import board, buttons, round_headline, round_seats, vote, words
from cogs.farkle.yell import screen as yell
from cogs.farkle.yell.buttons import LATEST_BUST, Yell

MAX_NAMED_AS_AWAITED = 2
MAX_SEATS_WITH_LEGEND = 7  # with more, a phone has room for one line of it


def screen(
    table: Table, playing: Playing, say: Language, emojis: Emojis, layout: Layout = PAGES, yellers: Sequence[str] = ()
) -> Screen:
    """Render the card. `yellers` are the names of those who have yelled at the bust that heads it."""
    game = playing.game
    if game.paused:
        return board.paused(table, playing, buttons.MoreInRound(table.id), say)
    names = players.short_names(table.players, say)
    colour = GOLD if game.last_round else GREEN
    head: list[Part | str | None] = []
    if headline := headlines.latest(table, game, game.step):
        told = round_headline.words(table, game, headline, names[headline.turn.seat], say, emojis)
        head.append(lines(told, yell.short_line(yellers) if yellers else None))
        if round_headline.has_room(table) or not headline.bust:
            head.append(separator())
        if headline.bust:
            colour = RED
    seats = round_seats.all_lines(game, names, say, emojis)
    shown = card(
        colour,
        *head,
        *vote.parts(table, playing, say),
        lines(_title(game, say), *seats, small(_waiting_for(game, names, say)), small(_note(game, say))),
        *_buttons(table, layout, say),
        _footer(table, say),
    )
    return Screen([with_revision(shown, revisions.current(table))], silent=len(table.seated) == 1)


def _title(game: Game, say: Language) -> str:
    if game.last_round and game.rules.end.exact:
        return say("🏁 **Last round!**")
    if game.last_round:
        return say("🏁 **Last round** · beat {score}", score=game.seats[game.standings[0]].score)
    if game.rules.end.fixed_rounds:
        return say("🎲 **Round {round} of {rounds}**", round=game.round, rounds=game.rules.rounds)
    return dotted(say("🎲 **Round {round}**", round=game.round), goal_phrase(game.rules, say))


def _note(game: Game, say: Language) -> str | None:
    """Return the most pressing explanation of what the seats show, or None. A full card has room for only one."""
    if game.rules.penalty and (penalties := {game.seen_by(seat).penalty_at_stake for seat in game.movers} - {0}):
        if len(penalties) == 1:
            return spaced(round_seats.WARNING, say("a third farkle costs {points}", points=max(penalties)))
        return spaced(round_seats.WARNING, say("a third farkle costs up to {points}", points=max(penalties)))
    if game.away:
        return say("💤 Press {Roll} to come back")
    if game.last_round:
        return None
    if game.rules.opening and any(not game.seats[seat].opened for seat in game.movers):
        return say("A first bank needs {points}", points=max(game.rules.opening, game.rules.least_bank))
    return None


def _waiting_for(game: Game, names: list[str], say: Language) -> str | None:
    """Return the line that says who has yet to finish, or None while that is everyone."""
    waiting = sorted(game.movers)
    if len(waiting) == len(game.seats):
        return None
    if len(waiting) <= MAX_NAMED_AS_AWAITED:
        return say("Waiting for {name}", name=say.listing([names[seat] for seat in waiting]))
    return say.plural("Waiting for {count} player", "Waiting for {count} players", len(waiting))


def _buttons(table: Table, layout: Layout, say: Language) -> list[Part]:
    """Return the buttons, which never change. None is ever disabled, since Discord would drop a press in flight."""
    yell_button = Yell(table.id, table.page, "card") if layout.has_pages else Yell(table.id, LATEST_BUST, "board")
    return [
        row(
            button(say("Roll"), buttons.MoveInRound(table.id, "roll"), Style.PRIMARY),
            button(say("Keep fewest"), buttons.MoveInRound(table.id, "keep_fewest"), emoji=round_seats.FEWEST),
            button(say("Bank"), buttons.MoveInRound(table.id, "bank"), Style.SUCCESS),
        ),
        row(
            button(say("Yell"), yell_button, emoji="📣"),
            button(say("More"), buttons.MoreInRound(table.id)),
        ),
    ]


def _footer(table: Table, say: Language) -> str:
    """Return the footer, whose lines change only if an eighth player joins, so that the buttons above it stay put."""
    if len(table.players) > MAX_SEATS_WITH_LEGEND:
        legend = say("-# Bright dice score. % is the risk of losing.")
    else:
        legend = lines(
            say("-# {Roll} keeps bright dice, rolls the rest."),
            say("-# {fewest} rolls more dice. {Bank} ends your turn.", fewest=round_seats.FEWEST),
            say("-# % is the risk of losing this turn's points."),
        )
    by_press = say("-# I cannot post here unasked. Once time runs out, any other player's press plays the timeout.")
    return lines(
        legend,
        small(words.time_left(table, say)),
        by_press if clock.timeout_needs_a_press(table) else None,
        small(players.fingerprint_without_lobby(table, say)),
    )
