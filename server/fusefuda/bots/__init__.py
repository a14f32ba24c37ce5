"""Players that see one seat's view and events, and nothing else."""

from fusefuda.bots.levels import HARD_STEPS, LEVELS, decide
from fusefuda.bots.sight import REMEMBERED_EVENTS, sight_of
from fusefuda.bots.thinkers import Thinkers
from fusefuda.bots.turns import Rank

__all__ = ["HARD_STEPS", "LEVELS", "REMEMBERED_EVENTS", "Rank", "Thinkers", "decide", "sight_of"]
