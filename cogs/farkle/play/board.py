"""A turn's board: how it is laid out, and its buttons."""

from bot.chat.buttons import Button
from bot.chat.components import BLUE, GOLD, GREEN, GREY, Part, Style, button, card, row, rows, separator
from bot.chat.screen import Screen
from bot.game import selection
from bot.game.scoring import Keep
from bot.game.state import Game
from bot.table import checks, modes
from bot.table.play import keep_for_bank, keep_for_roll
from bot.table.table import Playing, Table
from bot.words import scoring
from bot.words.dice import Emojis, picture
from bot.words.language import Language, mark
from bot.words.markup import lines, small
from cogs.farkle.play import buttons, hint, pause, vote, words
from cogs.farkle.rules.buttons import ShowRules
from cogs.farkle.seats.buttons import More

QUOTED = mark("Roll"), mark("Bank"), mark("Keep"), mark("Take over")  # buttons as advice names them, without figures


def screen(table: Table, playing: Playing, say: Language, emojis: Emojis, heading: str | None = None) -> Screen:
    if playing.game.paused:
        return paused(table, playing, More(table.id), say)
    game = playing.game
    keep = keep_for_roll(playing)
    parts: list[Part | str | None] = [
        heading or words.scores(table, game, say, brief=game.in_finale),
        *vote.parts(table, playing, say),
        separator() if game.turn.throws or playing.agreed else None,  # a first board leaves room for a FAARKLE
        words.turn(table, playing, keep, say, emojis),
    ]
    if game.finish and not game.mover.computer:
        parts += [
            row(_bank_button(table, playing, keep, say)),
            presence_row(table, playing.game, More(table.id), say),
            small(words.time_left(table, say)),
        ]
    elif not game.mover.computer:
        parts += _dice_rows(table, playing, say, emojis)
        parts += [
            row(_hint_button(table, game, say)) if _hints_on(table) and _has_a_choice(game) else None,
            row(_roll_button(table, game, keep, say), _bank_button(table, playing, keep, say)),
            _extras_row(table, playing, say),
            presence_row(table, game, None, say),
            lines(hint.line(playing, say, emojis), words.footer(table, game, keep, say)),
        ]
    if game.last_turn:
        colour = GOLD
    elif game.mover.computer:
        colour = BLUE
    else:
        colour = GREEN
    return Screen([card(colour, *parts)], ping=table.next_people, silent=len(table.seated) == 1)


def paused(table: Table, playing: Playing, more: Button, say: Language) -> Screen:
    """Return the board of a game that waits for those who are away. `more` is the More button that it had in play."""
    board = card(
        GREY,
        words.scores(table, playing.game, say),
        *vote.parts(table, playing, say),
        separator(),
        pause.words(table, playing.game, say),
        presence_row(table, playing.game, more, say),
    )
    return Screen([board], silent=True)


def private_controls(table: Table, user: int, say: Language, emojis: Emojis) -> Part | None:
    """Return a player's private card for choosing dice in an all-at-once game, or None if they cannot move."""
    seat = table.seated.get(user)
    if not isinstance(table.phase, Playing) or table.phase.game.paused or seat not in table.phase.game.movers:
        return None
    playing = checks.seen_by(table, seat)
    game = playing.game
    keep = keep_for_roll(playing)
    choosing = [] if game.finish else _dice_rows(table, playing, say, emojis)
    moves = row(None if game.finish else _roll_button(table, game, keep, say), _bank_button(table, playing, keep, say))
    footer = small(words.time_left(table, say)) if game.finish else words.footer(table, game, keep, say)
    return card(GREEN, words.turn(table, playing, keep, say, emojis), *choosing, moves, footer)


def _dice_rows(table: Table, playing: Playing, say: Language, emojis: Emojis) -> list[Part]:
    game = playing.game
    dice = []
    tappable = selection.tappable(game.rules, game.turn.dice, playing.held, game.room)
    for position, face in enumerate(game.turn.dice):
        if position in playing.held:
            release = buttons.Release(table.id, game.step, position)
            dice.append(button(say("{face} kept", face=face), release, Style.SUCCESS, picture(face, emojis)))
        else:
            hold = buttons.Hold(table.id, game.step, position)
            dice.append(button(str(face), hold, emoji=picture(face, emojis), enabled=face in tappable))
    return rows(dice, 3)


def _hints_on(table: Table) -> bool:
    return modes.of(table).offers_hints(table)


def _has_a_choice(game: Game) -> bool:
    return bool(game.turn.throws or game.piggyback)


def _hint_button(table: Table, game: Game, say: Language) -> Part:
    return button(say("Hint"), buttons.Hint(table.id, game.step))


def _roll_button(table: Table, game: Game, keep: Keep | None, say: Language) -> Part:
    in_hand = game.dice_after(keep) if keep else game.rules.dice
    return button(say("Roll {dice}", dice=in_hand), buttons.Roll(table.id, game.step), Style.PRIMARY)


def _bank_button(table: Table, playing: Playing, rolled: Keep | None, say: Language) -> Part:
    """Return the Bank button with its amount, disabled if nothing can be banked."""
    game = playing.game
    banked = keep_for_bank(playing)
    shown = banked or rolled
    amount = game.turn.points + shown.points if shown else 0
    style = Style.SECONDARY if words.falls_short(game, amount) else Style.SUCCESS
    pressed = buttons.Bank(table.id, game.step, amount)
    return button(say("Bank {points}", points=amount), pressed, style, enabled=bool(banked))


def _extras_row(table: Table, playing: Playing, say: Language) -> Part:
    """Return the row of lesser buttons, such as More, Rules and Keep.

    It is never empty, so Roll and Bank stay in place as Keep comes and goes.
    """
    game = playing.game
    rules = button(say("Rules"), ShowRules(table.id))
    extras = [button(say("More"), More(table.id)) if table.layout.is_public else rules]
    if not _has_a_choice(game):  # after that, three would wrap on a phone
        if _hints_on(table):
            extras.append(_hint_button(table, game, say))
        if table.layout.is_public and not (_hints_on(table) and game.mover.turns):
            extras.append(rules)
    if offer := game.piggyback:
        extras.append(button(say("Take over {points}", points=offer.points), buttons.TakeOver(table.id, game.step)))
    if not playing.held and (least := game.least_keep):
        label = say("Keep {dice}, roll {rest}", dice=scoring.explain(least, say), rest=game.dice_after(least))
        extras.append(button(label, buttons.KeepLeast(table.id, game.step)))
    return row(*extras)


def presence_row(table: Table, game: Game, more: Button | None, say: Language) -> Part | None:
    """Return the board's last row, of I'm back, Stop waiting and More, or None if none of them applies."""
    offers = []
    if game.away:
        offers.append(button(say("I'm back"), buttons.ComeBack(table.id), Style.SUCCESS))
    if game.paused and table.layout.is_public and not table.venue.bot_can_post:
        offers.append(button(say("Stop waiting"), buttons.StopWaiting(table.id)))
    if more and table.layout.is_public:
        offers.append(button(say("More"), more))
    return row(*offers) if offers else None


def show_board_offer(table: Table, say: Language) -> Part:
    offer = button(say("Show the board"), buttons.ShowBoard(table.id), Style.PRIMARY)
    return card(BLUE, say("I could not post the next message. The game is safe."), row(offer))
