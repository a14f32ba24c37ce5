"""How large and how long each measurement is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final


@dataclass(frozen=True)
class Plan:
    """Rates are moves a second, and times are seconds."""

    rounds: int = 5
    rooms: int = 100
    rate: int = 2000
    warm_up_moves: int = 24_000
    """Node's compiler takes about 16,000 moves to bring the peers to their best."""
    seconds: float = 3
    idle_rooms: int = 2000
    short_match: int = 200
    spectators: int = 500
    crowd_steps: tuple[int, ...] = (500, 2000, 3500, 5000)
    crowd_rate: int = 500
    crowd_head_start: int = 25
    """The actions that each match plays before the crowd is measured."""
    crowd_seconds: float = 45
    cluster_seconds: float = 5
    overload_rooms: int = 100
    """The rooms at the start, which must be well within the server's capacity."""
    overload_seconds: int = 60
    after_round: Callable[[Any], None] = lambda samples: None
    """Gets a measurement's samples so far, so that a run which is cut short leaves results."""


FULL: Final = Plan()
QUICK: Final = Plan(
    rounds=1,
    warm_up_moves=6000,
    seconds=1.5,
    idle_rooms=300,
    short_match=50,
    crowd_steps=(100, 500),
    crowd_head_start=10,
    crowd_seconds=5,
    cluster_seconds=1.5,
    overload_seconds=10,
)
