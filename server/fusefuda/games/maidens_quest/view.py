"""What each viewer is shown. A fact is sent only if it is named here."""

from collections.abc import Sequence

from fusefuda.engine import REVEALED, Seat, Viewer, replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Cards, Face
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.content.needs import Way, shortfall
from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.games.maidens_quest.rules import tally
from fusefuda.games.maidens_quest.rules.difficulty import TOWERS
from fusefuda.games.maidens_quest.rules.encounters import cost_of_fleeing
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.rules.unlocks import progress
from fusefuda.games.maidens_quest.state import WINS, Encounter, PastEncounter, Quest, State


class ViewBuilder:
    """Builds the public part of a quest once, for all the viewers who are sent the same state."""

    def __init__(self, pack: QuestPack, cards: Cards) -> None:
        self._pack = pack
        self._cards = cards
        self._latest: tuple[State | None, dict[Seat, wire.QuestView]] = (None, {})

    def view(self, state: State, viewer: Viewer) -> wire.GameView:
        built_for, public = self._latest
        if built_for is not state:
            public = {seat: _public_quest(QuestReader(self._cards, state, seat)) for seat in state.quests}
            self._latest = state, public
        quests = {
            seat: _with_secrets(public[seat], quest, viewer) if viewer in (seat, REVEALED) else public[seat]
            for seat, quest in state.quests.items()
        }
        own = QuestReader(self._cards, state, viewer) if viewer in state.quests else None
        return _game(state, quests, _unlocks(self._pack, own) if own else None)


def _game(
    state: State, quests: dict[Seat, wire.QuestView], unlocks: dict[str, wire.UnlockView] | None
) -> wire.GameView:
    tower = TOWERS[state.difficulty]
    return wire.GameView(
        seats=list(state.seats),
        mode=state.mode,
        difficulty=state.difficulty,
        stages=list(tower.stages),
        last_pass=tower.last_pass,
        maidens=state.maidens,
        resigned=list(state.resigned),
        quests=quests,
        captor=state.captor,
        unlocks=unlocks,
    )


def _unlocks(pack: QuestPack, reader: QuestReader) -> dict[str, wire.UnlockView]:
    owned = reader.state.unlocks[reader.seat]
    return {
        card: wire.UnlockView(have, need, card in owned)
        for card, (have, need) in progress(pack, reader).items()
    }


def _with_secrets(public: wire.QuestView, quest: Quest, viewer: Viewer) -> wire.QuestView:
    """For the quest's owner, and for a replay with secrets shown."""
    return replace(
        public,
        behind=list(quest.behind),
        foreseen=list(quest.ahead[: quest.foreseen]),
        order=list(quest.ahead) if viewer == REVEALED else None,
    )


def _public_quest(reader: QuestReader) -> wire.QuestView:
    quest = reader.quest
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
        behind=[wire.HIDDEN if card in quest.buried else card for card in quest.behind],
        skipped=list(quest.skipped),
        known=quest.foreseen,
        called=quest.called,
        helped=list(quest.helped),
        ending=quest.ending,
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


def _tally(ways: tuple[Way, ...], fan: Sequence[Face], encounter: Encounter) -> wire.Tally:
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
