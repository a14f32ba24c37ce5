"""When the bot buys and uses the black market's goods."""

from fusefuda.engine import Action, Choice
from fusefuda.games.dungeon_desu.bot.commanding import master_is_pressed
from fusefuda.games.dungeon_desu.bot.seen import Seen
from fusefuda.games.dungeon_desu.bot.worth import GOLD, MANA, effect_worth
from fusefuda.games.dungeon_desu.pack_parts import Effect
from fusefuda.games.dungeon_desu.squares import BIT, area_of, first_in
from fusefuda.games.dungeon_desu.state import MASTER


def trade(seen: Seen) -> Action | None:
    """Use a good in hand, or buy one that is worth its price at once."""
    book = seen.book
    for name, choice in seen.prompt.choices.items():
        if name.startswith("use:") and (action := _use_good(seen, choice)):
            return action
    for name in seen.picks("buy", "card"):
        card = book.cards[name]
        if card.type == "good" and name not in seen.state.secrets.hand:
            worth, _ = _good_worth(seen, book.effect_of(name))
            if worth > MANA * card.price:
                return {"kind": "buy", "card": name}
    return None


def _use_good(seen: Seen, choice: Choice) -> Action | None:
    effect = seen.book.effect_of(str(choice.do["card"]))
    worth, target = _good_worth(seen, effect)
    if worth <= 0:
        return None
    if "at" in choice.pick:
        squares, heroes = area_of(map(str, choice.pick["at"])), seen.survey.sides["heroes"]
        place = seen.farthest if effect.effect == "leap" else seen.nearest
        return {**choice.do, "at": first_in(place(squares, heroes))}
    if "target" in choice.pick:
        return {**choice.do, "target": target} if target in choice.pick["target"] else None
    return None if choice.pick else dict(choice.do)


def _good_worth(seen: Seen, effect: Effect) -> tuple[float, str]:
    """What a good would be worth now, and on whom."""
    book, state, own = seen.book, seen.state, seen.living("master")
    master, pressed = own[MASTER], master_is_pressed(seen)
    if effect.effect == "leap":
        return (150.0 if pressed and master.hp < 100 else 0.0), MASTER
    if effect.effect == "steal":
        saving_up = effect.amount <= state.party.gold <= 2 * effect.amount
        return GOLD * effect.amount * saving_up * 1.4 * seen.whim("toll", state.turn), ""
    if effect.effect == "spawn":
        return (MANA * 2.5 * book.costs[effect.monster] if pressed and len(own) < 2 else 0.0), ""
    if effect.effect == "haste":
        return (20.0 if pressed and not master.moved and master.steps < 3 else 0.0), MASTER
    if effect.status == "guarded":
        return (40.0 if pressed and master.hp < 110 and "guarded" not in master.statuses else 0.0), MASTER
    if effect.status == "enraged":
        near = seen.survey.near_heroes(2)
        fighters = [
            unit
            for unit in own.values()
            if not unit.acted and BIT[unit.at] & near and "enraged" not in unit.statuses
        ]
        return 0.8 * book.rules.rage_atk * len(fighters), ""
    if effect.effect == "heal":
        return max((effect_worth(book, master, effect, unit), name) for name, unit in own.items())
    return 0.0, ""
