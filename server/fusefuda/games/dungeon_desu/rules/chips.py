"""A hero turns up a red chip."""

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.rules.chests import roll_chest
from fusefuda.games.dungeon_desu.rules.effects import use_effect
from fusefuda.games.dungeon_desu.rules.standing_orders import follow_orders
from fusefuda.games.dungeon_desu.state import CORES, MASTER, Blow
from fusefuda.games.dungeon_desu.wire import Square, Trap, UnitId


def turn_up(play: Play, name: UnitId, at: Square) -> None:
    state = play.state
    chip = state.chips[at]
    play.state = replace(
        play.state,
        chips={square: each for square, each in state.chips.items() if square != at},
        unseen=tuple(square for square in state.unseen if square != at),
    )
    play.revealed = True
    play.tell(wire.ChipTurned(unit=name, at=at, chip=chip))
    if chip == "core":
        play.blow = Blow("unit", state.units[name].kind)
        _destroy_core(play)
    elif chip == "chest":
        play.ask(roll_chest(play, name, 1))
    else:
        play.put_supply(replace(play.state.supply, returned_chips=state.supply.returned_chips + 1))
        # The hand makes no difference to who answers: skipping the question would show that it has no trap.
        play.ask(trap := Trap(name, at))
        if state.standing_orders:
            follow_orders(play, trap)


def _destroy_core(play: Play) -> None:
    destroyed = play.state.cores_destroyed + 1
    play.state = replace(play.state, cores_destroyed=destroyed)
    play.tell(wire.CoreDestroyed(destroyed=destroyed, total=CORES))
    for name, event in list(play.book.pack.core_events.items())[destroyed - 1 : destroyed]:
        assert event.active is not None
        play.tell(wire.CoreEvent(event=name))
        use_effect(play, MASTER, event.active, wire.Aimed())
