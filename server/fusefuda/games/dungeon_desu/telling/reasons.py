"""Why a usual choice is not on offer. Only the choices that the rules left out are explained."""

from functools import lru_cache

from fusefuda.engine import Seat
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.parts import Effect
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices
from fusefuda.games.dungeon_desu.rules.altar import has_room_for_monster, summoning_area
from fusefuda.games.dungeon_desu.rules.deck import Stock, stock_of
from fusefuda.games.dungeon_desu.rules.remodelling import has_spent_swap
from fusefuda.games.dungeon_desu.state import State, units_of
from fusefuda.games.dungeon_desu.wire import Unit, UnitId

Reasons = dict[str, str]


def reasons_off(book: Rulebook, state: State, survey: Survey, seat: Seat, choices: Choices) -> Reasons:
    if state.phase == "master":
        reasons, cards = _for_master(book, state, survey), state.secrets.hand
        names = [name for name in state.units if name not in state.commanders]
    else:
        spent = state.party.purchases >= book.rules.purchases_per_turn
        reasons, cards = _for_party(book, stock_of(book, state), spent), state.party.cards
        names = units_of(state, seat)
    off = {name: why for name, why in reasons.items() if name not in choices}
    for card in cards:
        if book.cards[card].type in ("item", "good") and f"use:{card}" not in choices:
            off[f"use:{card}"] = _no_aim(book, state, book.effect_of(card))
    for name in names:
        if why := _stopped(state, state.units[name]):
            off[f"unit:{name}"] = why
        else:
            _note_unit(off, book, state, name, choices)
    return off


def _for_master(book: Rulebook, state: State, survey: Survey) -> Reasons:
    supply = state.supply
    if state.altar == "closed":
        summon = "altar_closed"
    elif not has_room_for_monster(book, state):
        summon = "monster_cap"
    else:
        summon = "no_mana" if summoning_area(book, survey) else "no_portal"
    reasons = {"end_turn": "altar_first", "summon": summon, "buy": "no_mana"}
    for card, count in state.secrets.bought.items():
        if count >= book.cards[card].copies:
            reasons[f"buy:{card}"] = "sold_out"
    reasons["place_block"] = "no_square" if supply.blocks else "no_blocks"
    reasons["lay_chip"] = "no_square" if supply.trap_chips else "no_trap_chips"
    if not supply.returned_chips:
        reasons["reshuffle"] = "none_returned"
    else:
        reasons["reshuffle"] = "reshuffle_wait" if state.turn < supply.reshuffle_turn else "no_square"
    if has_spent_swap(book, state):
        reasons["swap_chips"] = "swapped"
    else:
        reasons["swap_chips"] = "chip_near_hero" if supply.laid else "lay_first"
    return reasons


@lru_cache(maxsize=2048)
def _for_party(book: Rulebook, stock: Stock, spent: bool) -> Reasons:
    """`spent` says that the party has made all its purchases of this turn."""
    bars = {f"buy:{card}": stock.barred[card] for card in book.shop if card in stock.barred}
    reasons = {
        "buy": "no_gold" if len(bars) < len(book.shop) else "sold_out",
        "draw_skill": "no_gold" if stock.has_skills else "no_copy",
    }
    if book.rules.material_prices:
        reasons["buy_material"] = "no_gold"
    return {**(dict.fromkeys(reasons, "purchases_spent") if spent else reasons), **bars, "craft": "no_recipe"}


def _note_unit(off: Reasons, book: Rulebook, state: State, name: UnitId, choices: Choices) -> None:
    unit = state.units[name]
    held = "held" in unit.statuses
    if (choice := f"move:{name}") not in choices:
        off[choice] = "held" if held else "boxed_in" if unit.steps else "no_steps"
    for skill, effect in book.loadout(unit.kind, unit.cards).actives.items():
        if (choice := f"skill:{name}:{skill}") not in choices:
            if held or skill in unit.resting:
                off[choice] = "held" if held else "resting"
            elif "drunk" in unit.statuses and not effect.while_drunk:
                off[choice] = "drunk"
            else:
                off[choice] = _no_aim(book, state, effect)


def _stopped(state: State, unit: Unit) -> str | None:
    if not unit.hp:
        return "fallen"
    if state.altar == "open":
        return "altar_first"
    if unit.acted:
        return "acted" if unit.roll else "newcomer"
    return "paralysed" if "paralysed" in unit.statuses else None


def _no_aim(book: Rulebook, state: State, effect: Effect) -> str:
    if effect.effect == "spawn" and not has_room_for_monster(book, state):
        return "monster_cap"
    if effect.effect == "steal":
        return "empty_purse"
    if effect.aim in ("portal", "square", "block"):
        return "no_portal" if effect.aim == "portal" else "no_square"
    return "no_need" if effect.aim in ("self", "ally", "allies") else "no_target"
