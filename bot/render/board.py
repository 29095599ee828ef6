"""The words on a turn's board."""

from bot.game import engine
from bot.game import events as e
from bot.game.odds import farkle_chance
from bot.game.scoring import Keep
from bot.game.state import Game, Seat
from bot.render import records
from bot.render.rules import finish
from bot.render.text import Faces, countdown, dice_count, dotted, explain, lines, literal, pictures
from bot.table import clock
from bot.table.table import Table

BAR = 5  # any longer, and a phone wraps the name
GONE = {"left": "left", "absent": "timed out", "kicked": "removed"}


def scores(table: Table, game: Game) -> str:
    rules, best = game.rules, max(seat.score for seat in game.seats)
    by_rounds = rules.ending == "rounds"
    progress = f"round {game.round} of {rules.rounds}" if by_rounds else f"round {game.round} · {finish(rules)}"
    rows = [f"🎲 **{'Practice' if game.practice else 'Farkle'} · {progress}**"]
    full, width = max(best, 1) if by_rounds else rules.goal, len(f"{best:,}")
    for index, (player, seat) in enumerate(zip(table.players, game.seats, strict=True)):
        filled = min(BAR * seat.score // full, BAR)
        name = literal(player.name) + " 🤖" * bool(seat.computer)
        name = f"**{name}** 🎲" if index == game.turn.seat else name
        rows.append(f"`{'▰' * filled}{'▱' * (BAR - filled)} {seat.score:>{width},}` {name}{_remark(game, index, seat)}")
    return "\n".join(rows)


def _remark(game: Game, index: int, seat: Seat) -> str:
    if seat.gone:
        return f" · {GONE[seat.gone]}"
    return " 🏁" if index == game.out else ""


def turn(table: Table, game: Game, keep: Keep | None, faces: Faces) -> str:
    """Describe the turn in play. `keep` is what Roll would set aside."""
    player = table.players[game.turn.seat]
    if player.computer:
        playing = f"🤖 **{literal(player.name)}** is playing…"
        return lines(_last_turn(table, game), playing, records.story(game.turn, faces))
    if not keep:
        return lines(_last_turn(table, game), f"<@{player.user}>, your turn. Press **Roll**.", _before(table, game))
    verb = "keeps" if table.held else "can keep"
    return lines(
        _last_turn(table, game),
        f"## {pictures(game.turn.dice, faces)}",
        f"<@{player.user}> {verb} {explain(keep)} = **{keep.points:,}**",
        dotted(f"Turn total **{game.turn.points + keep.points:,}**", _short(game, keep)),
        _hot(game) if game.is_hot(keep) else None,
        _prize(game, keep),
        "-# Tap dice to choose. Otherwise Roll and Bank keep the most points." if not game.mover.turns else None,
    )


def _last_turn(table: Table, game: Game) -> str | None:
    if not game.last_turn:
        return None
    if not game.to_lead:
        return "🏁 **Last round!**"
    leader = game.standings[0]
    name, score = literal(table.players[leader].name), game.seats[leader].score
    return f"🏁 **Last round!** **{game.to_lead:,}** needed to beat {name} on {score:,}."


def _before(table: Table, game: Game) -> str | None:
    if offer := game.piggyback:
        name = literal(table.players[offer.seat].name)
        return f"Or **Take over** from {name}: start on **{offer.points:,}** with {dice_count(offer.dice)}."
    if game.rules.opening and not game.mover.opened:
        return f"-# You need {game.least_bank(game.mover):,} in one turn to open."
    return None


def _short(game: Game, keep: Keep) -> str | None:
    """Say how much more is needed to bank, or to lead."""
    total = game.turn.points + keep.points
    if (missing := game.least_bank(game.mover) - total) > 0:
        opening = not game.mover.opened and game.rules.opening > game.rules.least_bank
        return f"{missing:,} more to {'open' if opening else 'bank'}"
    return f"{game.to_lead - total:,} more to take the lead" if falls_short(game, total) else None


def falls_short(game: Game, total: int) -> bool:
    return game.last_turn and total < game.to_lead


def _prize(game: Game, keep: Keep) -> str | None:
    """Say what banking would settle, when the end is near."""
    total = game.turn.points + keep.points
    if not game.may_bank(keep) or not (game.last_turn or game.mover.score + total >= game.rules.goal):
        return None
    events = engine.bank(game, keep.dice)
    if e.Ended(game.turn.seat) in events:
        return f"🏆 **Bank to {'finish' if game.practice else 'win'}!**"
    if e.WentOut(game.turn.seat) in events:
        return "🏁 **Bank to go out.** The others then get one last turn."
    if falls_short(game, total):
        return "⚠️ Banking now is not enough to win."
    return "🥇 **Bank to take the lead.**" if game.to_lead else None


def _hot(game: Game) -> str:
    dice = game.rules.dice
    return f"🔥 **Hot dice!** You {'must' if game.rules.must_roll_hot else 'may'} roll all {dice} again."


def footer(table: Table, game: Game, in_hand: int) -> str:
    odds = f"{farkle_chance(game.rules, in_hand):.0%} to farkle with {dice_count(in_hand)}"
    at_stake = game.rules.penalty and game.mover.score and game.mover.run % 3 == 2
    return "-# " + dotted(
        odds,
        f"a third farkle costs {game.rules.penalty:,}" if at_stake else None,
        f"time runs out {countdown(table.deadline)}" if clock.timed(table) else None,
    )


def cannot_post(table: Table) -> str:
    host = next((literal(player.name) for player in table.players if player.user == table.host), "Host")
    return (
        f"⚠️ {host}: the buttons work, but turn timers cannot post here. "
        "Ask an admin to give me View Channel and Send Messages (in a thread, Send Messages in Threads)."
    )


def vote(table: Table, game: Game) -> str:
    waiting = [literal(table.players[seat].name) for seat in game.people if seat not in table.agreed]
    return lines(
        "### ✋ End this game?",
        "After the first round, nobody can end a game alone: everyone seated must press **Agree** this round, "
        "or a moderator can end it. An ended game is unranked. Until then, play goes on.",
        f"-# Waiting for: {', '.join(waiting)}",
    )
