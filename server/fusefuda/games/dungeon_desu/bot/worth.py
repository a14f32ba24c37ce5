"""What things are worth to a bot. One point is about one HP of a healthy hero."""

from typing import Final

from fusefuda.games.dungeon_desu.content.parts import Effect, Passive
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.damage import after_guard
from fusefuda.games.dungeon_desu.state import MASTER
from fusefuda.games.dungeon_desu.wire import Status, Unit

WIN: Final = 5000.0
GOLD: Final = 4.0
MANA: Final = 7.0
_HERO_ALIVE: Final = 110.0
_TURN_LOST: Final[dict[Status, float]] = {"held": 36.0, "paralysed": 21.0}


def life_worth(book: Rulebook, unit: Unit, hp: int) -> float:
    """Each HP is worth more to a unit that has few left."""
    if hp <= 0:
        return 0.0
    if unit.side == "heroes":
        return _HERO_ALIVE + 0.8 * hp + 0.6 * min(hp, 60)
    if unit.kind == MASTER:
        return WIN + 0.8 * hp + 1.2 * min(hp, 120)
    return 6.0 + 0.6 * unit.atk + 1.5 * book.costs[unit.kind] + 0.6 * hp


def harm_worth(book: Rulebook, target: Unit, damage: int) -> float:
    return life_worth(book, target, target.hp) - life_worth(book, target, target.hp - damage)


def status_cost(book: Rulebook, unit: Unit, status: Status, turns: int) -> float:
    """What a status costs the unit that has it. A helpful status has a negative cost."""
    if status == "poisoned":
        loss = book.rules.poison_damage * book.rules.poison_turns
        return 0.7 * min(loss, unit.hp) - 0.6 * book.traits(unit).poisoned_atk
    if status == "drunk":
        return (
            -10.0
            if any(job.berserk and unit.kind in (kind, job.promotes) for kind, job in book.jobs.items())
            else 24.0
        )
    if status in _TURN_LOST:
        return _TURN_LOST[status] * max(turns, 1)
    return -7.0


def effect_worth(book: Rulebook, user: Unit, effect: Effect, target: Unit) -> float:
    """What the effect on one target is worth to the user's side."""
    loss = 0.0
    if effect.effect in ("heal", "recall"):
        healed = target.max_hp if effect.full else min(target.hp + effect.amount, target.max_hp)
        loss -= life_worth(book, target, healed) - life_worth(book, target, target.hp)
        loss -= sum(
            status_cost(book, target, status, 2) for status in effect.cures if status in target.statuses
        )
    elif effect.effect == "harm":
        power = effect.amount * (3.5 * effect.dice or 1) + user.atk * effect.atk_percent / 100
        damage = after_guard(target, int(power))
        loss += harm_worth(book, target, damage) + min(damage * effect.drain / 100, user.max_hp - user.hp)
        if effect.breaks:
            loss += 20 * sum(book.cards[card].type == "equipment" for card in target.cards)
        if damage >= target.hp:
            return -loss if target.side == user.side else loss
    if (status := effect.status) and status not in (*target.statuses, *book.traits(target).immune):
        loss += status_cost(book, target, status, effect.turns)
    return -loss if target.side == user.side else loss


def wearing_worth(book: Rulebook, unit: Unit, name: str) -> float:
    card, worth = book.cards[name], 1.0
    if passive := card.passive:
        worth += (
            0.5 * passive.hp + 1.2 * passive.atk + 3 * (passive.armour + passive.regen) + 18 * passive.steps
        )
        worth += 0.5 * passive.trap_guard + 4 * passive.bounty + 12 * passive.poisons
        worth += 6 * len(passive.immune) + 8 * passive.step_on_even + 25 * passive.move_on_odd
    if card.active and card.active.effect in ("harm", "heal", "status"):
        worth += 12 + 2 * card.price
    opens_job = any(job.needs == name and job.promotes == unit.kind for job in book.jobs.values())
    return worth + 150 * opens_job + 30 * (unit.kind in card.grants)


def job_worth(book: Rulebook, unit: Unit, kind: str) -> float:
    """What a hero gains by a job and the card that it needs. No monster takes much more than one big blow."""
    now, job = book.pack.units[unit.kind], book.jobs[kind]
    gear = book.cards[job.needs].passive or Passive()
    # A blow from afar lands nearly every turn, and one from close by about every other.
    ranged = any(effect.aim == "foe" for effect in book.loadout(kind, ()).actives.values())
    blow = min(job.atk + gear.atk - now.atk, 70) * (7 if ranged else 3)
    return 0.8 * (job.hp + gear.hp - now.hp) + blow + 25 * gear.move_on_odd


def fighting_worth(book: Rulebook, kind: str) -> float:
    """Roughly the damage that a monster deals before it falls."""
    monster, loadout = book.pack.units[kind], book.loadout(kind, ())
    traits = loadout.traits
    mobility = {"all": 1.2, "orthogonal": 0.9, "diagonal": 0.8}[monster.moves]
    mobility += 0.1 * (traits.steps + traits.flying)
    blow = (monster.atk + 1.5 * traits.gang + 8 * traits.poisons + 2 * traits.steals) * mobility
    for effect in loadout.actives.values():
        if effect.effect != "harm":
            blow += 6
            continue
        power = (effect.amount + monster.atk * effect.atk_percent / 100) * (1 + 0.3 * (effect.aim == "foes"))
        power = (power + 12 * bool(effect.status)) * (mobility + 0.2 * effect.range)
        blow += max(power - blow, 0) / (1 + effect.rest / 2)
    hp = monster.hp + 2 * (traits.armour + traits.undying)
    return blow * (0.7 + hp / 90) + (traits.burst + traits.thorns) / 3
