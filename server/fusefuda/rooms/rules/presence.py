"""Who is connected to a room, and for how long the others have been away."""

from collections.abc import Iterable

from msgspec import Struct

from fusefuda.engine import Seat


class Presence(Struct, frozen=True):
    """One node's knowledge. It is not stored in the journal."""

    here: frozenset[Seat] = frozenset()
    """Connected to this node."""
    elsewhere: frozenset[Seat] = frozenset()
    """Connected to other nodes."""
    present: frozenset[Seat] = frozenset()
    gone: frozenset[Seat] = frozenset()
    """Away for long enough to be claimed."""
    away_since: dict[Seat, float] = {}

    @property
    def awaits_someone(self) -> bool:
        """Whether time alone can change it."""
        return len(self.away_since) > len(self.gone)

    def recounted(
        self,
        here: frozenset[Seat],
        elsewhere: frozenset[Seat],
        people: Iterable[Seat],
        now: float,
        claim_after: float,
    ) -> "Presence":
        present = here | elsewhere
        # The wait before a claim counts only time in which someone was here to wait.
        away = {seat: self.away_since.get(seat, now) for seat in people if here and seat not in present}
        gone = frozenset(seat for seat, since in away.items() if since <= now - claim_after)
        return Presence(here, elsewhere, present, gone, away)
