"""Scripted plans that are about the map, which the plan search cannot put together from habits.

Each does its one thing, and borrows the normal bot's judgement for fights, traps and the party's cards.
"""

from collections.abc import Callable
from typing import Final

from fusefuda.engine import Action, AnyGame, Dice, Sight
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.bot.commanding import lead_monster, monsters_in_order
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.exploring import heroes_in_order, lead_hero
from fusefuda.games.dungeon_desu.bot.heuristic import END_TURN, MATTERS_OF_LUCK, TURNS, judge
from fusefuda.games.dungeon_desu.bot.imagine import picture
from fusefuda.games.dungeon_desu.bot.provisions import provide
from fusefuda.games.dungeon_desu.bot.scheming import stock_traps
from fusefuda.games.dungeon_desu.bot.tactics import best_deed, go, stands_of
from fusefuda.games.dungeon_desu.setup.draft import Draft
from fusefuda.games.dungeon_desu.squares import BIT, Area, area_of, first_in, one_step, squares_in, walk
from fusefuda.games.dungeon_desu.state import MASTER

_PRAY: Final = {"kind": "pray"}


def _pray_and_hide(context: Context) -> Action:
    """No summons: all mana goes on traps, and the master runs."""
    if context.prompt.key not in TURNS:
        return judge(context)
    return (
        _PRAY
        if context.state.altar == "open"
        else _orders(context) or stock_traps(context, hand=5) or END_TURN
    )


def keep_swapping(context: Context) -> Action:
    """Praying and hiding, and each turn the most exposed core moves to the farthest square."""
    heroes = context.survey.sides["heroes"]
    if context.prompt.key == "master_turn":
        if not context.state.supply.laid and (squares := area_of(context.picks("lay_chip", "at"))):
            return {"kind": "lay_chip", "at": first_in(context.farthest(squares, heroes))}
        if cores := context.known_cores() & area_of(context.picks("swap_chips", "second")):
            core = first_in(context.nearest(cores, heroes))
            return {"kind": "swap_chips", "first": context.picks("swap_chips", "first")[0], "second": core}
    return _pray_and_hide(context)


def plug_a_corridor(context: Context) -> Action:
    """Wall the entrance in but for one square, put a portal behind that, and keep a tough monster on it."""
    if context.prompt.key == "build":
        return _build_gate(context)
    if context.prompt.key not in TURNS:
        return judge(context)
    gate, state = _gate(context), context.state
    kinds = context.picks("summon", "monster")
    if kinds and (gate & context.survey.vacant() or state.altar == "summoning" or state.secrets.mana >= 10):
        at = first_in(context.nearest(area_of(context.picks("summon", "at")), gate))
        return {
            "kind": "summon",
            "monster": max(kinds, key=lambda kind: context.book.pack.units[kind].hp),
            "at": at,
        }
    if state.altar == "open":
        return _PRAY
    shut_in = (
        walk(context.survey.board.entrance, context.survey.board.open & ~gate)
        & context.survey.sides["heroes"]
    )
    for name in monsters_in_order(context):
        here = BIT[state.units[name].at]
        if shut_in and here == gate:
            if deed := best_deed(context, name, here):
                return deed.action
        elif shut_in and name != MASTER and stands_of(context, name) & gate:
            return go(name, gate)
        elif action := lead_monster(context, name):
            return action
    return END_TURN


def rush_the_master(context: Context) -> Action:
    """No chip is turned up; everyone makes for the master."""
    if context.prompt.key not in TURNS:
        return judge(context)
    goal = BIT[context.state.units[MASTER].at]
    orders = (lead_hero(context, name, goal) for name in heroes_in_order(context))
    return provide(context) or next(filter(None, orders), END_TURN)


def step_for_gold(context: Context) -> Action:
    """Step to and fro at the entrance and go shopping for a third of the match; then play normally."""
    if context.prompt.key not in TURNS or context.state.turn * 3 > context.state.turn_limit:
        return judge(context)
    orders = (lead_hero(context, name, context.survey.board.entrance) for name in heroes_in_order(context))
    return provide(context) or next(filter(None, orders), END_TURN)


Plan = Callable[[Context], Action]
PLANS: Final[dict[str, tuple[str, Plan]]] = {
    "plug a corridor": ("master", plug_a_corridor),
    "keep swapping the cores": ("master", keep_swapping),
    "rush the master": ("heroes", rush_the_master),
    "step to and fro for gold": ("heroes", step_for_gold),
}


def follow(plan: Plan, game: AnyGame, sight: Sight, dice: Dice) -> Action:
    """With a plan bound to it, this is a policy for a simulation."""
    assert isinstance(game, DungeonDesu)
    if sight.prompt.key in MATTERS_OF_LUCK:
        return game.advise(sight, dice)
    return plan(Context(game.book, picture(sight), sight.seat, sight.prompt))


def _orders(context: Context) -> Action | None:
    return next(filter(None, (lead_monster(context, name) for name in monsters_in_order(context))), None)


def _wall(context: Context) -> Area:
    board = context.survey.board
    return walk(board.entrance, board.floor, 3) & ~walk(board.entrance, board.floor, 2)


def _gate(context: Context) -> Area:
    """A square of the wall that keeps the whole floor connected, or none."""
    board, wall = context.survey.board, _wall(context)
    grounds = ((BIT[square], board.floor & ~wall | BIT[square]) for square in squares_in(wall))
    return next((gate for gate, ground in grounds if walk(board.entrance, ground) == ground), 0)


def _build_gate(context: Context) -> Action:
    board, draft, gate = context.survey.board, Draft.of(context.state), _gate(context)
    wall, size = _wall(context) & ~gate, context.book.size(context.state)
    behind = one_step(gate, "orthogonal", board.floor) & ~walk(board.entrance, board.floor, 3)
    if not behind or draft.area("master", "portal") & (wall | gate):
        return {"kind": "new_dungeon"}
    if board.blocks & ~wall or (context.survey.chips and board.blocks != wall):
        return {"kind": "clear"}
    if wall & ~board.blocks:
        return {"kind": "place", "piece": "block", "at": first_in(wall & ~board.blocks)}
    if not behind & area_of(draft.pieces):
        return {"kind": "place", "piece": "portal", "at": first_in(behind)}
    room = squares_in(draft.chip_area(context.book.rules, size) & ~area_of(draft.pieces) & ~gate)
    for piece, left in draft.stock(context.book.rules, size).items():
        if left and room and piece != "block":
            return {"kind": "place", "piece": piece, "at": max(room, key=context.whim)}
    return judge(context)
