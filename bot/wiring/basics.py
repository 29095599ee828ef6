"""What the client makes before any service: it has nothing of Farkle but the dice."""

from dataclasses import dataclass

import discord

from bot.alarms import AlarmClock
from bot.chat.background import Background
from bot.chat.delivery import Deliveries
from bot.chat.pacer import Pacer
from bot.game.dice import Thrower
from bot.services.analysis.solve_queue import SolveQueue
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements
from bot.settings import Settings
from bot.store.database import Database
from bot.words.catalogues import Languages
from bot.words.dice import Emojis


@dataclass(frozen=True)
class Basics:
    client: discord.AutoShardedClient
    settings: Settings
    database: Database
    background: Background
    announcements: Announcements
    alarm_clock: AlarmClock
    pacer: Pacer
    deliveries: Deliveries
    worker: Worker
    solves: SolveQueue
    languages: Languages
    emojis: Emojis
    throw: Thrower
