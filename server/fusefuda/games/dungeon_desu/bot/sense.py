"""The normal bot: one sensible answer to any prompt."""

from typing import Final

from fusefuda.engine import Action, Dice, Sight
from fusefuda.games.dungeon_desu.bot.commanding import at_altar, lead_monster, monsters_in_order
from fusefuda.games.dungeon_desu.bot.exploring import heroes_in_order, lead_hero
from fusefuda.games.dungeon_desu.bot.goods import trade
from fusefuda.games.dungeon_desu.bot.imagine import picture
from fusefuda.games.dungeon_desu.bot.provisions import open_chest, provide
from fusefuda.games.dungeon_desu.bot.scheming import answer_trap, build, remodel, stock_traps
from fusefuda.games.dungeon_desu.bot.seen import Seen
from fusefuda.games.dungeon_desu.rulebook import Rulebook

TURNS: Final = ("altar", "master_turn", "heroes_turn")
MATTERS_OF_LUCK: Final = ("throw", "side", "deploy", "call")
END_TURN: Final = {"kind": "end_turn"}


def advise(book: Rulebook, sight: Sight, dice: Dice) -> Action:
    if sight.prompt.key in MATTERS_OF_LUCK:
        return sight.prompt.random_action(dice)
    return judge(Seen(book, picture(sight), sight.seat, sight.prompt))


def judge(seen: Seen) -> Action:
    match seen.prompt.key:
        case "build":
            return build(seen)
        case "trap":
            return answer_trap(seen)
        case "chest":
            return open_chest(seen)
    return before_orders(seen) or next_order(seen) or after_orders(seen)


def before_orders(seen: Seen) -> Action | None:
    if seen.state.phase == "heroes":
        return provide(seen)
    return (at_altar(seen) if seen.state.altar != "closed" else None) or trade(seen)


def next_order(seen: Seen) -> Action | None:
    if seen.state.phase == "heroes":
        return next(filter(None, (lead_hero(seen, name) for name in heroes_in_order(seen))), None)
    return next(filter(None, (lead_monster(seen, name) for name in monsters_in_order(seen))), None)


def after_orders(seen: Seen) -> Action:
    if seen.state.phase == "heroes":
        return END_TURN
    return stock_traps(seen) or remodel(seen) or END_TURN
