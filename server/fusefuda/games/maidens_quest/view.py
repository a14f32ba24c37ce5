"""What each viewer is shown. A fact is sent only if it is named here."""

from fusefuda.engine import REVEALED, Viewer
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Cards, Face
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.content.needs import Way, shortfall
from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.games.maidens_quest.rules import tally, unlocks
from fusefuda.games.maidens_quest.rules.difficulty import TOWERS
from fusefuda.games.maidens_quest.rules.encounters import cost_of_fleeing
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.state import WINS, Encounter, PastEncounter, State


def view_of(pack: QuestPack, cards: Cards, state: State, viewer: Viewer) -> wire.GameView:
    tower = TOWERS[state.difficulty]
    return wire.GameView(
        seats=list(state.seats),
        mode=state.mode,
        difficulty=state.difficulty,
        stages=list(tower.stages),
        last_pass=tower.last_pass,
        maidens=state.maidens,
        resigned=list(state.resigned),
        quests={seat: _quest(QuestReader(cards, state, seat), viewer) for seat in state.quests},
        captor=state.captor,
        unlocks=_unlocks(pack, QuestReader(cards, state, viewer)) if viewer in state.quests else None,
    )


def _unlocks(pack: QuestPack, reader: QuestReader) -> dict[str, wire.UnlockView]:
    owned = reader.state.unlocks[reader.seat]
    return {
        card: wire.UnlockView(have, need, card in owned)
        for card, (have, need) in unlocks.progress(pack, reader).items()
    }


def _quest(reader: QuestReader, viewer: Viewer) -> wire.QuestView:
    quest = reader.quest
    insider = viewer in (reader.seat, REVEALED)
    return wire.QuestView(
        maiden=quest.maiden,
        status="playing" if quest.ending is None else "won" if quest.ending in WINS else "lost",
        level=reader.level,
        passes=quest.passes,
        hearts=reader.hearts,
        overcome=list(quest.faces.values()).count("resolved"),
        encounters=quest.encounters,
        cards=quest.faces,
        before_rest=len(quest.ahead),
        behind=[card if insider or card not in quest.buried else wire.HIDDEN for card in quest.behind],
        skipped=list(quest.skipped),
        known=quest.foreseen,
        called=quest.called,
        helped=list(quest.helped),
        ending=quest.ending,
        foreseen=list(quest.ahead[: quest.foreseen]) if insider else None,
        order=list(quest.ahead) if viewer == REVEALED else None,
        encounter=_encounter(reader) if quest.encounter else None,
        last=_last(reader.cards, quest.last) if quest.last else None,
    )


def _encounter(reader: QuestReader) -> wire.EncounterView:
    encounter = reader.encounter
    face, fan = reader.counted(encounter.card), reader.fan()
    challenge, foresight, call = face.challenge, encounter.foresight, encounter.call
    bites = [] if encounter.closed else tally.bites(reader)
    damage = bites.count("damage")
    return wire.EncounterView(
        card=face.card,
        face=face.name,
        icons=list(face.icons),
        ability=list(face.ability) or None,
        level=challenge.level if challenge else None,
        stance=encounter.stance,
        fan=[_fan_card(each, reader.quest.faces[each.card], encounter) for each in fan],
        spent=list(encounter.spent.get(encounter.card, ())),
        threat=wire.Threat(damage, len(bites) - damage, tally.shields_left(reader)),
        closed=encounter.closed,
        due=list(encounter.due),
        damage=encounter.damage,
        paid=list(encounter.paid),
        turned=encounter.turned,
        changed=list(encounter.changed),
        shields_used=encounter.shields_used,
        rest_aside=encounter.rest_aside,
        fail=list(challenge.fail) if challenge else None,
        reward=list(challenge.reward) if challenge else None,
        flee=list(cost_of_fleeing(challenge.level)) if challenge else None,
        wins_game=challenge.ending is not None if challenge else None,
        tally=_tally(tally.ways_of(reader, challenge), fan, encounter) if challenge else None,
        result=encounter.result,
        foresight=wire.ForesightView(foresight.placed, foresight.left) if foresight else None,
        call=wire.CallView(call.waiting, list(call.declined)) if call else None,
        helper=encounter.helper,
        lent=list(encounter.lent) if encounter.helper else None,
        helping=encounter.helping,
    )


def _tally(ways: tuple[Way, ...], fan: list[Face], encounter: Encounter) -> wire.Tally:
    have, wild = tally.count_icons(fan if encounter.stance == "fight" else [], encounter.lent)
    short = shortfall(ways, have, wild)
    return wire.Tally(have, wild, [_terms(way, have, wild) for way in ways], short, met=short == 0)


def _terms(way: Way, have: dict[Icon, int], wild: int) -> list[wire.TermView]:
    """Each wild is shown with the first term that still lacks an icon."""
    terms = []
    for icons, need in way:
        count = sum(map(have.__getitem__, icons))
        standing_in = min(wild, need - count) if count < need else 0
        wild -= standing_in
        terms.append(wire.TermView(list(icons), need, count, standing_in or None))
    return terms


def _last(cards: Cards, past: PastEncounter) -> wire.LastEncounter:
    encounter = past.encounter
    fan = [
        _fan_card(cards[card][encounter.turned.get(card, face)], face, encounter)
        for card, face in zip(encounter.fan, past.fan_faces, strict=True)
    ]
    return wire.LastEncounter(encounter.card, past.face, encounter.stance, fan, encounter.result)


def _fan_card(face: Face, lies_on: str, encounter: Encounter) -> wire.FanCard:
    return wire.FanCard(
        card=face.card,
        face=face.name,
        icons=list(face.icons),
        ability=list(face.ability) if face.ability else None,
        level=face.challenge.level if face.challenge else None,
        grey=face.grey,
        spent=list(encounter.spent.get(face.card, ())),
        kept=face.card in encounter.kept,
        becomes=lies_on if lies_on != face.name else None,
    )
