"""How the bot runs the party's things: items, jobs, cards, crafting, shopping and chests."""

from typing import Final

from fusefuda.engine import Action, Choice
from fusefuda.games.dungeon_desu.bot.careers import Career, career_of
from fusefuda.games.dungeon_desu.bot.context import Context, about
from fusefuda.games.dungeon_desu.bot.worth import GOLD, effect_worth, wearing_worth
from fusefuda.games.dungeon_desu.content.parts import Effect, Recipe
from fusefuda.games.dungeon_desu.rules.equipment import fits_slots, removable
from fusefuda.games.dungeon_desu.squares import within
from fusefuda.games.dungeon_desu.wire import Unit, UnitId

_BLIND_DRAW: Final = 24.0
_REMEDY_NEEDED: Final = 5.0
_KEEPING: Final = 42.0
"""What it is worth to keep a lone material for a better recipe."""
_SAVING: Final = 1.5
"""How much dearer gold is while the party saves up for a job."""
_ERRAND: Final = 45.0
"""What a purchase towards a job gains, beyond its price."""
_WORTH_BUYING: Final = 26.0
"""The least gain for which an item is bought. A breather mends a scratch for nothing."""


def provide(context: Context) -> Action | None:
    """The next thing to do before any unit moves."""
    for choice in context.prompt.choices.values():
        kind = choice.do["kind"]
        if kind == "change_job":
            return context.because("job", dict(choice.do))
        if kind == "use" and (action := _use(context, choice)):
            return context.because("use_item", action)
    if action := _equip(context):
        return context.because(str(action["kind"]), action)
    if context.prompt.choices.keys().isdisjoint(("craft", "buy", "buy_material", "draw_skill")):
        return None
    career = career_of(context)
    return _craft(context, career) or _shop(context, career)


def open_chest(context: Context) -> Action:
    wishes = {card: wish_for(context, card) for card in context.picks("take_card", "card")}
    card = max(wishes, key=wishes.__getitem__, default=None)
    if card and wishes[card] > GOLD * about(context.prompt.choices["take_gold"])["gold"]:
        return context.because("take_card", {"kind": "take_card", "card": card})
    return context.because("take_gold", {"kind": "take_gold"})


def wish_for(context: Context, name: str) -> float:
    """What one more of this card would be worth now."""
    card, heroes, bag = context.book.cards[name], context.living("heroes"), context.state.party.cards
    if card.type != "item":
        wearers = [unit for hero, unit in heroes.items() if not card.users or hero in card.users]
        return 0.0 if name in bag else max((_upgrade(context, unit, name) for unit in wearers), default=0.0)
    effect = context.book.effect_of(name)
    if card.instant:
        return _wish_for_drink(context, heroes[UnitId(card.users[0])])
    if effect.effect == "chest":
        return GOLD * 2.5 * effect.dice
    need = [effect_worth(context.book, unit, effect, unit) for unit in heroes.values()]
    now = sum(need) if effect.aim == "allies" else max(need)
    if effect.effect == "recall":
        now /= 2
    in_reserve = 0.4 * effect.amount + 30 * effect.full + 150 * effect.revives + 10 * bool(effect.status)
    return max(now, in_reserve, 2.0) / (1 + 2 * bag.get(name, 0))


def _wish_for_drink(context: Context, drinker: Unit) -> float:
    """Drink is the way to a better job, for one who has the card for it."""
    jobs = context.book.jobs
    berserk = [kind for kind, job in jobs.items() if job.berserk and job.promotes == drinker.kind]
    at_hand = (*drinker.cards, *context.state.party.cards)
    if any(job.promotes in berserk and job.needs in at_hand for job in jobs.values()):
        return 120.0
    if not berserk:
        return 0.0
    return 90.0 if context.keen else 22.0


def _upgrade(context: Context, unit: Unit, name: str) -> float:
    book = context.book
    if name in unit.cards:
        return 0.0
    worth = _worth_on(context, unit, name)
    if fits_slots(book, unit.kind, (*unit.cards, name)):
        return worth
    old = [card for card in removable(book, unit) if book.cards[card].type == book.cards[name].type]
    return worth - _worth_on(context, unit, old[0]) if old else 0.0


def _worth_on(context: Context, unit: Unit, name: str) -> float:
    """A card that opens a job two steps on belongs with the one who can get there."""
    jobs = context.book.jobs
    leads_on = any(
        job.needs == name and job.promotes in jobs and jobs[job.promotes].promotes == unit.kind
        for job in jobs.values()
    )
    return wearing_worth(context.book, unit, name) + 40 * leads_on


def _use(context: Context, choice: Choice) -> Action | None:
    effect, units = context.book.effect_of(str(choice.do["card"])), context.state.units
    if effect.effect == "chest":
        return dict(choice.do)
    names = [UnitId(str(name)) for name in choice.pick.get("target") or about(choice)["hits"]]
    user = next(iter(context.living("heroes").values()))
    worths = {
        name: effect_worth(context.book, user, effect, units[name])
        for name in names
        if _is_timely(context, effect, units[name])
    }
    if not choice.pick:
        return (
            dict(choice.do)
            if sum(worths.values()) >= (120 if effect.full else 2 * effect.amount + 1)
            else None
        )
    best = max(worths, key=worths.__getitem__, default=None)
    enough = 70 if effect.full else 0.75 * effect.amount + 1
    return {**choice.do, "target": best} if best and worths[best] >= enough else None


def _is_timely(context: Context, effect: Effect, unit: Unit) -> bool:
    if effect.effect == "status":
        return not unit.acted and bool(within(unit.at, 2) & context.survey.sides["master"])
    if effect.effect == "recall":
        return any(unit.statuses.get(status, 0) > context.state.turn + 1 for status in effect.cures)
    return True


def _equip(context: Context) -> Action | None:
    best, best_gain = None, 0.0
    for choice in context.prompt.choices.values():
        if choice.do["kind"] in ("equip", "unequip"):
            unit = context.state.units[UnitId(str(choice.do["unit"]))]
            for card in choice.pick["card"]:
                gain = (
                    _upgrade(context, unit, str(card)) if choice.do["kind"] == "equip" else float(not unit.hp)
                )
                if gain > best_gain:
                    best, best_gain = {**choice.do, "card": card}, gain
    return best


def _craft(context: Context, career: Career | None) -> Action | None:
    recipes = context.book.pack.recipes
    gains = {
        name: _gain_from(context, recipes[name])
        for name in context.picks("craft", "recipe")
        if not (career and _sets_back(context, recipes[name], career))
    }
    best = max(gains, key=gains.__getitem__, default=None)
    return context.because("craft", {"kind": "craft", "recipe": best}) if best and gains[best] > 0 else None


def _sets_back(context: Context, recipe: Recipe, career: Career) -> bool:
    held = context.state.party.materials
    return recipe.needs != career.needs and any(
        held[name] - count < career.needs.get(name, 0) for name, count in recipe.needs.items()
    )


def _gain_from(context: Context, recipe: Recipe) -> float:
    """Equipment is always made, as a spare at worst. An item must be worth the recipes that it forgoes."""
    wish = wish_for(context, recipe.makes)
    if context.book.cards[recipe.makes].type != "item":
        return wish + 1
    if wish > _REMEDY_NEEDED and context.book.effect_of(recipe.makes).cures:
        return wish
    others = (other for other in context.book.pack.recipes.values() if other is not recipe)
    contested = any(not other.needs.keys().isdisjoint(recipe.needs) for other in others)
    return wish - (_KEEPING / sum(recipe.needs.values()) if contested else 0)


def _shop(context: Context, career: Career | None) -> Action | None:
    book, party = context.book, context.state.party
    gold = GOLD if party.gold < 12 else GOLD / 2
    if context.keen:
        gold *= 0.4  # Gold that is left at the end has won nothing.
    offers: list[tuple[float, str, Action]] = []
    if career and career.errands:
        gold = GOLD * _SAVING if party.gold < career.cost + 3 else gold
        offers += [
            (_ERRAND, "errand", errand) for _, errand in career.errands[:1] if context.prompt.offered(errand)
        ]
    for card in context.picks("buy", "card"):
        fuss = _WORTH_BUYING if book.rules.breather_hp and book.cards[card].type == "item" else 0
        if (gain := wish_for(context, card) - gold * book.prices[card]) > fuss:
            offers.append((gain, "buy", {"kind": "buy", "card": card}))
    if "draw_skill" in context.prompt.choices:
        heroes = context.living("heroes").values()
        owned = (*(card for unit in heroes for card in unit.cards), *party.cards)
        gain = _BLIND_DRAW - gold * book.rules.skill_draw_price
        if gain > 0 and sum(card in book.skill_cards for card in owned) < len(heroes):
            offers.append((gain, "draw_skill", {"kind": "draw_skill"}))
    return context.because(*max(offers, key=lambda offer: offer[0])[1:]) if offers else None
