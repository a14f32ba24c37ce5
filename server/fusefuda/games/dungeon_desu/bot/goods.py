"""When the bot buys and uses the black market's goods."""

from typing import Final

from fusefuda.engine import Action, Choice
from fusefuda.games.dungeon_desu.bot.commanding import master_is_pressed
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.worth import GOLD, MANA, effect_worth
from fusefuda.games.dungeon_desu.content.parts import Effect
from fusefuda.games.dungeon_desu.squares import BIT, area_of, first_in
from fusefuda.games.dungeon_desu.state import MASTER
from fusefuda.games.dungeon_desu.wire import Square

_THRIFT: Final = 1.6
"""Mana that is kept goes on monsters, so a good must be well worth its price."""


def trade(context: Context) -> Action | None:
    """Use a good in hand, or buy one that is worth its price at once."""
    book = context.book
    for name, choice in context.prompt.choices.items():
        if name.startswith("use:") and (action := _use_good(context, choice)):
            return context.because("use_good", action)
    for name in context.picks("buy", "card"):
        card = book.cards[name]
        if card.type == "good" and name not in context.state.secrets.hand:
            worth, _ = _good_worth(context, book.effect_of(name))
            if worth > _THRIFT * MANA * card.price:
                return context.because("buy_good", {"kind": "buy", "card": name})
    return None


def _use_good(context: Context, choice: Choice) -> Action | None:
    effect = context.book.effect_of(str(choice.do["card"]))
    worth, target = _good_worth(context, effect)
    if worth <= 0:
        return None
    if "at" in choice.pick:
        squares, heroes = area_of(Square(str(at)) for at in choice.pick["at"]), context.survey.sides["heroes"]
        place = context.farthest if effect.effect == "leap" else context.nearest
        return {**choice.do, "at": first_in(place(squares, heroes))}
    if "target" in choice.pick:
        return {**choice.do, "target": target} if target in choice.pick["target"] else None
    return None if choice.pick else dict(choice.do)


def _good_worth(context: Context, effect: Effect) -> tuple[float, str]:
    """What a good would be worth now, and on whom."""
    book, state, own = context.book, context.state, context.living("master")
    master, pressed = own[MASTER], master_is_pressed(context)
    if effect.effect == "leap":
        return (150.0 if pressed and master.hp < 100 else 0.0), MASTER
    if effect.effect == "steal":
        saving_up = effect.amount <= state.party.gold <= 2 * effect.amount
        return GOLD * effect.amount * saving_up * 2.2 * context.whim("toll", state.turn), ""
    if effect.effect == "spawn":
        return (MANA * 2.5 * book.costs[effect.monster] if pressed and len(own) < 2 else 0.0), ""
    if effect.effect == "haste":
        return (30.0 if pressed and not (master.moved or master.acted) and master.steps < 3 else 0.0), MASTER
    if effect.status == "guarded":
        return (60.0 if pressed and master.hp < 110 and "guarded" not in master.statuses else 0.0), MASTER
    if effect.status == "enraged":
        near = context.survey.near_heroes(2)
        fighters = [
            unit
            for unit in own.values()
            if not unit.acted and BIT[unit.at] & near and "enraged" not in unit.statuses
        ]
        return 0.8 * book.rules.rage_atk * len(fighters), ""
    if effect.effect == "heal":
        return max((effect_worth(book, master, effect, unit), name) for name, unit in own.items())
    return 0.0, ""
