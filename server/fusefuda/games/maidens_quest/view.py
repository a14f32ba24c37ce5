"""What each viewer is shown. A fact is sent only if it is named here."""

from fusefuda.engine import REVEALED, Seat, Viewer
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Cards, Face
from fusefuda.games.maidens_quest.content.difficulty import tower_for
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.content.needs import Way, shortfall
from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.games.maidens_quest.forecast import prices
from fusefuda.games.maidens_quest.forecast.futures import copy_of
from fusefuda.games.maidens_quest.printed import printed_face
from fusefuda.games.maidens_quest.rules import endings, tally
from fusefuda.games.maidens_quest.rules.encounters import cost_of_fleeing
from fusefuda.games.maidens_quest.rules.play import QuestReader, Readers
from fusefuda.games.maidens_quest.rules.unlocks import progress
from fusefuda.games.maidens_quest.state import WINS, Encounter, PastEncounter, Quest, State


class ViewBuilder:
    """Builds the public part of a quest once, for all the viewers who are sent the same state."""

    def __init__(self, pack: QuestPack, cards: Cards, readers: Readers) -> None:
        self._pack = pack
        self._readers = readers
        self._cards = cards
        self._latest: tuple[State | None, dict[Seat, wire.QuestView]] = (None, {})

    def view(self, state: State, viewer: Viewer) -> wire.GameView:
        built_for, public = self._latest
        if built_for is not state:
            public = {seat: _public_quest(reader) for seat, reader in self._readers.of(state).items()}
            self._latest = state, public
        tower = tower_for(state.difficulty, self._cards.rules)
        view: wire.GameView = {
            "seats": list(state.seats),
            "mode": state.mode,
            "difficulty": state.difficulty,
            "stages": list(tower.stages),
            "last_pass": tower.last_pass,
            "maidens": state.maidens,
            "resigned": list(state.resigned),
            "quests": {
                seat: _with_secrets(public[seat], quest, viewer)
                if viewer in (seat, REVEALED)
                else public[seat]
                for seat, quest in state.quests.items()
            },
        }
        if state.captor:
            view["captor"] = state.captor
        if tower.is_endless:
            view["endless"] = True
        if state.instant_help:
            view["instant_help"] = True
        if viewer in state.quests:
            view["unlocks"] = self._unlocks(state, viewer)
        return view

    def _unlocks(self, state: State, seat: Seat) -> dict[str, wire.UnlockView]:
        unlocks: dict[str, wire.UnlockView] = {}
        for card, (have, need) in progress(self._pack, self._readers.of(state)[seat]).items():
            owned = card in state.unlocks[seat]
            unlocks[card] = {"have": have, "need": need, "owned": owned}
            if (
                have >= need
                and not owned
                and (state.quests[seat].ending or endings.outcome(self._cards, state))
            ):
                unlocks[card]["earned"] = True
        return unlocks


def _with_secrets(public: wire.QuestView, quest: Quest, viewer: Viewer) -> wire.QuestView:
    """For the quest's owner, and for a replay with secrets shown."""
    view = public.copy()
    view["behind"] = list(quest.behind)
    view["foreseen"] = list(quest.ahead[: quest.foreseen])
    if viewer == REVEALED:
        view["order"] = list(quest.ahead)
    return view


def _public_quest(reader: QuestReader) -> wire.QuestView:
    quest = reader.quest
    view: wire.QuestView = {
        "maiden": quest.maiden,
        "status": "playing" if quest.ending is None else "won" if quest.ending in WINS else "lost",
        "level": reader.level,
        "passes": quest.passes,
        "hearts": reader.hearts,
        "overcome": list(quest.faces.values()).count("resolved"),
        "encounters": quest.encounters,
        "cards": quest.faces,
        "before_rest": len(quest.ahead),
        "behind": [wire.HIDDEN if card in quest.buried else card for card in quest.behind],
        "skipped": list(quest.skipped),
        "known": quest.foreseen,
        "called": quest.called,
        "helped": list(quest.helped),
    }
    if quest.ending:
        view["ending"] = quest.ending
    if quest.encounter:
        view["encounter"] = _encounter(reader)
    if quest.last:
        view["last"] = _last(reader.cards, quest.last)
        if quest.last.unseen:
            view["unseen"] = [
                _unseen(reader.cards, past) for past in (*quest.earlier, quest.last) if past.unseen
            ]
    return view


def _encounter(reader: QuestReader) -> wire.EncounterView:
    encounter = reader.encounter
    face = reader.counted(encounter.card)
    bites = [] if encounter.closed else tally.bites(reader)
    damage = bites.count("damage")
    view: wire.EncounterView = {
        "card": face.card,
        "face": face.name,
        "icons": list(face.icons),
        "stance": encounter.stance,
        "fan": [_fan_card(each, reader.quest.faces[each.card], encounter) for each in reader.fan()],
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
    if bites and (futures := prices.bitten(reader)):
        bite = prices.price_of(encounter, futures, hearts=False)
        if not prices.is_free(bite):
            view["bite"] = bite
        if encounter.stance == "fight" and not tally.short(reader) and any(map(_falls_short, futures)):
            view["at_risk"] = True
    if face.ability:
        view["ability"] = list(face.ability)
    if challenge := face.challenge:
        view["level"] = challenge.level
        view["fail"] = list(challenge.fail)
        view["reward"] = list(challenge.reward)
        view["flee"] = list(cost_of_fleeing(challenge.level))
        view["wins_game"] = challenge.ending is not None
        view["tally"] = _tally(reader, tally.ways_of(reader, challenge))
    if encounter.result:
        view["result"] = encounter.result
    if encounter.foresight:
        view["foresight"] = {"placed": encounter.foresight.placed, "left": encounter.foresight.left}
    if encounter.call:
        view["call"] = {"waiting": encounter.call.waiting, "declined": list(encounter.call.declined)}
    if encounter.helper:
        view["helper"] = encounter.helper
        view["lent"] = list(encounter.lent)
    if encounter.sufficed:
        view["sufficed"] = True
    if encounter.helping:
        view["helping"] = encounter.helping
        if risk := _risk(reader, QuestReader(reader.cards, reader.state, encounter.helping)):
            view["risk"] = risk
    return view


def _falls_short(bitten: QuestReader) -> bool:
    return bitten.quest.encounter is not None and tally.short(bitten) > 0


def _risk(helper: QuestReader, caller: QuestReader) -> wire.Risk | None:
    """There is none once the caller has resigned."""
    if caller.quest.encounter is None or not (
        futures := prices.suffering(copy_of(helper), caller.challenge.fail)
    ):
        return None
    price = prices.price_of(helper.encounter, futures, hearts=False)
    risk: wire.Risk = {
        "card": caller.encounter.card,
        "short": tally.short(caller),
        "fail": list(caller.challenge.fail),
        "price": price,
        "costs": prices.in_words(price),
    }
    if not tally.earns_a_gift(caller):
        risk["no_gift"] = True
    return risk


def _tally(reader: QuestReader, ways: tuple[Way, ...]) -> wire.Tally:
    encounter = reader.encounter
    have, wild = tally.count_icons(reader.fan() if encounter.stance == "fight" else [], encounter.lent)
    short = shortfall(ways, have, wild)
    terms = [_terms(way, have, wild) for way in ways]
    return {"have": have, "wild": wild, "ways": terms, "short": short, "met": short == 0}


def _terms(way: Way, have: dict[Icon, int], wild: int) -> list[wire.TermView]:
    """Each wild is shown with the first term that still lacks an icon."""
    terms = []
    for icons, need in way:
        term: wire.TermView = {"icons": list(icons), "need": need, "have": sum(map(have.__getitem__, icons))}
        if wild and term["have"] < need:
            term["wild"] = min(wild, need - term["have"])
            wild -= term["wild"]
        terms.append(term)
    return terms


def _last(cards: Cards, past: PastEncounter) -> wire.LastEncounter:
    encounter = past.encounter
    fan = [
        _fan_card(cards[card][encounter.turned.get(card, face)], face, encounter)
        for card, face in zip(encounter.fan, past.fan_faces, strict=True)
    ]
    view: wire.LastEncounter = {
        "card": encounter.card,
        "face": past.face,
        "stance": encounter.stance,
        "fan": fan,
    }
    if encounter.result:
        view["result"] = encounter.result
    return view


def _unseen(cards: Cards, past: PastEncounter) -> wire.UnseenEncounter:
    encounter = past.encounter
    return {
        **_last(cards, past),
        "number": past.number,
        "downgrades": encounter.lowered,
        "damage": encounter.hurt,
    }


def _fan_card(face: Face, lies_on: str, encounter: Encounter) -> wire.FanCard:
    view: wire.FanCard = {
        **printed_face(face),
        "spent": list(encounter.spent.get(face.card, ())),
        "kept": face.card in encounter.kept,
        "becomes": lies_on,
        "was": encounter.was.get(face.card, ""),
    }
    if lies_on == face.name:
        del view["becomes"]
    if face.card not in encounter.was:
        del view["was"]
    return view
