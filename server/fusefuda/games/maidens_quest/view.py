"""What each viewer is shown. Every field is named here; nothing leaves by default."""

from typing import Any, Final

from fusefuda.engine import REVEALED, Viewer
from fusefuda.games.maidens_quest.content.cards import Cards, Challenge, Face
from fusefuda.games.maidens_quest.content.needs import shortfall
from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.games.maidens_quest.rules import tally, unlocks
from fusefuda.games.maidens_quest.rules.difficulty import TOWERS
from fusefuda.games.maidens_quest.rules.encounters import cost_of_fleeing
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.state import WINS, Encounter, PastEncounter, State

HIDDEN: Final = "hidden"
View = dict[str, Any]


def view_of(pack: QuestPack, cards: Cards, state: State, viewer: Viewer) -> View:
    tower = TOWERS[state.difficulty]
    view: View = {
        "seats": list(state.seats),
        "mode": state.mode,
        "difficulty": state.difficulty,
        "stages": list(tower.stages),
        "last_pass": tower.last_pass,
        "maidens": state.maidens,
        "resigned": list(state.resigned),
        "quests": {seat: _quest(QuestReader(cards, state, seat), viewer) for seat in state.quests},
    }
    if state.captor:
        view["captor"] = state.captor
    if viewer in state.quests:
        view["unlocks"] = {
            card: {"have": have, "need": need, "owned": card in state.unlocks[viewer]}
            for card, (have, need) in unlocks.progress(pack, QuestReader(cards, state, viewer)).items()
        }
    return view


def _quest(reader: QuestReader, viewer: Viewer) -> View:
    quest = reader.quest
    insider = viewer in (reader.seat, REVEALED)
    view: View = {
        "maiden": quest.maiden,
        "status": "playing" if quest.ending is None else "won" if quest.ending in WINS else "lost",
        "level": reader.level,
        "passes": quest.passes,
        "hearts": reader.hearts,
        "overcome": list(quest.faces.values()).count("resolved"),
        "encounters": quest.encounters,
        "cards": quest.faces,
        "before_rest": len(quest.ahead),
        "behind": [card if insider or card not in quest.buried else HIDDEN for card in quest.behind],
        "skipped": list(quest.skipped),
        "known": quest.foreseen,
        "called": quest.called,
        "helped": list(quest.helped),
    }
    if quest.ending:
        view["ending"] = quest.ending
    if insider:
        view["foreseen"] = list(quest.ahead[: quest.foreseen])
    if viewer == REVEALED:
        view["order"] = list(quest.ahead)
    if quest.encounter:
        view["encounter"] = _encounter(reader)
    if quest.last:
        view["last"] = _past(reader.cards, quest.last)
    return view


def _encounter(reader: QuestReader) -> View:
    encounter = reader.encounter
    face = reader.counted(encounter.card)
    bites = [] if encounter.closed else tally.bites(reader)
    damage = bites.count("damage")
    view: View = {
        **_face(face),
        "stance": encounter.stance,
        "fan": [_shown(each, reader.quest.faces[each.card], encounter) for each in reader.fan()],
        "spent": list(encounter.spent.get(encounter.card, ())),
        "threat": {
            "damage": damage,
            "downgrades": len(bites) - damage,
            "shields": tally.shields_left(reader),
        },
        "closed": encounter.closed,
        "due": list(encounter.due),
        "damage": encounter.damage,
        "paid": list(encounter.paid),
        "turned": encounter.turned,
        "changed": list(encounter.changed),
        "shields_used": encounter.shields_used,
        "rest_aside": encounter.rest_aside,
    }
    if face.challenge:
        view |= _challenge(reader, face.challenge)
    if encounter.result:
        view["result"] = encounter.result
    if encounter.foresight:
        view["foresight"] = {"placed": encounter.foresight.placed, "left": encounter.foresight.left}
    if encounter.call:
        view["call"] = {"waiting": encounter.call.waiting, "declined": list(encounter.call.declined)}
    if encounter.helper:
        view |= {"helper": encounter.helper, "lent": list(encounter.lent)}
    if encounter.helping:
        view["helping"] = encounter.helping
    return view


def _challenge(reader: QuestReader, challenge: Challenge) -> View:
    encounter, ways = reader.encounter, tally.ways_of(reader, challenge)
    have, wild = tally.count_icons(reader.fan() if encounter.stance == "fight" else [], encounter.lent)
    short = shortfall(ways, have, wild)
    terms = [
        [
            {"icons": list(icons), "need": need, "have": sum(have[each] for each in icons)}
            for icons, need in way
        ]
        for way in ways
    ]
    return {
        "fail": list(challenge.fail),
        "reward": list(challenge.reward),
        "flee": list(cost_of_fleeing(challenge.level)),
        "wins_game": challenge.ending is not None,
        "tally": {"have": have, "wild": wild, "ways": terms, "short": short, "met": short == 0},
    }


def _past(cards: Cards, past: PastEncounter) -> View:
    encounter = past.encounter
    fan = [
        _shown(cards[card][encounter.turned.get(card, face)], face, encounter)
        for card, face in zip(encounter.fan, past.fan_faces, strict=True)
    ]
    view = {"card": encounter.card, "face": past.face, "stance": encounter.stance, "fan": fan}
    return {**view, "result": encounter.result} if encounter.result else view


def _face(face: Face) -> View:
    view: View = {"card": face.card, "face": face.name, "icons": list(face.icons)}
    if face.ability:
        view["ability"] = list(face.ability)
    if face.challenge:
        view["level"] = face.challenge.level
    return view


def _shown(face: Face, lies_on: str, encounter: Encounter) -> View:
    view = _face(face)
    view["spent"] = list(encounter.spent.get(face.card, ()))
    view["grey"] = face.grey
    view["kept"] = face.card in encounter.kept
    if lies_on != face.name:
        view["becomes"] = lies_on
    return view
