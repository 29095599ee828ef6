"""What is running, for a host to quote."""

import platform

from bot import __version__

VERSION = f"FAARKLE {__version__} on Python {platform.python_version()}"
