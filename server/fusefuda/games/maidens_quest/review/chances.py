"""Each seat's chance to win, from a few features of each quest and fitted weights."""

from collections.abc import Mapping
from math import log, prod

from fusefuda.engine import Seat
from fusefuda.engine.odds import Features, chance_from
from fusefuda.games.maidens_quest.bot.evaluation import Evaluation
from fusefuda.games.maidens_quest.review.weights import ALL_GET_OUT, GETS_OUT, OUTRANKS
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.state import WINS, State

Quests = Mapping[Seat, Features]


def win_chances(state: State, quests: Quests) -> dict[Seat, float]:
    if not quests:
        return dict.fromkeys(state.seats, 1 / max(len(state.seats), 2))
    if state.mode == "coop":
        return dict.fromkeys(state.seats, chance_from(ALL_GET_OUT, team_features(state, quests)))
    out = _chances_to_get_out(state, quests)
    return {
        seat: out[seat]
        * prod(1 - out[rival] * _chance_to_outrank(quests[rival], own) for rival in quests if rival != seat)
        for seat, own in quests.items()
    }


def features_of(reader: QuestReader, evaluation: Evaluation) -> Features:
    """None of them depends on the order of the cards to come."""
    quest, state = reader.quest, reader.state
    features = {"passes": float(quest.passes), "hearts": reader.hearts / 10}
    if quest.ending:
        return features | {"out": 1.0}
    faces = [reader.face(card) for card in quest.faces]
    owed = quest.encounter.damage if quest.encounter else 0
    reserve = max(evaluation.reserve_of(quest) - owed, 0)
    worth = sum(evaluation.worth[each] for each in quest.faces.items()) / len(faces)
    return features | {
        "base": 1.0,
        f"difficulty.{state.difficulty}": 1.0,
        f"captor.{state.captor}": 1.0,
        f"maiden.{quest.maiden}": 1.0,
        "level": float(reader.level),
        "pass_left": len(quest.ahead) / len(faces),
        "reserve": log(1 + reserve),
        "worth": worth,
        "obstacles": sum(face.name == "unresolved" for face in faces) / 10,
        "exit": float(any(face.name == "exit" for face in faces)),
    }


def team_features(state: State, quests: Quests) -> Features:
    alone = min(max(prod(_chances_to_get_out(state, quests).values()), 0.001), 0.999)
    inside = sum(not quest.ending for quest in state.quests.values())
    return {"base": 1.0, "alone": log(alone / (1 - alone)), "inside": inside}


def lead_features(one: Features, other: Features) -> Features:
    """What tells whether `one` ranks above `other`, if both get out."""
    lead = {name: one.get(name, 0.0) - other.get(name, 0.0) for name in one | other}
    if "out" in one or "out" in other:
        return {f"chase.{name}": value for name, value in lead.items() if "." not in name and name != "base"}
    return lead


def _chance_to_outrank(one: Features, other: Features) -> float:
    """Whoever is out already cannot be passed by a rival who has begun a later pass."""
    if "out" in one and "out" in other:
        return float((one["passes"], -one["hearts"]) < (other["passes"], -other["hearts"]))
    if "out" in one and one["passes"] < other["passes"]:
        return 1.0
    if "out" in other and other["passes"] < one["passes"]:
        return 0.0
    return chance_from(OUTRANKS, lead_features(one, other))


def _chances_to_get_out(state: State, quests: Quests) -> dict[Seat, float]:
    return {
        seat: float(quest.ending in WINS) if quest.ending else chance_from(GETS_OUT, quests[seat])
        for seat, quest in state.quests.items()
    }
