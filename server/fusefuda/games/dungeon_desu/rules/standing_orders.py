"""Standing orders: the master says beforehand which card answers a trap chip, so the heroes never wait."""

from collections.abc import Sequence
from typing import Final

from fusefuda.engine import Choice, Dice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules import traps
from fusefuda.games.dungeon_desu.rules.effects import Cast, carry_out
from fusefuda.games.dungeon_desu.squares import DIRECTIONS, ray, squares_in
from fusefuda.games.dungeon_desu.state import MASTER, PARTY, State, seats_of
from fusefuda.games.dungeon_desu.wire import Square, Trap, TrapPlan, UnitId

WHOLE_PARTY: Final = "party"


# What the orders say


def held_traps(book: Rulebook, state: State) -> list[str]:
    """The dearest first, which is the default order."""
    held = [card for card in state.secrets.hand if book.cards[card].type == "trap"]
    return sorted(held, key=lambda card: -book.cards[card].price)


def trap_plans(book: Rulebook, state: State) -> dict[UnitId, TrapPlan]:
    return {name: _plan(book, state, name) for name in PARTY if state.units[name].hp}


def idle_traps(book: Rulebook, state: State) -> list[str]:
    """The held cards that no hero's orders name. Lists are easily forgotten when a new card is bought."""
    plans = trap_plans(book, state).values()
    if not any(plan.variant == "listed" for plan in plans):
        return []
    return [card for card in held_traps(book, state) if not any(card in plan.cards for plan in plans)]


def _plan(book: Rulebook, state: State, name: UnitId) -> TrapPlan:
    """Where the hero will meet a trap is not known yet, so she is taken to be alone."""
    held, at = held_traps(book, state), state.units[name].at
    futile = [
        card
        for card in held
        if not _is_of_use(
            state, _tried(book, state, card, [MASTER if book.effect_of(card).aim == "self" else name], at)
        )
    ]
    listed = _orders(state).get(name)
    cards = tuple(card for card in held if card not in futile) if listed is None else listed
    return TrapPlan(
        variant="default" if listed is None else "listed" if listed else "none",
        cards=cards,
        futile=tuple(futile),
        card=next((card for card in cards if card in held), None),
    )


def _orders(state: State) -> dict[UnitId, tuple[str, ...]]:
    return state.secrets.orders or {}


# Giving orders


def order_choices(book: Rulebook, state: State) -> Choices:
    """Three at most, so that a client that picks at random still gets through its turn."""
    plans = trap_plans(book, state)
    heroes = [*plans, WHOLE_PARTY]
    choices: Choices = {}
    if held := held_traps(book, state):
        choices["list_trap"] = Choice({"kind": "list_trap"}, {"hero": heroes, "card": held})
    if listed := sorted({card for plan in plans.values() for card in plan.cards}):
        choices["unlist_trap"] = Choice({"kind": "unlist_trap"}, {"hero": heroes, "card": listed})
    choices["reset_orders"] = Choice(
        {"kind": "reset_orders"}, {"hero": heroes, "orders": ("default", "none")}
    )
    return choices


def give_orders(play: Play, seat: Seat, action: wire.ListTrap | wire.UnlistTrap | wire.ResetOrders) -> None:
    """A change to the default starts from the list that the default gives now, which is what she sees."""
    for name, plan in trap_plans(play.book, play.state).items():
        if action.hero not in (name, WHOLE_PARTY):
            continue
        if isinstance(action, wire.ResetOrders):
            _keep(play, name, None if action.orders == "default" else ())
            continue
        others = tuple(card for card in plan.cards if card != action.card)
        if isinstance(action, wire.ListTrap):
            _keep(play, name, (action.card, *others))
        elif others != plan.cards:
            _keep(play, name, others)


def _keep(play: Play, name: UnitId, cards: tuple[str, ...] | None) -> None:
    changed = {**_orders(play.state), name: cards}
    orders = {hero: listed for hero in PARTY if (listed := changed.get(hero)) is not None}
    play.put_secrets(replace(play.state.secrets, orders=orders))
    variant = _plan(play.book, play.state, name).variant
    play.tell_master(wire.OrdersGiven(unit=name, cards=cards or (), variant=variant))


# Following them


def follow_orders(play: Play, trap: Trap) -> None:
    """The heroes hear what they would have heard had the master been asked."""
    book, state = play.book, play.state
    (master,) = seats_of(state, "master")
    listed, held = _orders(state).get(trap.unit), held_traps(book, state)
    cards = held if listed is None else [card for card in listed if card in held]
    for card in cards:
        spring, victims = _aimed(book, state, trap, card)
        after = _tried(book, state, card, victims, trap.at)
        # Whatever the list says, no card is played that could lose her the match on the spot.
        if after.units[MASTER].hp and (listed or _is_of_use(state, after)):
            play.tell_master(
                wire.OrdersFollowed(unit=trap.unit, card=card, variant="listed" if listed else "default")
            )
            traps.spring(play, master, spring)
            return
    play.tell_master(
        wire.OrdersFollowed(
            unit=trap.unit, variant="none" if listed == () else "kept" if cards else "no_card"
        )
    )
    traps.decline(play, master, wire.Decline())


def _aimed(book: Rulebook, state: State, trap: Trap, card: str) -> tuple[wire.Spring, list[UnitId]]:
    """The way to play the card that hits most, and whom it hits. A line starts as far back as it can."""
    survey, effect = Survey(state), book.effect_of(card)
    ways = [wire.Spring(card)]
    if effect.aim == "line":
        others = () if book.house.tie_boulder_to_trap else squares_in(survey.sides["heroes"])
        ways = [
            wire.Spring(card, direction, ray(through, -east, -south, survey.board.open)[-1])
            for through in (trap.at, *others)
            for direction, (east, south) in DIRECTIONS.items()
        ]
    aims = [(way, traps.victims(survey, effect, traps.covered(survey, trap, effect, way))) for way in ways]
    return max(aims, key=lambda aim: len(aim[1]))


class _Trial(Play):
    """Tries a card out with its highest roll, and leaves the match's dice alone."""

    __slots__ = ()

    def roll(self, count: int) -> tuple[int, ...]:
        return (6,) * count

    def tell(self, event: wire.Event) -> None:
        pass


def _tried(book: Rulebook, state: State, card: str, victims: Sequence[UnitId], at: Square) -> State:
    trial = _Trial(book, state, Dice(b""))
    carry_out(trial, Cast(book.effect_of(card), MASTER, victims, at, trap=True))
    return trial.state


def _is_of_use(before: State, after: State) -> bool:
    """The card does something, gives no hero a new job, spares the master, and is no worse for monsters."""
    hurt = {
        name: unit.side
        for name, unit in before.units.items()
        if name not in after.units or after.units[name].hp < unit.hp
    }
    sides = list(hurt.values())
    return (
        after != before
        and not any(
            after.units[name].hp and after.units[name].kind != before.units[name].kind for name in PARTY
        )
        and MASTER not in hurt
        and sides.count("master") <= sides.count("heroes")
    )
