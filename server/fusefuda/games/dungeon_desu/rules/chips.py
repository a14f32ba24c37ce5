"""A hero turns up a red chip."""

from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.rules.chests import roll_chest
from fusefuda.games.dungeon_desu.rules.effects import use_effect
from fusefuda.games.dungeon_desu.squares import Square
from fusefuda.games.dungeon_desu.state import CORES, MASTER, Trap, UnitId


def turn_up(play: Play, name: UnitId, at: Square) -> None:
    state = play.state
    chip = state.chips[at]
    play.change(
        chips={square: each for square, each in state.chips.items() if square != at},
        unseen=tuple(square for square in state.unseen if square != at),
    )
    play.revealed = True
    play.tell("chip_turned", unit=name, at=at, chip=chip)
    if chip == "core":
        _destroy_core(play)
    elif chip == "chest":
        play.ask(roll_chest(play, name, 1))
    else:
        play.change_supply(returned_chips=state.supply.returned_chips + 1)
        # Even a master with no trap in hand is asked, or the silence would tell.
        play.ask(Trap(name, at))


def _destroy_core(play: Play) -> None:
    destroyed = play.state.cores_destroyed + 1
    play.change(cores_destroyed=destroyed)
    play.tell("core_destroyed", destroyed=destroyed, total=CORES)
    for name, event in list(play.book.pack.core_events.items())[destroyed - 1 : destroyed]:
        assert event.active is not None
        play.tell("core_event", event=name)
        use_effect(play, MASTER, event.active, {})
