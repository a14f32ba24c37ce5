"""Co-op: the steps that reach into a partner's quest."""

from msgspec.structs import replace

from fusefuda.engine import Event, Seat
from fusefuda.games.maidens_quest.content.icons import BASIC
from fusefuda.games.maidens_quest.rules import calls, deck
from fusefuda.games.maidens_quest.rules.encounters import carry_on
from fusefuda.games.maidens_quest.rules.play import FAN_SIZE, Play
from fusefuda.games.maidens_quest.state import Call, State


def call(play: Play) -> None:
    play.change_quest(called=True)
    play.change_encounter(call=Call())
    play.tell("called", card=play.encounter.card)


def withdraw(play: Play) -> None:
    play.change_encounter(call=None)
    play.tell("withdrew")


def wait(play: Play) -> None:
    assert play.encounter.call is not None
    play.change_encounter(call=replace(play.encounter.call, waiting=True))
    play.tell("waiting")


def help_partner(play: Play, caller: Seat) -> None:
    """The lent cards are the helper's fan until the caller's fight is decided; one who is out has none."""
    cards = deck.take(play, FAN_SIZE)
    icons = tuple(icon for card in cards for icon in play.face(card).icons if icon in BASIC)
    if play.quest.ending:
        deck.send_back(play, cards)
        play.change_quest(helped=(*play.quest.helped, caller))
    else:
        play.change_encounter(stance="help", fan=cards, closed=True, helping=caller)
        play.tell("opened", card=play.encounter.card, variant="help")
        if cards:
            play.tell("drew", cards=list(cards))
    play.tell("helped", partner=caller, icons=list(icons), **({} if icons else {"variant": "blank"}))
    play.state = _change_encounter(play.state, caller, call=None, helper=play.seat, lent=icons)


def pass_calls_by(play: Play) -> None:
    for caller in calls.open_to(play.state, play.seat):
        theirs = calls.call_of(play.state, caller)
        if theirs and play.seat not in theirs.declined:
            declined = replace(theirs, declined=(*theirs.declined, play.seat))
            play.state = _change_encounter(play.state, caller, call=declined)


def decline(play: Play) -> None:
    pass_calls_by(play)
    play.tell("declined")


def update_partners(play: Play) -> tuple[State, list[Event]]:
    """After a step: give a helper her share of a decided fight, and wake callers whom nobody can answer."""
    state, events = play.new_state(), play.events
    for seat, quest in state.quests.items():
        if quest.encounter and quest.encounter.helping == play.seat and not _still_fights_with(play, seat):
            helper = Play(play.cards, state, seat, play.dice)
            helper.change_encounter(helping=None, due=play.helpers_share)
            carry_on(helper)
            state, events = helper.new_state(), events + helper.events
    for seat in state.seats:
        theirs = calls.call_of(state, seat)
        if theirs and theirs.waiting and not calls.may_be_answered(state, seat):
            state = _change_encounter(state, seat, call=replace(theirs, waiting=False))
    return state, events


def _still_fights_with(play: Play, helper: Seat) -> bool:
    encounter = play.quest.encounter
    return encounter is not None and encounter.helper == helper and encounter.result is None


def _change_encounter(state: State, seat: Seat, **fields: object) -> State:
    quest = state.quests[seat]
    assert quest.encounter is not None
    changed = replace(quest, encounter=replace(quest.encounter, **fields))
    return replace(state, quests={**state.quests, seat: changed})
