"""The job that the party is working towards, and what it still has to buy for it."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from fusefuda.engine import Action
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.worth import job_worth, wearing_worth
from fusefuda.games.dungeon_desu.rules.equipment import fits_slots
from fusefuda.games.dungeon_desu.state import CORES
from fusefuda.games.dungeon_desu.wire import Unit

_INCOME: Final = 6.0
"""About the gold that a party gains in a turn."""
_TASTE: Final = 1.2
"""How far a party's liking for a job can outweigh its price, so that matches differ."""
_GRANTED_SKILL: Final = 70.0


class Career(Struct, frozen=True):
    worth: float
    needs: dict[str, int]
    """The materials that it uses, held or not."""
    errands: list[tuple[int, Action]]
    """The purchases that are left, each with its price."""

    @property
    def cost(self) -> int:
        return sum(price for price, _ in self.errands)


def career_of(context: Context) -> Career | None:
    """The one that gives most for its gold, of those that would come in time to be of use."""
    state = context.state
    turns_left = state.turn_limit - state.turn

    def appeal(career: Career) -> float:
        taste = 1.0 if context.keen else 1 + _TASTE * context.whim("career", *career.needs)
        return taste * career.worth / (career.cost + _INCOME)

    def best(careers: Iterator[Career]) -> Career | None:
        timely = (each for each in careers if each.cost <= state.party.gold + _INCOME * (turns_left - 1))
        return max(timely, key=appeal, default=None)

    return best(_careers(context)) or best(_sidelines(context))


def _careers(context: Context) -> Iterator[Career]:
    book, state = context.book, context.state
    for unit in context.living("heroes").values():
        for kind, job in book.jobs.items():
            by_drink = job.promotes in book.jobs and book.jobs[job.promotes].promotes == unit.kind
            if job.advanced and (by_drink or job.promotes == unit.kind):
                worth = job_worth(book, unit, kind)
                if kind == book.pack.legend.job:
                    yield from _legend(context, worth)
                else:
                    yield from _making(context, job.needs, worth, _drink(context) if by_drink else [])
        for name in _gear_for(context, unit):
            worth = wearing_worth(book, unit, name) + _GRANTED_SKILL * (unit.kind in book.cards[name].grants)
            if name in state.deck:
                yield from _making(context, name, worth, [])


def _sidelines(context: Context) -> Iterator[Career]:
    """With no job to save for, the party buys what turns its loot into plain equipment."""
    book, heroes = context.book, context.living("heroes")
    for recipe in book.pack.recipes.values():
        card = book.cards[recipe.makes]
        begun = not recipe.needs.keys().isdisjoint(context.state.party.materials)
        if begun and card.type == "equipment" and not card.star:
            for name, unit in heroes.items():
                wears = not card.users or name in card.users
                if wears and fits_slots(book, unit.kind, (*unit.cards, recipe.makes)):
                    yield from _making(context, recipe.makes, wearing_worth(book, unit, recipe.makes), [])


def _gear_for(context: Context, unit: Unit) -> list[str]:
    """What a hero with a job still lacks: the card that it grew from, or one that adds a skill."""
    job, cards = context.book.jobs.get(unit.kind), context.book.cards
    if not job or not job.advanced:
        return []
    gear = [name for name, card in cards.items() if unit.kind in card.grants]
    return [name for name in (*gear, job.needs) if name not in unit.cards and cards[name].passive]


def _legend(context: Context, worth: float) -> Iterator[Career]:
    """The sword waits for the cores, so its material is bought once they are nearly down."""
    legend, state = context.book.pack.legend, context.state
    if state.cores_destroyed >= legend.cores - 1 and legend.material not in state.party.materials:
        yield from _priced(context, {legend.material: 1}, worth * (CORES - 1) / CORES, [])


def _drink(context: Context) -> list[tuple[int, Action]]:
    book = context.book
    drinks = [name for name in book.instants if name in book.shop and book.effect_of(name).status == "drunk"]
    return [(book.prices[name], {"kind": "buy", "card": name}) for name in drinks[:1]]


def _making(context: Context, card: str, worth: float, then: list[tuple[int, Action]]) -> Iterator[Career]:
    state = context.state
    if card in state.party.cards or any(card in state.units[name].cards for name in state.commanders):
        if then:
            yield Career(worth, {}, then)
    elif card in state.deck:
        for recipe in context.book.pack.recipes.values():
            if recipe.makes == card:
                yield from _priced(context, recipe.needs, worth, then)


def _priced(
    context: Context, needs: dict[str, int], worth: float, then: list[tuple[int, Action]]
) -> Iterator[Career]:
    """Dear materials come first, since the cheap ones are the likelier to drop."""
    prices = context.book.rules.material_prices
    lacking = list((Counter(needs) - Counter(context.state.party.materials)).elements())
    if all(name in prices for name in lacking):
        lacking.sort(key=lambda name: -prices[name])
        errands: list[tuple[int, Action]] = [
            (prices[name], {"kind": "buy_material", "material": name}) for name in lacking
        ]
        yield Career(worth, needs, errands + then)
