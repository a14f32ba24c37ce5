"""A finished match in a few lines. Nobody bluffs here: the one secret is the order of each deck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Final

from fusefuda.engine import Event
from fusefuda.games.maidens_quest.state import State

_CARDS_SHOWN: Final = 3


def account_of(state: State, events: Sequence[Event]) -> Iterator[dict[str, Any]]:
    counts = Counter((each.data.get("seat"), each.data["kind"], each.data.get("variant")) for each in events)
    for seat, quest in state.quests.items():
        results = {result: counts[seat, "result", result] for result in ("won", "failed", "fled", "outran")}
        yield {"kind": "encounters", "seat": seat, **results}
        causes = ("upgrade", "polish", "treasure", "downgrade", "damage")
        turned = {cause: counts[seat, "turned", cause] for cause in causes}
        yield {
            "kind": "cards",
            "seat": seat,
            "raised": turned.pop("upgrade") + turned.pop("polish"),
            **turned,
        }
        if quest.ahead:
            yield {"kind": "next", "seat": seat, "cards": quest.ahead[:_CARDS_SHOWN]}
