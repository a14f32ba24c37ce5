"""How good a state is for one side, counting what the other side can do to it next."""

from collections.abc import Iterator
from typing import Final

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.bot.worth import GOLD, MANA, harm_worth, life_worth, status_cost
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.attacks import attack_damage, reach
from fusefuda.games.dungeon_desu.rules.movement import waves_of
from fusefuda.games.dungeon_desu.rules.statuses import can_attack
from fusefuda.games.dungeon_desu.squares import BIT, Area, one_step, within
from fusefuda.games.dungeon_desu.state import MASTER, State
from fusefuda.games.dungeon_desu.wire import Chest, Side, Trap, Unit, UnitId

_LOOT: Final = 14.0
_DIE: Final = 6
_FOCUS: Final = 16.0
"""The master also counts this times the root of each hero's HP, so that his blows gather on the weakest."""
_MASTER_HP: Final = 1.5
"""The master's wounds seldom heal, so he counts each HP for this much more than one turn would tell."""


def standing(book: Rulebook, state: State, side: Side) -> float:
    """Units, money and loot to come, from one side's point of view. Cores are the caller's to weigh."""
    total = GOLD * state.party.gold - MANA * state.secrets.mana
    total += sum(
        _LOOT * (1.5 if isinstance(question, Chest) else 1)
        for question in state.pending
        if not isinstance(question, Trap)
    )
    for unit in state.units.values():
        worth = life_worth(book, unit, unit.hp)
        if side == "master" and unit.side == "heroes":
            worth += _FOCUS * unit.hp**0.5
        for status, last_turn in unit.statuses.items():
            worth -= status_cost(book, unit, status, last_turn - state.turn)
        worth -= 2 * sum(turn - state.turn for turn in unit.resting.values())
        total += worth if unit.side == "heroes" else -worth
    return total if side == "heroes" else _MASTER_HP * state.units[MASTER].hp - total


def danger(book: Rulebook, state: State, side: Side) -> float:
    """What the side can expect to lose in the other's next turn, if each foe picks its best target."""
    survey = Survey(state)
    own = {name: unit for name, unit in state.units.items() if unit.hp and unit.side == side}
    expected: dict[UnitId, float] = dict.fromkeys(own, 0.0)
    for foe in state.units.values():
        if foe.hp and foe.side != side and "paralysed" not in foe.statuses:
            blows = [
                (damage * _stake(book, own[name], damage), name, damage)
                for name, damage in _blows(book, state, survey, foe, own)
            ]
            if blows:
                _, name, damage = max(blows)
                expected[name] += damage
    loss = sum(damage * _stake(book, own[name], damage) for name, damage in expected.items() if damage)
    return loss + _MASTER_HP * expected.get(MASTER, 0)


def drunken_harm(book: Rulebook, state: State) -> float:
    """What the party can expect to lose to its own drunks, who lash out at the end of the turn."""
    loss = 0.0
    for unit in state.units.values():
        if unit.hp and unit.side == "heroes" and "drunk" in unit.statuses and can_attack(unit):
            survey = Survey(state)
            near = [state.units[name] for name in survey.units_in(reach(survey, unit))]
            loss += sum(
                harm_worth(book, each, unit.atk) / len(near) for each in near if each.side == "heroes"
            )
    return loss


def _stake(book: Rulebook, unit: Unit, damage: float) -> float:
    """The worth of each HP lost, allowing for luck: the damage may well be a third more."""
    unlucky = int(damage * 1.3) + 1
    return min(harm_worth(book, unit, unlucky), 600) / unlucky


def _blows(
    book: Rulebook, state: State, survey: Survey, foe: Unit, own: dict[UnitId, Unit]
) -> Iterator[tuple[UnitId, float]]:
    """Each blow that the foe might land, as its damage times the odds of rolling enough."""
    loadout = book.loadout(foe.kind, foe.cards)
    bonus = loadout.traits.steps
    waves = waves_of(
        survey, replace(foe, steps=0 if "held" in foe.statuses else _DIE + bonus), loadout.traits
    )
    free = ~survey.occupied | BIT[foe.at]
    anywhere = sum(waves) & free
    skills = [
        effect
        for skill, effect in loadout.actives.items()
        if effect.effect == "harm" and foe.resting.get(skill, 0) <= state.turn + 1
    ]

    def odds(stands: Area) -> float:
        steps = next(steps for steps, wave in enumerate(waves) if wave & stands)
        return 1.0 if steps <= 1 else min((_DIE + 1 + bonus - steps) / _DIE, 1.0)

    luck = 1.5 if loadout.traits.double_on_odd else 1
    for name, unit in own.items():
        beside = one_step(BIT[unit.at], foe.moves, survey.board.open) & anywhere
        if beside:
            yield name, luck * odds(beside) * attack_damage(survey, foe, loadout.traits, unit)
        for effect in skills:
            if effect.aim == "sheet":
                yield name, effect.amount * (3.5 * effect.dice or 1)
            elif stands := beside if effect.aim == "reach" else within(unit.at, effect.range) & anywhere:
                yield name, luck * odds(stands) * (effect.amount + foe.atk * effect.atk_percent / 100)
