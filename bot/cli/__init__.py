"""The faarkle command. Each subcommand is a file here, with a `main` that takes the parsed arguments.

The imports are in the functions, so that signals are handled before any time is spent on them.
"""

import io
import os
import sys
from importlib import import_module

from bot.host import signals


def main(argv: list[str] | None = None) -> int:
    """Run the faarkle command, and return its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    if argv[:1] in ([], ["run"], ["demo"]):  # any other command has failed if it is stopped
        signals.exit_immediately_on_signal()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as stderr does, for what the console cannot show
    # Small products of matrices gain nothing from threads, and each one costs memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        try:
            return _run(argv)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would complain as it exits
        return 141


def _run(argv: list[str]) -> int:
    """Run the chosen subcommand and return the exit status. An expected error is printed, with no traceback."""
    from bot.cli import arguments
    from bot.game.refusals import Refusal
    from bot.settings import SettingsError, misspellings
    from bot.store.database import StoreError
    from bot.words import refusals
    from bot.words.language import ENGLISH

    args = arguments.parser().parse_args(argv)
    try:
        if args.command in (None, "run", "doctor", "backup", "restore"):  # the others read no settings
            for warning in misspellings(os.environ):
                print(warning, file=sys.stderr)
        # Only the chosen one is imported, so that `score` need not wait for discord.py, nor `run` need SimCord.
        import_module(f"bot.cli.{args.command or _default()}").main(args)
    except Refusal as refusal:
        print(refusals.explain(refusal, ENGLISH), file=sys.stderr)
        return 1
    except (arguments.BadInput, SettingsError, StoreError) as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        raise
    except OSError as error:
        print(f"{error.filename or 'A file or port'} cannot be used: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _default() -> str:
    """Return "run" if there is a token. Otherwise print how to set one, and return "demo"."""
    from pathlib import Path

    from bot.settings import load

    if load(os.environ).token:
        return "run"
    file = Path(".env").absolute()
    print(f"There is no token, so this is the demo. To connect, put DISCORD_TOKEN=... in {file}", flush=True)
    return "demo"
