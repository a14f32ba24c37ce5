"""What a finished match is counted for in a simulation."""

from collections import Counter
from collections.abc import Sequence

from fusefuda.engine import Event
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.state import State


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
        match wire.read_event(event.data):
            case wire.Summoned(monster=monster):
                counts[f"monster.{monster}"] += 1
            case wire.TrapSprung(card=card):
                counts[f"trap.{card}"] += 1
            case wire.CardGained(card=card, recipe=str(recipe)):
                counts.update((f"card.{card}", f"recipe.{recipe}"))
            case wire.CardGained(card=card, variant="bought"):
                counts.update((f"card.{card}", f"bought.{card}"))
            case wire.CardGained(card=card) | wire.MarketBought(card=card) | wire.LegendAppeared(card=card):
                counts[f"card.{card}"] += 1
            case wire.JobChanged(job=job) if job in book.jobs:
                counts[f"job.{job}"] += 1
            case wire.SkillUsed(skill=skill):
                counts[f"skill.{skill}"] += 1
            case wire.GoldPaid():
                counts["party.purchases"] += 1
            case wire.ChipTurned(chip=chip):
                counts[f"chip.{chip}"] += 1
            case wire.ChipsSwapped():
                counts["master.swaps"] += 1
            case wire.Reshuffled():
                counts["master.reshuffles"] += 1
    return {"turns": state.turn, **counts}
