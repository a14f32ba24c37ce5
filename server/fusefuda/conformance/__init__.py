"""The harness that every game must pass: seeded random matches, checked as they are played."""

from fusefuda.conformance.lessons import check_lessons
from fusefuda.conformance.playthrough import check_game, check_mode
from fusefuda.conformance.trial import Coverage, Fault

__all__ = ["Coverage", "Fault", "check_game", "check_lessons", "check_mode"]
