"""The faarkle command. Each subcommand imports what it needs, so that the quick ones stay quick."""

import asyncio
import os
import sys
from argparse import Namespace
from importlib.util import find_spec

from bot import arguments
from bot.game import codes, typed
from bot.game.refusal import Refusal
from bot.game.rules import FIELDS, Rules, adjust
from bot.settings import SettingsError, load
from bot.store.database import StoreError


def main(argv: list[str] | None = None) -> int:
    given = arguments.parser().parse_args(argv)
    # Small products of matrices gain nothing from threads, and each one costs memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        if given.command in (None, "run", "demo", "doctor", "backup", "copy"):
            return _host(given)
        _offline(given)
    except (Refusal, SettingsError, StoreError) as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error.filename or 'A file or port'} cannot be used: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _host(given: Namespace) -> int:
    match given.command:
        case "doctor":
            from bot.host import doctor

            return 0 if asyncio.run(doctor.examine()) else 1
        case "backup" | "copy":
            from bot.host import copies

            if given.command == "backup":
                asyncio.run(copies.backup(load(os.environ).database, given.file))
            else:
                asyncio.run(copies.copy(given.source, given.destination))
        case "demo":
            _demo(given)
        case _:
            settings = load(os.environ)
            if settings.token or given.command:
                from bot.host.run import run

                run(settings)
            else:
                print("DISCORD_TOKEN is not set, so this is the demo. docs/setup.md shows how to connect to Discord.")
                _demo(given)
    return 0


def _demo(given: Namespace) -> None:
    if not find_spec("simcord"):
        raise SettingsError("The demo needs an extra: run pip install '.[demo]' in the FAARKLE folder.")
    from bot import demo
    from bot.host.stopping import until_stopped

    until_stopped(demo.serve(given.port, browser=not given.no_browser))


def _rules(given: Namespace) -> Rules:
    texts = {name: getattr(given, name) for name in ("target", "opening", "three_ones")}
    options = {name: typed.number(text, FIELDS[name]) for name, text in texts.items() if text is not None}
    return adjust(codes.find(given.rules), **options)


def _offline(given: Namespace) -> None:
    from bot import offline

    match given.command:
        case "score":
            offline.score(_rules(given), " ".join(given.dice))
        case "advise":
            scores, dice = arguments.scores_and_dice(given.scores, given.dice)
            offline.advise(_rules(given), scores, given.turn, " ".join(dice), given.round, as_json=given.json)
        case "odds":
            offline.odds(_rules(given), as_json=given.json)
        case "verify":
            offline.verify(given.file)
        case "sheet":
            offline.sheet(_rules(given), given.paper, given.game, given.output)
