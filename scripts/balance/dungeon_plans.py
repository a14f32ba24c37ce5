"""One-note plans for Dungeon Desu!. None should beat the normal bot.

Each does its one thing, and borrows the normal bot's judgement for fights, traps and the party's cards.
"""

from collections.abc import Callable
from typing import Final

from fusefuda.engine import Action, AnyGame, Dice, Sight
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.bot.commanding import lead_monster, monsters_in_order
from fusefuda.games.dungeon_desu.bot.exploring import heroes_in_order, lead_hero
from fusefuda.games.dungeon_desu.bot.imagine import picture
from fusefuda.games.dungeon_desu.bot.provisions import provide
from fusefuda.games.dungeon_desu.bot.scheming import stock_traps
from fusefuda.games.dungeon_desu.bot.seen import Seen
from fusefuda.games.dungeon_desu.bot.sense import END_TURN, MATTERS_OF_LUCK, TURNS, judge
from fusefuda.games.dungeon_desu.bot.tactics import best_deed, go, stands_of
from fusefuda.games.dungeon_desu.draft import Draft
from fusefuda.games.dungeon_desu.squares import BIT, Area, area_of, first_in, one_step, squares_in, walk
from fusefuda.games.dungeon_desu.state import MASTER

_PRAY: Final = {"kind": "pray"}


def pray_and_hide(seen: Seen) -> Action:
    """No summons: all mana goes on traps, and the master runs."""
    if seen.prompt.key not in TURNS:
        return judge(seen)
    return _PRAY if seen.state.altar == "open" else _orders(seen) or stock_traps(seen, hand=5) or END_TURN


def keep_swapping(seen: Seen) -> Action:
    """Praying and hiding, and each turn the most exposed core moves to the farthest square."""
    heroes = seen.survey.sides["heroes"]
    if seen.prompt.key == "master_turn":
        if not seen.state.supply.laid and (squares := area_of(seen.picks("lay_chip", "at"))):
            return {"kind": "lay_chip", "at": first_in(seen.farthest(squares, heroes))}
        if cores := seen.known_cores() & area_of(seen.picks("swap_chips", "second")):
            core = first_in(seen.nearest(cores, heroes))
            return {"kind": "swap_chips", "first": seen.picks("swap_chips", "first")[0], "second": core}
    return pray_and_hide(seen)


def keep_reshuffling(seen: Seen) -> Action:
    """Praying and hiding, with a reshuffle whenever there can be one."""
    return {"kind": "reshuffle"} if "reshuffle" in seen.prompt.choices else pray_and_hide(seen)


def swarm_the_entrance(seen: Seen) -> Action:
    """Goblins, the best cheap monster in numbers, as near to the heroes as they can come."""
    if seen.prompt.key not in TURNS:
        return judge(seen)
    state = seen.state
    if "goblin" in seen.picks("summon", "monster") and (
        state.altar == "summoning" or state.secrets.mana >= 8
    ):
        at = first_in(seen.nearest(area_of(seen.picks("summon", "at")), seen.survey.sides["heroes"]))
        return {"kind": "summon", "monster": "goblin", "at": at}
    return _PRAY if state.altar == "open" else _orders(seen) or END_TURN


def plug_a_corridor(seen: Seen) -> Action:
    """Wall the entrance in but for one square, put a portal behind that, and keep a tough monster on it."""
    if seen.prompt.key == "build":
        return _build_gate(seen)
    if seen.prompt.key not in TURNS:
        return judge(seen)
    gate, state = _gate(seen), seen.state
    kinds = seen.picks("summon", "monster")
    if kinds and (gate & seen.survey.vacant() or state.altar == "summoning" or state.secrets.mana >= 10):
        at = first_in(seen.nearest(area_of(seen.picks("summon", "at")), gate))
        return {
            "kind": "summon",
            "monster": max(kinds, key=lambda kind: seen.book.pack.units[kind].hp),
            "at": at,
        }
    if state.altar == "open":
        return _PRAY
    shut_in = walk(seen.survey.board.entrance, seen.survey.board.open & ~gate) & seen.survey.sides["heroes"]
    for name in monsters_in_order(seen):
        here = BIT[state.units[name].at]
        if shut_in and here == gate:
            if deed := best_deed(seen, name, here):
                return deed.action
        elif shut_in and name != MASTER and stands_of(seen, name) & gate:
            return go(name, gate)
        elif action := lead_monster(seen, name):
            return action
    return END_TURN


def rush_the_master(seen: Seen) -> Action:
    """No chip is turned up; everyone makes for the master."""
    if seen.prompt.key not in TURNS:
        return judge(seen)
    goal = BIT[seen.state.units[MASTER].at]
    orders = (lead_hero(seen, name, goal) for name in heroes_in_order(seen))
    return provide(seen) or next(filter(None, orders), END_TURN)


def step_for_gold(seen: Seen) -> Action:
    """Step to and fro at the entrance and go shopping for a third of the match; then play normally."""
    if seen.prompt.key not in TURNS or seen.state.turn * 3 > seen.state.turn_limit:
        return judge(seen)
    orders = (lead_hero(seen, name, seen.survey.board.entrance) for name in heroes_in_order(seen))
    return provide(seen) or next(filter(None, orders), END_TURN)


Plan = Callable[[Seen], Action]
PLANS: Final[dict[str, tuple[str, Plan]]] = {
    "pray and hide": ("master", pray_and_hide),
    "swarm the entrance": ("master", swarm_the_entrance),
    "plug a corridor": ("master", plug_a_corridor),
    "keep swapping the cores": ("master", keep_swapping),
    "keep reshuffling": ("master", keep_reshuffling),
    "rush the master": ("heroes", rush_the_master),
    "step to and fro for gold": ("heroes", step_for_gold),
}


def follow(plan: Plan, game: AnyGame, sight: Sight, dice: Dice) -> Action:
    """With a plan bound to it, this is a policy for a simulation."""
    assert isinstance(game, DungeonDesu)
    if sight.prompt.key in MATTERS_OF_LUCK:
        return game.advise(sight, dice)
    return plan(Seen(game.book, picture(sight), sight.seat, sight.prompt))


def _orders(seen: Seen) -> Action | None:
    return next(filter(None, (lead_monster(seen, name) for name in monsters_in_order(seen))), None)


def _wall(seen: Seen) -> Area:
    board = seen.survey.board
    return walk(board.entrance, board.floor, 3) & ~walk(board.entrance, board.floor, 2)


def _gate(seen: Seen) -> Area:
    """A square of the wall that keeps the whole floor connected, or none."""
    board, wall = seen.survey.board, _wall(seen)
    grounds = ((BIT[square], board.floor & ~wall | BIT[square]) for square in squares_in(wall))
    return next((gate for gate, ground in grounds if walk(board.entrance, ground) == ground), 0)


def _build_gate(seen: Seen) -> Action:
    board, draft, gate = seen.survey.board, Draft.of(seen.state), _gate(seen)
    wall, size = _wall(seen) & ~gate, seen.book.size(seen.state)
    behind = one_step(gate, "orthogonal", board.floor) & ~walk(board.entrance, board.floor, 3)
    if not behind or draft.area("master", "portal") & (wall | gate):
        return {"kind": "new_dungeon"}
    if board.blocks & ~wall or (seen.survey.chips and board.blocks != wall):
        return {"kind": "clear"}
    if wall & ~board.blocks:
        return {"kind": "place", "piece": "block", "at": first_in(wall & ~board.blocks)}
    if not behind & area_of(draft.pieces):
        return {"kind": "place", "piece": "portal", "at": first_in(behind)}
    room = squares_in(draft.chip_area(size) & ~area_of(draft.pieces) & ~gate)
    for piece, left in draft.stock(seen.book.rules, size).items():
        if left and room and piece != "block":
            return {"kind": "place", "piece": piece, "at": max(room, key=seen.whim)}
    return judge(seen)
