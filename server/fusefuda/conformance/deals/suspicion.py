"""Tells a leak from an honest fact that happened to change together with a secret."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Final

from msgspec import to_builtins

from fusefuda.conformance.deals.parts import Place, changes, contents, leaves, part_at
from fusefuda.conformance.deals.reruns import Rerun, Reruns
from fusefuda.conformance.deals.rigged import with_one_change

MASK_TRIES: Final = 60
WALKS: Final = 30
WALK_LENGTH: Final = 30


def neighbour(reruns: Reruns, run: Rerun) -> Rerun | None:
    """The step with one draw changed: of its old secrets, if they were redrawn, or else of its own."""
    if run.secrets is None:
        return reruns.play(None, with_one_change(run.rolls, reruns.dice))
    return reruns.play(with_one_change(run.secrets, reruns.dice), run.rolls)


@dataclass
class Suspicion:
    """Two neighbours that end in different secrets, and tell the viewer a different `fact`."""

    reruns: Reruns
    one: Rerun
    other: Rerun
    fact: Callable[[Rerun], Any]
    kept: Callable[[Rerun], Any]
    """The part of the new state that the fact may betray."""

    def holds(self) -> bool:
        if self._masked():
            return False
        copies = self._places_of_copies()
        seen: dict[str, Rerun] = {}
        free = False
        for run in self._walk():
            told = contents(self.fact(run))
            copies = [place for place in copies if not told - contents(part_at(run.state, place))]
            free = free or self._free(seen.setdefault(repr(self.kept(run)), run), run)
            if free and not copies:
                return False
        return True

    def _masked(self) -> bool:
        """Whether something else that is unknown decides what the change does to the secret.

        So it is with a public cut of a hidden deck, and with hands that are shown and then shuffled away.
        """
        pair, play = (self.one, self.other), self.reruns.play
        rolled = self.one.secrets is None
        if self.reruns.before is None or not self.one.rolls:
            return False
        effect, shape = changes(*map(self.kept, pair)), _shape(self.one)
        for _ in range(MASK_TRIES):
            one = play({}, self.one.rolls) if rolled else play(self.one.secrets, {})
            if one is None or self.fact(one) != self.fact(self.one) or _shape(one) != shape:
                continue
            other = play(one.secrets, self.other.rolls) if rolled else play(self.other.secrets, one.rolls)
            if other is None or self.fact(other) != self.fact(self.other):
                continue
            if not effect & changes(self.kept(one), self.kept(other)):
                return True
        return False

    def _places_of_copies(self) -> list[Place]:
        """Where the state lost a value that the fact lost, and gained one that it gained."""
        moved = {(leaf, came) for _, leaf, came in changes(self.fact(self.one), self.fact(self.other))}
        effect = changes(self.kept(self.one), self.kept(self.other))
        ways = {(place, came) for place, leaf, came in effect if (leaf, came) in moved}
        return [place for place, came in ways if came and (place, False) in ways]

    def _free(self, one: Rerun, other: Rerun) -> bool:
        """Whether two runs that keep the same show the fact to be about something that is gone."""
        if self.fact(one) == self.fact(other):
            return False
        # Old secrets that only changed places, as a drawn card does with one in the hand, are not gone.
        return one.secrets is None or contents(to_builtins(one.before)) != contents(to_builtins(other.before))

    def _walk(self) -> Iterator[Rerun]:
        run = self.one
        for _ in range(WALKS):
            yield run
            yield from filter(None, (neighbour(self.reruns, run) for _ in range(WALK_LENGTH)))
            fresh = self.reruns.play(None, {}) if run.secrets is None else self.reruns.play({}, run.rolls)
            run = fresh or run


def _shape(run: Rerun) -> list[Place]:
    return [place for place, _ in leaves(run.state)]
