"""The faarkle command's arguments."""

import argparse
from pathlib import Path
from typing import NoReturn

from bot.host.redaction import redact
from bot.host.version import VERSION


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Print the usage and the message, with any secrets redacted, and exit with status 2."""
        super().error(redact(message))  # it quotes stray arguments, such as a connection string without its quotes


LANGUAGE_HELP = "a code such as de or pt-BR (default: en)"


class BadInput(Exception):
    """An argument or an input file cannot be used. The message is one plain sentence."""


def parser() -> argparse.ArgumentParser:
    about = "Play Farkle with friends in Discord. With no command: run if DISCORD_TOKEN is set, and else demo."
    top = _Parser(prog="faarkle", description=about)
    top.add_argument("--version", action="version", version=VERSION)
    top.set_defaults(port=None, no_browser=False, language="en")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str, *, rules: bool = False, json: bool = False) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        if rules:
            sub.add_argument("--rules", default="classic", help="a preset or a rules code (default: classic)")
            sub.add_argument("--target", help="the score to reach")
            sub.add_argument("--opening", help="the least that a first bank may be")
            sub.add_argument("--three-ones", help="300 or 1000")
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON, unrounded")
        return sub

    command("run", "connect to Discord")
    demo = command("demo", "play in a browser, without Discord")
    demo.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--language", default="en", help=f"that of the people and the server: {LANGUAGE_HELP}")
    command("doctor", "check the installation, and say how to mend it")
    command("backup", "copy the database to a new file, even while the bot runs").add_argument("file")
    restore = command("restore", "put a copy in the database's place, or list the copies")
    restore.add_argument("file", nargs="?", help="the copy; the present database is set aside")
    copy = command("copy", "move all data between SQLite and PostgreSQL")
    copy.add_argument("source", help="a file, a postgresql:// URL, or 'host=... dbname=...'")
    copy.add_argument("destination", help="the same; it must be new or empty")
    command("score", "explain a throw", rules=True).add_argument("dice", nargs="+", help="such as 1 2 4 5 5 5")
    advise = command("advise", "rank the moves in a position", rules=True, json=True)
    advise.add_argument("--scores", nargs="+", default=["0", "0"], help="the mover's, then the others in order of play")
    advise.add_argument("--turn", default="0", help="points set aside before this throw")
    advise.add_argument("--round", type=int, default=1, help="under fixed rounds, the round that the mover begins")
    advise.add_argument("dice", nargs="*", help="the throw, such as 1 3 5 6")
    command("odds", "give a rule set's odds", rules=True, json=True)
    command("verify", "check the dice of a game exported by /farkle history").add_argument("file", type=Path)
    sheet = command("sheet", "write a score sheet as a PDF", rules=True)
    sheet.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    sheet.add_argument("--language", default="en", help=LANGUAGE_HELP)
    sheet.add_argument("--game", type=Path, help="fill it in from a game exported by /farkle history")
    sheet.add_argument("-o", "--output", type=Path, default=Path("faarkle-sheet.pdf"), help="default: %(default)s")
    return top
