"""Players that see one seat's view and events, and nothing else."""

from fusefuda.bots.bot_pool import BotPool
from fusefuda.bots.levels import HARD_STEPS, LEVELS, decide
from fusefuda.bots.scheduler import Priority
from fusefuda.bots.sight import REMEMBERED_EVENTS, sight_of

Thinkers = BotPool
"""The name that version 0.1 documented."""

__all__ = [
    "HARD_STEPS",
    "LEVELS",
    "REMEMBERED_EVENTS",
    "BotPool",
    "Priority",
    "Thinkers",
    "decide",
    "sight_of",
]
