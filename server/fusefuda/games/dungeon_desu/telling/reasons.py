"""Why a usual choice is not on offer. Only the choices that the rules left out are explained."""

from collections.abc import Iterator

from fusefuda.engine import Seat
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.parts import Effect
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices
from fusefuda.games.dungeon_desu.rules.altar import has_room_for_monster, summoning_area
from fusefuda.games.dungeon_desu.rules.deck import barred, unusable
from fusefuda.games.dungeon_desu.rules.remodelling import has_spent_swap
from fusefuda.games.dungeon_desu.state import State, units_of
from fusefuda.games.dungeon_desu.wire import Unit, UnitId

Reasons = Iterator[tuple[str, str]]


def reasons_off(book: Rulebook, state: State, survey: Survey, seat: Seat, choices: Choices) -> dict[str, str]:
    if state.phase == "master":
        reasons, cards = _for_master(book, state, survey), state.secrets.hand
        names = [name for name in state.units if name not in state.commanders]
    else:
        reasons, cards, names = _for_party(book, state), state.party.cards, units_of(state, seat)
    off = {name: why for name, why in reasons if name not in choices}
    for card in cards:
        if book.cards[card].type in ("item", "good") and f"use:{card}" not in choices:
            off[f"use:{card}"] = _no_aim(book, state, book.effect_of(card))
    for name in names:
        off.update(_for_unit(book, state, name, choices))
    return off


def _for_master(book: Rulebook, state: State, survey: Survey) -> Reasons:
    supply = state.supply
    yield "end_turn", "altar_first"
    if state.altar == "closed":
        yield "summon", "altar_closed"
    elif not has_room_for_monster(book, state):
        yield "summon", "monster_cap"
    else:
        yield "summon", "no_mana" if summoning_area(book, survey) else "no_portal"
    yield "buy", "no_mana"
    for card, count in state.secrets.bought.items():
        if count >= book.cards[card].copies:
            yield f"buy:{card}", "sold_out"
    yield "place_block", "no_square" if supply.blocks else "no_blocks"
    yield "lay_chip", "no_square" if supply.trap_chips else "no_trap_chips"
    if not supply.returned_chips:
        yield "reshuffle", "none_returned"
    else:
        yield "reshuffle", "reshuffle_wait" if state.turn < supply.reshuffle_turn else "no_square"
    if has_spent_swap(book, state):
        yield "swap_chips", "swapped"
    else:
        yield "swap_chips", "chip_near_hero" if supply.laid else "lay_first"


def _for_party(book: Rulebook, state: State) -> Reasons:
    useless = unusable(book, state)
    bars = {card: why for card in book.shop if (why := barred(state.deck, useless, card))}
    if state.party.purchases >= book.rules.purchases_per_turn:
        yield "buy", "purchases_spent"
        yield "draw_skill", "purchases_spent"
    else:
        yield "buy", "no_gold" if len(bars) < len(book.shop) else "sold_out"
        yield "draw_skill", "no_gold" if any(card in state.deck for card in book.skill_cards) else "no_copy"
    if book.rules.material_prices:
        spent = state.party.purchases >= book.rules.purchases_per_turn
        yield "buy_material", "purchases_spent" if spent else "no_gold"
    for card, why in bars.items():
        yield f"buy:{card}", why
    yield "craft", "no_recipe"


def _for_unit(book: Rulebook, state: State, name: UnitId, choices: Choices) -> Reasons:
    unit = state.units[name]
    if why := _stopped(state, unit):
        yield f"unit:{name}", why
        return
    held = "held" in unit.statuses
    if f"move:{name}" not in choices:
        yield f"move:{name}", "held" if held else "boxed_in" if unit.steps else "no_steps"
    for skill, effect in book.loadout(unit.kind, unit.cards).actives.items():
        if (choice := f"skill:{name}:{skill}") not in choices:
            if held or skill in unit.resting:
                yield choice, "held" if held else "resting"
            elif "drunk" in unit.statuses and not effect.while_drunk:
                yield choice, "drunk"
            else:
                yield choice, _no_aim(book, state, effect)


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
