"""How often the best move is a single tap, with the Keep button and without it."""

from collections import Counter
from itertools import count

from bot.game import PRESETS
from bot.services.analysis import solutions
from bot.strategy.taps import taps
from tests.support import simulation

DECISIONS = 5000


async def one_tap(folder):
    rules = PRESETS["classic"]
    solved = solutions.load_or_solve(rules)
    ways = Counter()

    def counted(game):
        move = simulation.perfect(solved, game)
        if game.turn.throws:  # a turn's first roll is no decision
            way = taps(game, (), move)
            ways["dice" if way.tap else way.press] += 1
        return move

    for games in count(1):
        simulation.play(rules, [counted, counted], games)
        if (total := ways.total()) >= DECISIONS:
            break
    plain = ways["roll"] + ways["bank"]
    print(f"{total:,} decisions in {games} classic games between two perfect players. The best move is one tap:")
    print(f"with Roll and Bank alone: {plain / total:.1%}")
    print(f"with Keep too: {(plain + ways['keep']) / total:.1%}")
