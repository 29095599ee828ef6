"""The words on a turn's board."""

from math import inf

from bot.game import engine
from bot.game import events as e
from bot.game.scoring import Keep
from bot.game.state import Game
from bot.table import clock
from bot.table.play import keep_for_bank
from bot.table.table import Playing, Table
from bot.words import players, scoring
from bot.words.dice import Emojis, pictures
from bot.words.language import Language, mark
from bot.words.markup import countdown, dotted, lines, mention, spaced
from bot.words.rules import goal_phrase

BAR_WIDTH = 5  # any longer, and a phone wraps the name
MAX_CONTENDERS = 4  # with more, a phone has no room for the runner-up's last turn below them


def scores(table: Table, game: Game, say: Language, *, brief: bool = False) -> str:
    """Return the board's heading, and a line for each seat with its score and a progress bar.

    If `brief`, list only the mover and the best few others.
    """
    rules = game.rules
    best = max([seat.score for seat in game.seats])
    if rules.end.fixed_rounds:
        full = max(best, 1)
        progress = say("round {round} of {rounds}", round=game.round, rounds=rules.rounds)
    else:
        full = rules.goal
        progress = dotted(say("round {round}", round=game.round), goal_phrase(rules, say))
    title = say("Practice") if game.practice else say("Farkle")
    rows = [f"🎲 **{title} · {progress}**"]
    width = len(say.number(best))
    for index in _contenders(game) if brief else range(len(game.seats)):
        seat = game.seats[index]
        filled = min(BAR_WIDTH * seat.score // full, BAR_WIDTH)
        bar = ("▰" * filled).ljust(BAR_WIDTH, "▱")
        rows.append(f"`{say.number(seat.score):>{width}}` {_player(table, game, index, say)} {bar}")
    return "\n".join(rows)


def _contenders(game: Game) -> list[int]:
    """Return the mover's seat and the best few others, in seat order."""
    rivals = [seat for seat in game.standings if seat != game.turn.seat]
    return sorted([game.turn.seat, *rivals[: MAX_CONTENDERS - 1]])


def _player(table: Table, game: Game, index: int, say: Language) -> str:
    seat = game.seats[index]
    name = players.name(table, index, say)
    if seat.computer:
        name += " 🤖"
    if index in game.movers and not game.paused:
        name = f"**{name}** 🎲"
    if seat.gone:
        return dotted(name, say(players.GONE[seat.gone]))
    if index == game.out:
        name += " 🏁"
    return dotted(name, say("away")) if index in game.away else name


def turn(table: Table, playing: Playing, keep: Keep | None, say: Language, emojis: Emojis) -> str:
    """Return the text that describes the turn in play. `keep` is what Roll would set aside."""
    game = playing.game
    player = table.players[game.turn.seat]
    last_turn = _last_turn(table, game, say)
    if player.computer:
        return lines(last_turn, _computers_turn(table, game, say, emojis))
    who = mention(player.user)
    if not keep:
        press = say("{player}, your turn. Press **{Roll}**.", player=who)
        needed = say("You need exactly **{points}**.", points=int(game.room)) if game.room < inf else None
        return lines(last_turn, spaced(press, needed), _piggyback_offer(table, game, say))
    dice = scoring.explain(keep, say)
    total = game.turn.points + keep.points
    banked = keep_for_bank(playing)
    choosing = not game.finish
    if playing.held:
        kept = say("{player} keeps {dice} = **{points}**", player=who, dice=dice, points=keep.points)
    else:
        kept = say("{player} can keep {dice} = **{points}**", player=who, dice=dice, points=keep.points)
    return lines(
        last_turn,
        f"## {pictures(game.turn.dice, emojis)}",
        kept,
        dotted(say("Turn total **{points}**", points=total), _shortfall(game, keep, say)),
        _hot(game, say) if choosing and game.is_hot(keep) else None,
        _smaller_bank(banked, say) if banked and banked != keep else None,
        _bank_outcome(game, banked, say) if banked else None,
        _how_to_choose(say) if choosing and (game.in_finale or not game.mover.turns) else None,
    )


def _how_to_choose(say: Language) -> str:
    return say("-# Tap dice to choose. Otherwise {Roll} and {Bank} keep the most points.")


def _computers_turn(table: Table, game: Game, say: Language, emojis: Emojis) -> str:
    turn = game.turn
    return lines(
        say("🤖 **{name}** is playing…", name=players.name(table, turn.seat, say)),
        f"## {pictures(turn.dice, emojis)}" if turn.dice else None,
        say("Turn total **{points}**", points=turn.points + game.keeps[0].points) if turn.dice else None,
        *(say("{player}, you are next.", player=mention(user)) for user in table.next_people),
    )


def _last_turn(table: Table, game: Game, say: Language) -> str | None:
    if not game.last_turn:
        return None
    if game.practice or (game.in_finale and not game.to_lead):
        return say("🏁 **Last turn!**")
    if not game.to_lead:
        return say("🏁 **Last round!**")
    leader = game.standings[0]
    if game.in_finale:
        sentence = mark("🏁 **Last turn!** **{points}** needed to beat {name} on {score}.")
    else:
        sentence = mark("🏁 **Last round!** **{points}** needed to beat {name} on {score}.")
    return say(sentence, points=game.to_lead, name=players.name(table, leader, say), score=game.seats[leader].score)


def _piggyback_offer(table: Table, game: Game, say: Language) -> str | None:
    if offer := game.piggyback:
        name = players.name(table, offer.seat, say)
        return say.plural(
            "Or **{Take over}** from {name}: start on **{points}** with {count} die.",
            "Or **{Take over}** from {name}: start on **{points}** with {count} dice.",
            offer.dice,
            name=name,
            points=offer.points,
        )
    return None


def _shortfall(game: Game, keep: Keep, say: Language) -> str | None:
    """Return how many more points are needed to bank, to finish exactly or to lead, or None if none are."""
    total = game.turn.points + keep.points
    room = game.room - keep.points
    missing = game.least_bank(game.mover) - total
    if 0 < missing < room:
        if game.opening_applies:
            return say("{points} more to open", points=missing)
        return say("{points} more to bank", points=missing)
    if 0 < room < inf:
        return say("exactly {points} more to finish", points=int(room))
    return say("{points} more to take the lead", points=game.to_lead - total) if falls_short(game, total) else None


def falls_short(game: Game, total: int) -> bool:
    """Return whether this is a last turn in which banking `total` would not take the lead."""
    is_last = game.last_turn or (game.all_at_once and game.last_round)
    return is_last and total < game.to_lead


def _bank_outcome(game: Game, keep: Keep, say: Language) -> str | None:
    """Return a line on what banking now would achieve, such as a win, or None unless the end is near."""
    total = game.turn.points + keep.points
    if not (game.last_turn or falls_short(game, total) or game.mover.score + total >= game.rules.goal):
        return None
    events = engine.bank(game, keep.dice)
    if e.Ended(game.turn.seat) in events:
        return say("🏆 **Bank to finish!**") if game.practice else say("🏆 **Bank to win!**")
    if game.settles_with_round and not falls_short(game, total):
        return say("🏁 **Bank to reach the target.**") if game.rules.end.has_target else None
    if e.WentOut(game.turn.seat) in events:
        return say("🏁 **Bank to go out.** The others then get one last turn.")
    if falls_short(game, total):
        return say("⚠️ Banking now is not enough to win.")
    return say("🥇 **Bank to take the lead.**") if game.to_lead else None


def _smaller_bank(keep: Keep, say: Language) -> str:
    return say("**{Bank}** would take only {dice} = **{points}**.", dice=scoring.explain(keep, say), points=keep.points)


def _hot(game: Game, say: Language) -> str:
    if game.rules.must_roll_hot:
        return say("🔥 **Hot dice!** To keep them all, you must roll all {dice} again.", dice=game.rules.dice)
    return say("🔥 **Hot dice!** You may roll all {dice} again.", dice=game.rules.dice)


def time_left(table: Table, say: Language) -> str | None:
    return say("time runs out {when}", when=countdown(table.deadline)) if clock.is_timed(table) else None


def footer(table: Table, game: Game, keep: Keep | None, say: Language) -> str:
    """Return the board's small print, with the odds of a farkle and the time left."""
    in_hand = game.dice_after(keep) if keep else game.rules.dice
    chance = say.percent(game.farkle_chance(keep))
    unopened = game.rules.opening and not game.mover.opened
    odds = say.plural(
        "{chance} to farkle with {count} die", "{chance} to farkle with {count} dice", in_hand, chance=chance
    )
    footnote = "-# " + dotted(
        say("Your first bank needs {points}", points=game.least_bank(game.mover)) if unopened else None,
        odds if keep or not unopened else None,  # a first board leaves room for a FAARKLE
        say("a third farkle costs {points}", points=game.penalty_at_stake) if game.penalty_at_stake else None,
        time_left(table, say),
        players.fingerprint_without_lobby(table, say),
    )
    if clock.timeout_needs_a_press(table):
        press = say("-# I cannot post here unasked. Once time runs out, any other player's press plays the timeout.")
        return lines(footnote, press)
    return footnote
