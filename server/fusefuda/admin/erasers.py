"""Every feature that stores something about a person, besides her profile and her rooms."""

from collections.abc import Awaitable, Callable
from typing import Final

from fusefuda.profiles.membership import forget_membership
from fusefuda.results.forgetting import forget_results
from fusefuda.store import Store
from fusefuda.tournaments.storage import forget_tournaments

Eraser = Callable[[Store, str], Awaitable[object]]

ERASERS: Final[tuple[Eraser, ...]] = (forget_membership, forget_results, forget_tournaments)
"""`forget` calls each with the profile's id, while the profile can still be found. A call may be repeated."""
