"""Set-up, by the heroes: sharing out the party and placing it at the entrance."""

from itertools import cycle

from fusefuda.engine import Choice, Prompt, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.setup.draft import Draft
from fusefuda.games.dungeon_desu.squares import Area, area_of, rings, squares_in
from fusefuda.games.dungeon_desu.state import PARTY, State, seats_of, units_of
from fusefuda.games.dungeon_desu.wire import Secrets, Supply


def open_dungeon(play: Play, seat: Seat, action: wire.Ready) -> None:
    book, state = play.book, play.state
    draft = Draft.of(state)
    board, start = draft.board(), draft.start_area(book.rules)
    stock = draft.stock(book.rules, book.size(state))
    outwards = [square for ring in rings(board.entrance, board.open) for square in squares_in(ring & start)]
    # The Mage and the Priest stand at the back.
    places = reversed(outwards[: len(PARTY)])
    party = {name: book.new_unit(name, "heroes", at) for name, at in zip(PARTY, places, strict=True)}
    hand = dict(sorted(book.rules.starting_hand.items()))
    play.state = replace(
        play.state,
        phase="deploy",
        units=party | state.units,
        commanders=dict(zip(PARTY, cycle(seats_of(state, "heroes")))),
        secrets=Secrets(mana=book.rules.starting_mana, hand=hand),
        supply=Supply(hand_count=sum(hand.values()), blocks=stock["block"], trap_chips=stock["trap"]),
    )
    play.revealed = True
    play.tell(wire.DungeonOpened())
    play.tell(wire.PursesFilled(gold=state.party.gold, mana=book.rules.starting_mana))
    if state.standing_orders:
        play.put_secrets(replace(play.state.secrets, orders={}))
        play.tell(wire.OrdersInUse())


def start_area(survey: Survey) -> Area:
    return survey.board.start_area() & ~(survey.sides["master"] | survey.chips)


def deploy_prompt(state: State, seat: Seat) -> Prompt:
    survey, own = Survey(state), units_of(state, seat)
    room = start_area(survey) & ~survey.occupied | area_of(state.units[name].at for name in own)
    choices: Choices = {"ready": Choice({"kind": "ready"})}
    for name in own:
        if squares := [square for square in squares_in(room) if square != state.units[name].at]:
            choices[f"deploy:{name}"] = Choice({"kind": "deploy", "unit": name}, {"to": squares})
    if others := [name for name, owner in state.commanders.items() if owner not in (seat, *state.finished)]:
        choices["claim"] = Choice({"kind": "claim"}, {"unit": others})
    if state.friendly_fire and len(seats_of(state, "heroes")) > 1:
        choices["spare_allies"] = Choice({"kind": "spare_allies"})
    return Prompt("deploy", choices)


def deploy(play: Play, seat: Seat, action: wire.Deploy) -> None:
    name, to = action.unit, action.to
    if other := Survey(play.state).standing.get(to):
        play.put_unit(other, replace(play.state.units[other], at=play.state.units[name].at))
    play.put_unit(name, replace(play.state.units[name], at=to))


def spare_allies(play: Play, seat: Seat, action: wire.SpareAllies) -> None:
    play.state = replace(play.state, friendly_fire=False)
    play.tell(wire.AlliesSpared(seat=seat))


def claim(play: Play, seat: Seat, action: wire.Claim) -> None:
    state, name = play.state, action.unit
    owner = state.commanders[name]
    changes = {name: seat}
    if units_of(state, owner) == [name]:
        changes[units_of(state, seat)[0]] = owner
    play.state = replace(play.state, commanders=state.commanders | changes)
    for unit, commander in changes.items():
        play.tell(wire.UnitClaimed(seat=commander, unit=unit))
