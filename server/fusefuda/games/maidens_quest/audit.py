"""What must hold of every state, and the counts that a simulation reports."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from fusefuda.engine import Event, Seat
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Cards
from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.games.maidens_quest.state import WINS, State

_GROUPS = {"maidens": "maiden", "captors": "captor"}


def audit(pack: QuestPack, cards: Cards, state: State) -> None:
    for seat, quest in state.quests.items():
        encounter = quest.encounter
        on_table = (encounter.card, *encounter.fan) if encounter else ()
        held = sorted((*on_table, *quest.ahead, *quest.behind))
        _require(held == list(quest.faces), f"{seat}: a card is lost or doubled")
        dealt = sum(card not in pack.gifts for card in held)
        assert state.captor is not None
        _require(dealt == deck_size(pack, quest.maiden, state.captor), f"{seat}: the deck changed in size")
        _require(all(face in cards[card] for card, face in quest.faces.items()), f"{seat}: no such face")
        _require(set(quest.buried) <= set(quest.behind), f"{seat}: a buried card is not behind Rest")
        _require(quest.foreseen <= len(quest.ahead), f"{seat}: foresight has passed Rest")
        _require((encounter is None) == (quest.ending is not None), f"{seat}: the quest has stalled")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def deck_size(pack: QuestPack, maiden_id: str, captor_id: str) -> int:
    """The cards dealt, Rest aside: those that the two list, a heirloom, a dress, maiden and captor."""
    maiden, captor = pack.maidens[maiden_id], pack.captors[captor_id]
    return len(maiden.health) + maiden.items + sum(captor.obstacles) + captor.treasures + captor.saviours + 4


def counts(pack: QuestPack, state: State, events: Sequence[Event]) -> Counter[str]:
    """A turn is an encounter, of the player who met most."""
    tally = Counter({"turns": max((quest.encounters for quest in state.quests.values()), default=0)})
    for section, card, _ in pack.every_card():
        tally[f"{_GROUPS.get(section, 'card')}.{card}"] = 0
    for seat, quest in state.quests.items():
        tally.update([f"maiden.{quest.maiden}", f"captor.{state.captor}"])
        tally.update(f"card.{card}" for card in quest.faces if card not in (quest.maiden, state.captor))
        if quest.ending in WINS:
            tally.update([f"got_out.{seat}", f"won_as.{quest.maiden}", f"won_against.{state.captor}"])
    results = [event.data for event in events if event.data["kind"] == "result"]
    tally.update(f"encounter.{result.variant}" for result in msgspec.convert(results, list[wire.Decided]))
    tally.update(f"pass_without_a_fight.{seat}" for seat in _passes_without_a_fight(events))
    return tally


def _passes_without_a_fight(events: Sequence[Event]) -> Iterator[Seat]:
    """The seat, for each whole pass in which no fight of hers was won or failed."""
    fought = set()
    for data in (event.data for event in events):
        if data["kind"] == "result" and data["variant"] in ("won", "failed"):
            fought.add(data["seat"])
        elif data["kind"] == "rested" or (
            data["kind"] == "ended" and data["variant"] in ("survived", "time_up")
        ):
            if data["seat"] not in fought:
                yield data["seat"]
            fought.discard(data["seat"])
