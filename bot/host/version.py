"""The versions of the bot and of Python, for logs and bug reports."""

import platform

from bot import __version__

VERSION = f"FAARKLE {__version__} on Python {platform.python_version()}"
