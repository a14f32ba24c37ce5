"""A match can be stored and resumed at every prompt, from a snapshot or from the journal's deltas."""

from typing import Any

import msgspec

from fusefuda.conformance.trial import Fault, Transition, Trial, encode, require_same
from fusefuda.engine import AnyGame
from fusefuda.engine.delta import apply_delta, delta_between


class StoredCopy:
    """A copy of the state that is kept up to date by stored deltas alone, as on another node."""

    def __init__(self, game: AnyGame, state: Any) -> None:
        self._state_type = game.state_type
        self._state = state
        self.stored = encode(state)
        self._plain = msgspec.msgpack.decode(self.stored)
        self.loaded = self._load()

    def check_untouched(self) -> None:
        require_same("mutation", "a state was changed in place", self.stored, encode(self._state))

    def follow(self, state: Any) -> None:
        self.check_untouched()
        if (delta := delta_between(self._state, state)) is not None:
            self._plain = apply_delta(self._plain, msgspec.msgpack.decode(encode(delta)))
        self._state, self.stored = state, encode(state)
        self.loaded = self._load()

    def _load(self) -> Any:
        try:
            loaded = msgspec.convert(self._plain, self._state_type)
        except msgspec.ValidationError as error:
            raise Fault("storage", f"the stored state does not load: {error}") from None
        require_same("storage", "the state changes when it is stored and loaded", self.stored, encode(loaded))
        if loaded != self._state:
            raise Fault(
                "storage", "a loaded state is not equal to the live one: is a list where a tuple belongs?"
            )
        return loaded


def check_resumption(trial: Trial, transition: Transition) -> None:
    """A snapshot plays on exactly as the live state does."""
    snapshot = msgspec.msgpack.decode(encode(transition.before.match.state), type=trial.game.state_type)
    resumed = trial.with_state(transition.before, snapshot)
    require_same(
        "storage",
        "a loaded state asks other things",
        encode(transition.before.prompts),
        encode(resumed.prompts),
    )
    after = trial.referee.play(resumed, transition.move)
    live, again = (
        encode({"state": each.match.state, "events": each.events}) for each in (transition.after, after)
    )
    require_same(
        "reproduction", "the same action, on the same state loaded, gives another result", live, again
    )
