"""What the conformance harness holds a `price` to."""

from typing import cast

from fusefuda.engine import Choice, Dice, Seat
from fusefuda.games.maidens_quest.content.cards import Cards
from fusefuda.games.maidens_quest.rules import actions, offers
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.state import State
from fusefuda.games.maidens_quest.wire import About


def promised(choice: Choice) -> dict[str, tuple[int, int]]:
    about = cast(About, choice.about)
    if "price" not in about:
        return {}
    price = about["price"]
    spans = {"downgrades": price["downgrades"], "damage": price["damage"], "hearts": price.get("hearts")}
    return {
        f"{name}.{about['encounter']}": (span["least"], span["most"]) for name, span in spans.items() if span
    }


def read(cards: Cards, state: State, seat: Seat) -> dict[str, int]:
    """What the latest encounters have cost, by number. What is due is first paid, from the true deck."""
    if seat not in state.quests:
        return {}
    gauges = {}
    while True:
        reader = QuestReader(cards, state, seat)
        quest = reader.quest
        met = {past.number: past.encounter for past in (*quest.earlier, quest.last) if past}
        for number, each in (met | ({quest.encounters: quest.encounter} if quest.encounter else {})).items():
            gauges[f"downgrades.{number}"] = each.lowered
            gauges[f"damage.{number}"] = each.hurt
            gauges[f"hearts.{number}"] = each.hearts_lost
        key = offers.question(reader)
        if key not in ("downgrade", "damage"):
            return gauges
        state = actions.apply(cards, state, seat, offers.answers(reader, key)[0], Dice.seeded(0)).state
