"""python -m bot is the faarkle command."""

from bot.cli import main

raise SystemExit(main())
