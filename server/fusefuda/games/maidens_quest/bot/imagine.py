"""From one seat's view back to a state."""

from collections.abc import Callable, Iterable
from typing import cast

from fusefuda.engine import Sight, replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.state import Call, Encounter, Foresight, PastEncounter, Quest, State
from fusefuda.games.maidens_quest.wire import HIDDEN

Arrange = Callable[[Iterable[str]], list[str]]


def rebuild(sight: Sight, arrange: Arrange) -> State:
    """A state that would give this sight. `arrange` puts the cards of unknown place in some order."""
    view = cast(wire.GameView, sight.view)
    seats = tuple(view["seats"])
    owned = tuple(sorted(card for card, unlock in view.get("unlocks", {}).items() if unlock["owned"]))
    return State(
        seats=seats,
        mode=view["mode"],
        difficulty=view["difficulty"],
        unlocks={seat: owned if seat == sight.seat else () for seat in seats},
        maidens=dict(view["maidens"]),
        captor=view.get("captor"),
        quests={seat: _quest(quest, arrange) for seat, quest in view["quests"].items()},
        resigned=tuple(view["resigned"]),
        instant_help=view.get("instant_help", False),
    )


def _quest(view: wire.QuestView, arrange: Arrange) -> Quest:
    encounter = _encounter(view["encounter"]) if "encounter" in view else None
    foreseen = view.get("foreseen", [])
    placed = {*foreseen, *view["behind"], *((encounter.card, *encounter.fan) if encounter else ())}
    unplaced = arrange(card for card in view["cards"] if card not in placed)
    buried = [unplaced.pop() for card in view["behind"] if card == HIDDEN]
    guesses = iter(buried)
    pasts = [*map(_unseen, view.get("unseen", ()))] or ([_past(view["last"])] if "last" in view else [])
    return Quest(
        maiden=view["maiden"],
        faces=dict(view["cards"]),
        ahead=(*foreseen, *unplaced),
        behind=tuple(next(guesses) if card == HIDDEN else card for card in view["behind"]),
        encounter=encounter,
        passes=view["passes"],
        encounters=view["encounters"],
        foreseen=view["known"],
        buried=tuple(buried),
        skipped=tuple(view["skipped"]),
        last=pasts[-1] if pasts else None,
        earlier=tuple(pasts[:-1]),
        called=view["called"],
        helped=tuple(view["helped"]),
        ending=view.get("ending"),
    )


def _encounter(view: wire.EncounterView) -> Encounter:
    fan, call = view["fan"], view.get("call")
    spent = {view["card"]: view["spent"]} | {shown["card"]: shown["spent"] for shown in fan}
    return Encounter(
        card=view["card"],
        stance=view["stance"],
        fan=tuple(shown["card"] for shown in fan),
        kept=tuple(shown["card"] for shown in fan if shown["kept"]),
        spent={card: tuple(places) for card, places in spent.items() if places},
        turned=dict(view["turned"]),
        was=_earlier_faces(fan),
        changed=tuple(view["changed"]),
        foresight=Foresight(**view["foresight"]) if "foresight" in view else None,
        closed=view["closed"],
        due=tuple(view["due"]),
        damage=view["damage"],
        paid=tuple(view["paid"]),
        shields_used=view["shields_used"],
        rest_aside=view["rest_aside"],
        result=view.get("result"),
        call=Call(call["waiting"], tuple(call["declined"])) if call else None,
        helper=view.get("helper"),
        lent=tuple(view.get("lent", ())),
        sufficed=view.get("sufficed", False),
        helping=view.get("helping"),
    )


def _earlier_faces(fan: Iterable[wire.FanCard]) -> dict[str, str]:
    return {shown["card"]: shown["was"] for shown in fan if "was" in shown}


def _unseen(view: wire.UnseenEncounter) -> PastEncounter:
    past = _past(view)
    encounter = replace(past.encounter, lowered=view["downgrades"], hurt=view["damage"])
    return replace(past, encounter=encounter, number=view["number"], unseen=True)


def _past(view: wire.LastEncounter) -> PastEncounter:
    fan = view["fan"]
    encounter = Encounter(
        card=view["card"],
        stance=view["stance"],
        fan=tuple(shown["card"] for shown in fan),
        kept=tuple(shown["card"] for shown in fan if shown["kept"]),
        spent={shown["card"]: tuple(shown["spent"]) for shown in fan},
        turned={shown["card"]: shown["face"] for shown in fan},
        was=_earlier_faces(fan),
        result=view.get("result"),
    )
    return PastEncounter(encounter, view["face"], tuple(shown.get("becomes", shown["face"]) for shown in fan))
