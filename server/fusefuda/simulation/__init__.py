"""Bots against bots, for balancing a game or a pack. The same seed gives the same figures."""

from fusefuda.simulation.match import MatchResult, Player, Policy, SimulationError, play_match
from fusefuda.simulation.running import simulate
from fusefuda.simulation.summary import Figure, Rate, Spread, Summary, Tally, rate, summarize

__all__ = [
    "Figure",
    "MatchResult",
    "Player",
    "Policy",
    "Rate",
    "SimulationError",
    "Spread",
    "Summary",
    "Tally",
    "play_match",
    "rate",
    "simulate",
    "summarize",
]
