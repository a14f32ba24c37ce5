"""Co-op: the steps that change a partner's quest."""

from collections.abc import Sequence

from fusefuda.engine import Event, Seat, replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.icons import BASIC, Icon
from fusefuda.games.maidens_quest.rules import calls, corner_icons, deck, tally
from fusefuda.games.maidens_quest.rules.encounters import carry_on
from fusefuda.games.maidens_quest.rules.play import FAN_SIZE, Play, QuestReader
from fusefuda.games.maidens_quest.state import Call, Encounter, State


def note_if_enough(play: Play) -> None:
    """Remember a win that she could take alone, so that giving it up for a helper's icons earns no gift."""
    encounter = play.quest.encounter
    if play.state.mode != "coop" or not play.rules.gifts_need_help:
        return
    if encounter is None or encounter.stance != "fight" or encounter.closed or encounter.sufficed:
        return
    swaps = [use.card for use, _ in corner_icons.uses(play) if isinstance(use, wire.Haste)]
    fights = [(play.challenge, play.fan())]
    fights += [
        (each, tally.fan_after_haste(play, card)) for card in swaps if (each := play.counted(card).challenge)
    ]
    if any(tally.is_enough_alone(play, challenge, fan) for challenge, fan in fights):
        play.encounter = replace(encounter, sufficed=True)


def call(play: Play) -> None:
    play.quest = replace(play.quest, called=True)
    play.tell(wire.Called(play.seat, card=play.encounter.card))
    if play.state.instant_help:
        _borrow(play)
    else:
        play.encounter = replace(play.encounter, call=Call())


def _borrow(play: Play) -> None:
    """The cards are picked by lot and stay where they lie, so they tell nothing of the partner's order."""
    partner = QuestReader(play.cards, play.state, calls.instant_helper(play.state, play.seat))
    deck_list = list(partner.quest.faces)
    icons = _basic_icons(partner, play.dice.sample(deck_list, min(FAN_SIZE, len(deck_list))))
    play.revealed = True
    play.encounter = replace(play.encounter, helper=partner.seat, lent=icons)
    play.tell(_helped(partner.seat, play.seat, icons))


def _basic_icons(helper: QuestReader, cards: Sequence[str]) -> tuple[Icon, ...]:
    return tuple(icon for card in cards for icon in helper.face(card).icons if icon in BASIC)


def _helped(helper: Seat, caller: Seat, icons: Sequence[Icon]) -> wire.Helped:
    return wire.Helped(helper, partner=caller, icons=list(icons), variant=None if icons else "blank")


def withdraw(play: Play) -> None:
    play.encounter = replace(play.encounter, call=None)
    play.tell(wire.Withdrew(play.seat))


def wait(play: Play) -> None:
    assert play.encounter.call is not None
    play.encounter = replace(play.encounter, call=replace(play.encounter.call, waiting=True))
    play.tell(wire.Waiting(play.seat))


def help_partner(play: Play, caller: Seat) -> None:
    """The lent cards are the helper's fan until the caller's fight is decided.

    A helper whose own quest is over has no encounter, so her cards go straight to the back.
    """
    cards = deck.take(play, FAN_SIZE)
    icons = _basic_icons(play, cards)
    if play.quest.ending:
        deck.send_back(play, cards)
        play.quest = replace(play.quest, helped=(*play.quest.helped, caller))
    else:
        play.encounter = replace(play.encounter, stance="help", fan=cards, closed=True, helping=caller)
        play.tell(wire.Opened(play.seat, card=play.encounter.card, variant="help"))
        if cards:
            play.tell(wire.Drew(play.seat, cards=list(cards)))
    play.tell(_helped(play.seat, caller, icons))
    answered = replace(_encounter_of(play.state, caller), call=None, helper=play.seat, lent=icons)
    play.state = _with_encounter(play.state, caller, answered)


def pass_calls_by(play: Play) -> None:
    """Note on each open call that this seat will not answer it, so that no caller waits for her."""
    for caller in calls.open_to(play.state, play.seat):
        theirs = calls.call_of(play.state, caller)
        if theirs and play.seat not in theirs.declined:
            declined = replace(theirs, declined=(*theirs.declined, play.seat))
            play.state = _with_encounter(
                play.state, caller, replace(_encounter_of(play.state, caller), call=declined)
            )


def decline(play: Play) -> None:
    pass_calls_by(play)
    play.tell(wire.Declined(play.seat))


def update_partners(play: Play) -> tuple[State, list[Event]]:
    """After a step: give a helper her share of a decided fight, and wake callers whom nobody can answer."""
    state, events = play.new_state(), play.events
    for seat, quest in state.quests.items():
        if quest.encounter and quest.encounter.helping == play.seat and not _still_fights_with(play, seat):
            helper = Play(play.cards, state, seat, play.dice)
            helper.encounter = replace(helper.encounter, helping=None, due=play.helpers_share)
            helper.owe([icon for icon in play.helpers_share if icon != "gift"], "share")
            carry_on(helper)
            state, events = helper.new_state(), events + helper.events
    for seat in state.seats:
        theirs = calls.call_of(state, seat)
        if theirs and theirs.waiting and not calls.may_answer(state, seat):
            woken = replace(_encounter_of(state, seat), call=replace(theirs, waiting=False))
            state = _with_encounter(state, seat, woken)
    return state, events


def _still_fights_with(play: Play, helper: Seat) -> bool:
    encounter = play.quest.encounter
    return encounter is not None and encounter.helper == helper and encounter.result is None


def _encounter_of(state: State, seat: Seat) -> Encounter:
    encounter = state.quests[seat].encounter
    assert encounter is not None
    return encounter


def _with_encounter(state: State, seat: Seat, encounter: Encounter) -> State:
    return replace(state, quests={**state.quests, seat: replace(state.quests[seat], encounter=encounter)})
