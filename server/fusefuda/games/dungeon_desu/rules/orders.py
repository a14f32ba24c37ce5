"""What a player can tell a unit of either side to do: move, attack or use a skill."""

from fusefuda.engine import Choice, Scalar, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.parts import Passive
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.aiming import aimed_choice
from fusefuda.games.dungeon_desu.rules.attacks import attack_damage, reach
from fusefuda.games.dungeon_desu.rules.chips import turn_up
from fusefuda.games.dungeon_desu.rules.effects import picked, use_effect
from fusefuda.games.dungeon_desu.rules.equipment import break_card
from fusefuda.games.dungeon_desu.rules.movement import reachable, switch_to_unit, walk_to
from fusefuda.games.dungeon_desu.rules.purse import COINS, earn_by_moving
from fusefuda.games.dungeon_desu.rules.statuses import can_attack, can_move, can_use
from fusefuda.games.dungeon_desu.squares import BIT, Area, squares_in
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import UnitId


def unit_choices(book: Rulebook, state: State, survey: Survey, names: list[UnitId]) -> Choices:
    choices: Choices = {}
    for name in names:
        unit = state.units[name]
        if not can_attack(unit):
            continue
        loadout = book.loadout(unit.kind, unit.cards)
        if can_move(unit) and (area := reachable(survey, unit, loadout.traits) & ~_too_dear(state, name)):
            choices[f"move:{name}"] = Choice(
                {"kind": "move", "unit": name}, {"to": squares_in(area)}, wire.About(steps=unit.steps)
            )
        near = reach(survey, unit) & survey.occupied
        allies = near & survey.sides[unit.side]
        if foes := near ^ allies:
            choices[f"attack:{name}"] = _attack_choice(state, survey, name, loadout.traits, foes)
        for skill, effect in loadout.actives.items():
            if can_use(unit, skill, effect):
                do: dict[str, Scalar] = {"kind": "skill", "unit": name, "skill": skill}
                if choice := aimed_choice(book, state, survey, name, effect, do):
                    choices[f"skill:{name}:{skill}"] = choice
        if allies and state.friendly_fire:
            choices[f"attack_ally:{name}"] = _attack_choice(state, survey, name, loadout.traits, allies)
    return choices


def _too_dear(state: State, name: UnitId) -> Area:
    """A hero cannot walk back to where the move began while the party has no gold to give back."""
    return BIT[state.paid_from[name]] if name in state.paid_from and not state.party.gold else 0


def _attack_choice(state: State, survey: Survey, name: UnitId, traits: Passive, area: Area) -> Choice:
    unit, targets = state.units[name], survey.units_in(area)
    damage = {target: attack_damage(survey, unit, traits, state.units[target]) for target in targets}
    about = wire.About(damage=damage)
    if area & survey.sides[unit.side]:
        about["variant"] = "ally"
    return Choice({"kind": "attack", "unit": name}, {"target": targets}, about)


def move(play: Play, seat: Seat, action: wire.Move) -> None:
    walk_to(play, action.unit, action.to)
    if action.to in play.state.chips:
        turn_up(play, action.unit, action.to)


def use_skill(play: Play, seat: Seat, action: wire.UseSkill) -> None:
    name, skill, book = action.unit, action.skill, play.book
    switch_to_unit(play, name)
    unit = play.state.units[name]
    effect = book.loadout(unit.kind, unit.cards).actives[skill]
    resting = {**unit.resting, skill: play.state.turn + effect.rest + 1} if effect.rest else unit.resting
    play.put_unit(name, replace(play.state.units[name], acted=True, steps=0, resting=resting))
    play.tell(wire.SkillUsed(unit=name, skill=skill, **picked(action)))
    if effect.effect == "leap" and not unit.moved:
        if earned := earn_by_moving(play, name):
            play.tell(wire.LeapPaid(earned=earned, variant=COINS[unit.side]))
        play.put_unit(name, replace(play.state.units[name], moved=True))
    use_effect(play, name, effect, action)
    if effect.breaks_card:
        for card in unit.cards:
            if (
                skill in (card, book.cards[card].grants.get(unit.kind))
                and card in play.state.units[name].cards
            ):
                break_card(play, name, card)
