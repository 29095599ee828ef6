"""The card of a round that is played all at once. Each seat has two lines, short enough never to wrap on a phone."""

from bot.chat.components import GOLD, GREEN, Part, Style, button, card, row, with_revision
from bot.chat.screen import Screen
from bot.game.state import Game
from bot.table import clock, revisions
from bot.table.table import Playing, Table
from bot.words import players
from bot.words.dice import Emojis, picture
from bot.words.language import Language
from bot.words.markup import dotted, lines, small, spaced
from bot.words.rules import goal_phrase
from cogs.farkle.play import board, buttons, faarkle, vote, words

LEARNING = 2  # rounds in which the card explains itself


def screen(table: Table, playing: Playing, say: Language, emojis: Emojis) -> Screen:
    game = playing.game
    if game.paused:
        return board.paused(table, playing, buttons.MoreInRound(table.id), say)
    names = players.short_names(table.players, say)
    width = len(say.number(max([seat.score for seat in game.seats])))
    seats = [_seat(game, seat, name, width, say, emojis) for seat, name in enumerate(names)]
    shown = card(
        GOLD if game.last_round else GREEN,
        *vote.parts(table, playing, say),
        lines(_title(game, say), *seats),
        *_buttons(table, game, say),
        _footer(table, game, names, say),
    )
    return Screen([with_revision(shown, revisions.current(table))], silent=len(table.seated) == 1)


def _title(game: Game, say: Language) -> str:
    if game.last_round:
        return say("🏁 **Last round** · best {score}", score=game.best_score)
    if game.rules.end.fixed_rounds:
        return say("🎲 **Round {round} of {rounds}**", round=game.round, rounds=game.rules.rounds)
    return dotted(say("🎲 **Round {round}**", round=game.round), goal_phrase(game.rules, say))


def _seat(game: Game, seat: int, name: str, width: int, say: Language, emojis: Emojis) -> str:
    score = f"`{say.number(game.seats[seat].score):>{width}}`"
    turn = game.turn_of(seat)
    if not turn or seat not in game.movers:
        return f"{score} {name}\n{_outcome(game, seat, say)}"
    if not turn.throws:
        press = say("press {Roll}")
        return f"{score} **{name}**\n⏳ {press}"
    theirs = game.seen_by(seat)
    dice = "".join([picture(face, emojis) for face in turn.dice])
    return f"{score} **{name}** · {_stake(theirs, say)}\n{dice} {_risk(theirs, say)}"


def _stake(game: Game, say: Language) -> str:
    """Return what Bank would take or, where that is too little to bank or to win, how far it has got."""
    stake = game.at_stake
    needed = 0 if game.best_bank else game.least_bank(game.mover)
    if game.last_round and not game.rules.end.exact:
        needed = max(needed, game.to_lead)
    if stake < needed:
        return say("{points} of {needed}", points=stake, needed=needed)
    return say("bank {points}", points=stake) if game.best_bank else f"🔥 {say.number(stake)}"


def _risk(game: Game, say: Language) -> str:
    if game.finish:
        return say("press {Bank}")
    keep = game.keeps[0]
    return say("roll {dice}: {chance}", dice=game.dice_after(keep), chance=say.percent(game.farkle_chance(keep)))


def _outcome(game: Game, seat: int, say: Language) -> str:
    turn = game.turn_of(seat)
    if gone := game.seats[seat].gone:
        return f"🚪 {say(players.GONE[gone])}"
    if seat in game.away:
        return "💤 " + say("away")
    if not turn:
        return say("🎯 goes last") if seat == game.runner_up else say("🏁 went out")
    if turn.end == "banked":
        return say("✅ banked {points}", points=turn.points)
    return spaced("💥 **FAARKLE!**", faarkle.cost(turn, say)) if turn.end == "farkled" else "⏰"


def _buttons(table: Table, game: Game, say: Language) -> list[Part]:
    return [
        row(
            button(say("Roll"), buttons.MoveInRound(table.id, "roll"), Style.PRIMARY),
            button(say("Keep fewest"), buttons.MoveInRound(table.id, "keep_fewest")),
            button(say("Bank"), buttons.MoveInRound(table.id, "bank"), Style.SUCCESS),
        ),
        row(
            button(say("More"), buttons.MoreInRound(table.id)),
            button(say("I'm back"), buttons.ComeBack(table.id), Style.SUCCESS) if game.away else None,
        ),
    ]


def _footer(table: Table, game: Game, names: list[str], say: Language) -> str:
    """Return the footer, which keeps the same lines all round so that the buttons above it do not move."""
    waiting = game.movers
    if len(waiting) == 1:
        waits_for = say("Waiting for {name}", name=names[waiting[0]])
    else:
        waits_for = say.plural("Waiting for {count} player", "Waiting for {count} players", len(waiting))
    learning = game.round <= LEARNING
    opening = game.rules.opening if game.round == 1 else 0
    by_press = say("-# I cannot post here unasked. Once time runs out, any other player's press plays the timeout.")
    return lines(
        small(waits_for),
        small(words.time_left(table, say)),
        small(say("Your first bank needs {points}", points=max(opening, game.rules.least_bank))) if opening else None,
        say("-# The % is your chance to farkle.") if learning else None,
        by_press if clock.timeout_needs_a_press(table) else None,
        small(players.fingerprint_without_lobby(table, say)),
    )
