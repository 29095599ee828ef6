"""The migrations, in order. A database's format is the number of them that it has had."""

from importlib.resources import files

MIGRATIONS = [
    script.read_text("utf-8") for script in sorted((files("bot.store") / "migrations").iterdir(), key=lambda f: f.name)
]
