"""What a node remembers of the tournaments that people follow, so that a crowd costs little more than one."""

from collections import OrderedDict
from dataclasses import dataclass, field
from time import monotonic
from typing import Final

import msgspec

from fusefuda.store.interface import Store
from fusefuda.tournaments import storage
from fusefuda.tournaments.rules import views
from fusefuda.tournaments.rules.record import Tournament

_FRESH_SECONDS: Final = 0.5
_REMEMBERED: Final = 64


@dataclass
class Followed:
    tournament: Tournament
    read_at: float
    _views: dict[int, msgspec.Raw] = field(default_factory=dict)

    def view(self, number: int | None) -> msgspec.Raw:
        """As JSON, with the tables of that round, or else of the latest."""
        latest = len(self.tournament.rounds)
        number = min(number or latest, latest)
        if number not in self._views:
            # Keeping every round's would let one large event fill the memory.
            self._views = {each: view for each, view in self._views.items() if each == latest}
            self._views[number] = msgspec.Raw(msgspec.json.encode(views.view(self.tournament, number)))
        return self._views[number]


class Following:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._followed: OrderedDict[str, Followed] = OrderedDict()

    async def read(self, code: str, version: int | None = None) -> Followed:
        """Someone who has a `version` will ask again, and may be given a copy that is a moment old."""
        kept, now = self._followed.get(code), monotonic()
        if kept and version and version <= kept.tournament.version and now < kept.read_at + _FRESH_SECONDS:
            return kept
        tournament = await storage.load(self._store, code)
        if kept is None or kept.tournament != tournament:
            kept = Followed(tournament, now)
        kept.read_at = now
        self._followed[code] = kept
        self._followed.move_to_end(code)
        if len(self._followed) > _REMEMBERED:
            self._followed.popitem(last=False)
        return kept
