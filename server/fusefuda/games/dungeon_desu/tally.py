"""What a finished match is counted for in a simulation."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from fusefuda.engine import Event
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.state import State

_COUNTED: Final = {
    "summoned": ("monster", "monster"),
    "trap_sprung": ("trap", "card"),
    "card_gained": ("card", "card"),
    "market_bought": ("card", "card"),
    "job_changed": ("job", "job"),
    "skill_used": ("skill", "skill"),
}
"""An event's kind, the group that it counts towards, and the fact that names the part."""


def tally_of(book: Rulebook, state: State, events: Sequence[Event]) -> dict[str, int]:
    """Every monster, trap, recipe, job and card is listed, so that one which never appears shows as 0."""
    parts = {
        "monster": book.costs,
        "trap": [name for name, card in book.market.items() if card.type == "trap"],
        "recipe": book.pack.recipes,
        "job": book.jobs,
        "card": book.cards,
    }
    counts = Counter({f"{group}.{name}": 0 for group, names in parts.items() for name in names})
    for event in events:
        data = event.data
        if data["kind"] in _COUNTED:
            group, fact = _COUNTED[data["kind"]]
            if group != "job" or data[fact] in book.jobs:
                counts[f"{group}.{data[fact]}"] += 1
        if "recipe" in data:
            counts[f"recipe.{data['recipe']}"] += 1
        if data["kind"] == "legend_appeared":
            counts[f"card.{data['card']}"] += 1
    return {"turns": state.turn, **counts}
