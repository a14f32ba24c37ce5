"""A finished match in a few lines: where the cores were, the master's bluffs, and what each side spent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from fusefuda.engine import Event
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.state import State

Facts = dict[str, Any]


def account_of(state: State, events: Sequence[Event]) -> list[Facts]:
    if not state.turn:
        return []
    told = [wire.read_event(event.data) for event in events]
    return [*_hidden(state, told), *_bluffs(told), *_spending(state, told)]


def _hidden(state: State, told: Sequence[object]) -> Iterator[Facts]:
    turned = [each for each in told if isinstance(each, wire.ChipTurned)]
    if found := [each.at for each in turned if each.chip == "core"]:
        yield {"kind": "cores_found", "squares": found}
    if left := [at for at, chip in state.chips.items() if chip == "core"]:
        yield {"kind": "cores_left", "squares": left}
    faces = Counter(each.chip for each in turned)
    sprung = sum(isinstance(each, wire.TrapSprung) for each in told)
    yield {"kind": "chips", "traps": faces["trap"], "chests": faces["chest"], "sprung": sprung}
    if state.secrets.hand:
        yield {"kind": "hand", "cards": list(state.secrets.hand)}


def _bluffs(told: Sequence[object]) -> Iterator[Facts]:
    """A laid chip is a trap unless the master swapped it in secret, so a swap is his bluff."""
    turn = 0
    partners: dict[wire.Square, tuple[wire.Square, int]] = {}
    for event in told:
        match event:
            case wire.TurnBegan():
                turn = event.turn
            case wire.ChipsSwapped(first=first, second=second) if turn:
                partners |= {first: (second, turn), second: (first, turn)}
            case wire.Reshuffled():
                partners.clear()
            case wire.ChipTurned(at=at, chip=chip) if at in partners:
                other, when = partners.pop(at)
                partners.pop(other, None)
                variant = "worked" if chip == "trap" else "failed"
                yield {
                    "kind": "swap",
                    "variant": variant,
                    "turn": when,
                    "at": at,
                    "other": other,
                    "chip": chip,
                }
    for at, (other, when) in partners.items():
        if at < other or other not in partners:
            yield {"kind": "swap", "variant": "untried", "turn": when, "at": at, "other": other}


def _spending(state: State, told: Sequence[object]) -> Iterator[Facts]:
    gold = sum(each.gold for each in told if isinstance(each, wire.GoldPaid))
    yield {"kind": "gold", "spent": gold, "left": state.party.gold}
    yield {
        "kind": "mana",
        "monsters": sum(each.mana for each in told if isinstance(each, wire.ManaPaid)),
        "cards": sum(each.price for each in told if isinstance(each, wire.MarketBought)),
        "left": state.secrets.mana,
    }
