"""faarkle verify: check the dice of an exported game."""

from argparse import Namespace
from pathlib import Path

import msgspec

from bot.cli.arguments import BadInput
from bot.game import audit, codes
from bot.game.events import Event
from bot.game.state import Game
from bot.words import rules
from bot.words.escaping import label
from bot.words.language import ENGLISH
from bot.words.players import GONE
from bot.words.truncation import truncate


def main(args: Namespace) -> None:
    export, game = read_verified(args.file)
    print(f"Verified: the hash, every throw ({game.thrown:,}) and every score agree with the key.")
    print("\nThe file says:")
    names = [label(name) for name in export.players]  # drops the characters that a terminal would obey
    for place, index in enumerate(game.standings, 1):
        seat = game.seats[index]
        notes = [f"{seat.score:,}", "computer" if seat.computer else "", GONE[seat.gone] if seat.gone else ""]
        print(f"  {place}. {names[index]}: {', '.join(filter(None, notes))}")
    print(f"  Winner: {'nobody' if game.winner is None else names[game.winner]}")
    print(f"  Rules: {rules.title(game.rules, ENGLISH)} ({codes.encode(game.rules)})")
    for sentence in (*rules.play_sentences(game.rules, ENGLISH), *rules.all_at_once_sentences(game, ENGLISH)):
        print(f"    {sentence}")
    print(f"  Salt: {label(export.salt)}")
    print(f"  Hash: {export.hash}")
    print(
        "\nA file cannot prove that this is the game that was played. Whoever has the key can change the names,\n"
        "the rules, the moves or the ending, or change the salt and remake the throws, and it will still verify.\n"
        "So hold every line above against the game's own messages in Discord."
    )


def read_verified(path: Path) -> tuple[audit.Export, Game]:
    """Return an export and its replayed game, or raise BadInput with the first thing that is wrong with it."""
    try:
        with path.open("rb") as file:
            export = audit.read(file.read(audit.MAX_BYTES + 1))
        return export, audit.verify(export)
    except audit.TooLarge:
        problem = "The file is over 10 MB, which no exported game is."
    except audit.NotAnExport as refusal:
        problem = f"The file is not a game exported by /farkle history: {truncate(refusal.cause, 200)!r}."
    except audit.WrongHash:
        problem = "The hash differs: it is not the SHA-256 of the secret key."
    except audit.NoStart:
        problem = "Event 1 is not the start of a game."
    except audit.WrongEvent as wrong:
        expected = {"move": "a legal move", "end": "nothing more"}.get(str(wrong.expected))
        problem = (
            f"Event {wrong.number} (round {wrong.round}, throw {wrong.throw}) differs: the file has "
            f"{_as_json(wrong.found)}, but the key and the rules give {expected or _as_json(wrong.expected)}."
        )
    except audit.WrongScores as wrong:
        problem = f"The final scores differ: the events give {len(wrong.scores)} players, with {wrong.scores}."
    raise BadInput(problem)


def _as_json(event: Event | str | None) -> str:
    return truncate(msgspec.json.encode(event).decode(), 200) if event else "nothing"
