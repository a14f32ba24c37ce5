"""The normal bot: one sensible answer to any prompt."""

from typing import Any, Final

from fusefuda.engine import Action, Dice, Sight
from fusefuda.games.dungeon_desu.bot.commanding import at_altar, lead_monster, monsters_in_order
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.exploring import heroes_in_order, lead_hero
from fusefuda.games.dungeon_desu.bot.goods import trade
from fusefuda.games.dungeon_desu.bot.imagine import picture
from fusefuda.games.dungeon_desu.bot.provisions import open_chest, provide
from fusefuda.games.dungeon_desu.bot.scheming import answer_trap, build, remodel, stock_traps
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook

TURNS: Final = ("altar", "master_turn", "heroes_turn")
MATTERS_OF_LUCK: Final = ("throw", "side", "deploy", "call")
END_TURN: Final = {"kind": "end_turn"}


def advise(book: Rulebook, sight: Sight, dice: Dice) -> tuple[Action, dict[str, Any] | None]:
    """The action and its reason."""
    if sight.prompt.key in MATTERS_OF_LUCK:
        action = sight.prompt.random_action(dice)
        # `ready` is always taken when it is offered, so that is no pick at random.
        return action, {"kind": "line_up_kept" if action["kind"] == "ready" else "luck"}
    context = Context(book, picture(sight), sight.seat, sight.prompt)
    return judge(context), context.reason


def judge(context: Context) -> Action:
    match context.prompt.key:
        case "build":
            return build(context)
        case "trap":
            return answer_trap(context)
        case "chest":
            return open_chest(context)
    return before_orders(context) or next_order(context) or after_orders(context)


def before_orders(context: Context) -> Action | None:
    if context.state.phase == "heroes":
        return provide(context)
    return (at_altar(context) if context.state.altar != "closed" else None) or trade(context)


def next_order(context: Context) -> Action | None:
    if context.state.phase == "heroes":
        return next(filter(None, (lead_hero(context, name) for name in heroes_in_order(context))), None)
    return next(filter(None, (lead_monster(context, name) for name in monsters_in_order(context))), None)


def after_orders(context: Context) -> Action:
    if context.state.phase == "heroes":
        return context.because("done", END_TURN)
    return stock_traps(context) or remodel(context) or context.because("done", END_TURN)
