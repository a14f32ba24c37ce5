"""Habits laid over the normal bot: always, only or never to buy, summon, spring or make one thing.

A habit narrows the prompt that the bot is shown, so all else is still the bot's own judgement.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from fusefuda.engine import Action, AnyGame, Choice, Dice, Prompt, Sight, replace
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.bot.imagine import picture
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook

ENOUGH: Final = 2
"""To buy or craft a card always is to do so whenever the side has fewer than this many."""
_FIELDS: Final = ("card", "monster", "recipe", "job", "material")
"""The fields by which an action names its thing."""


class Habit(NamedTuple):
    """`kind` is an action's. With no `thing`, the habit covers every action of that kind.

    `always` acts at every chance. `only` leaves the moment to the bot, and bars the other monsters or traps.
    """

    rule: Literal["always", "only", "never"]
    kind: str
    thing: str = ""

    def __str__(self) -> str:
        return " ".join(self).strip()

    def covers(self, kind: object, thing: object) -> bool:
        return kind == self.kind and self.thing in ("", thing)


Plan = tuple[Habit, ...]
"""The empty plan is the normal bot."""


def habits_of(book: Rulebook, side: str) -> list[Habit]:
    """Every habit that a side can have with this pack."""
    if side == "master":
        either = [*_acts("buy", book.market), *_acts("spring", _traps(book))]
        either += [("reshuffle", ""), ("lay_chip", ""), ("place_block", "")]
        always = []
        only = [*_acts("summon", book.costs), *_acts("buy", _traps(book))]
        never = [*_acts("summon", book.costs), ("summon", ""), ("buy", ""), ("swap_chips", "")]
    else:
        either = [*_acts("buy", book.shop), *_acts("craft", book.pack.recipes), ("draw_skill", "")]
        either += _acts("buy_material", book.rules.material_prices)
        always = [("take_gold", ""), ("take_card", "")]
        only = []
        never = [*_acts("change_job", [job for job, card in book.jobs.items() if card.needs])]
        never += [("buy", ""), ("buy_material", ""), ("craft", "")]
    return [
        *(Habit("always", *act) for act in (*either, *always)),
        *(Habit("only", *act) for act in only),
        *(Habit("never", *act) for act in (*either, *never)),
    ]


def without_traps(book: Rulebook) -> Plan:
    """The mana that traps would cost is left for other things."""
    return (Habit("never", "spring"), *(Habit("never", "buy", name) for name in _traps(book)))


def keep(plan: Plan, game: AnyGame, sight: Sight, dice: Dice) -> Action:
    """With a plan bound to it, this is a policy for a simulation."""
    assert isinstance(game, DungeonDesu)
    if not plan or sight.prompt.key == "build":
        return game.advise(sight, dice)
    if barred := _barred(plan, game.book):
        allowed = _narrowed(sight.prompt, lambda kind, thing: barred.isdisjoint([(kind, thing), (kind, "")]))
        sight = replace(sight, prompt=allowed)
    own, urged = game.advise(sight, dice), _urged(plan, game.book, sight)
    return (urged.offered(own) or urged.random_action(dice)) if urged else own


def departs(plan: Plan, book: Rulebook, sight: Sight, action: Action) -> bool:
    """Whether the plan forbids the normal bot's action, or urges another."""
    if sight.prompt.key == "build":
        return False
    if _barred(plan, book) & {(action["kind"], _thing_of(action)), (action["kind"], "")}:
        return True
    urged = _urged(plan, book, sight)
    return urged is not None and not urged.offered(action)


def _urged(plan: Plan, book: Rulebook, sight: Sight) -> Prompt | None:
    """The choices of the habit that is most pressing now, if any is."""
    urges = [
        (held, prompt)
        for habit in plan
        if habit.rule == "always"
        and (prompt := _narrowed(sight.prompt, habit.covers)).choices
        and (held := _held(book, sight, habit)) < ENOUGH
    ]
    return min(urges, key=lambda urge: urge[0])[1] if urges else None


@lru_cache(maxsize=8)
def _barred(habits: Plan, book: Rulebook) -> set[tuple[str, str]]:
    barred = {habit[1:] for habit in habits if habit.rule == "never"}
    for kind, things in (("summon", [*book.costs]), ("buy", _traps(book))):
        if chosen := [habit.thing for habit in habits if habit[:2] == ("only", kind)]:
            barred |= {(kind, thing) for thing in things if thing not in chosen}
    return barred


def _acts(kind: str, things: Iterable[str]) -> list[tuple[str, str]]:
    return [(kind, thing) for thing in things]


def _traps(book: Rulebook) -> list[str]:
    return [name for name, card in book.market.items() if card.type == "trap"]


def _held(book: Rulebook, sight: Sight, habit: Habit) -> int:
    if habit.kind not in ("buy", "craft", "buy_material"):
        return 0
    state = picture(sight)
    if habit.kind == "buy_material":
        return state.party.materials.get(habit.thing, 0)
    card = book.pack.recipes[habit.thing].makes if habit.kind == "craft" else habit.thing
    worn = sum(card in unit.cards for unit in state.units.values())
    return worn + state.secrets.hand.get(card, 0) + state.party.cards.get(card, 0)


def _thing_of(action: Action) -> str:
    return next((str(action[field]) for field in _FIELDS if field in action), "")


def _narrowed(prompt: Prompt, allowed: Callable[[object, str], bool]) -> Prompt:
    choices: dict[str, Choice] = {}
    for name, choice in prompt.choices.items():
        kind = choice.do["kind"]
        if choice.pick and (field := next((field for field in _FIELDS if field in choice.pick), None)):
            if things := [thing for thing in choice.pick[field] if allowed(kind, str(thing))]:
                choices[name] = replace(choice, pick={**choice.pick, field: things})
        elif allowed(kind, _thing_of(choice.do)):
            choices[name] = choice
    return replace(prompt, choices=choices)
