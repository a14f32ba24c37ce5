"""The pack as the boards need it, so that no client works out a rule from the pack's fields."""

from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.parts import UnitCard
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook


def cards_of(book: Rulebook) -> wire.Cards:
    pack = book.pack
    return wire.Cards(
        units={kind: _unit_face(unit) for kind, unit in pack.units.items()},
        cards={name: _card_face(book, name) for name in pack.cards},
        recipes={name: wire.RecipeFace(recipe.makes, recipe.needs) for name, recipe in pack.recipes.items()},
        effects={
            name: each.active.effect for name, each in (pack.skills | pack.cards).items() if each.active
        },
        dropped_by={
            material: [kind for kind in book.costs if material in pack.units[kind].materials]
            for material in pack.materials
        },
        shop=book.shop,
        black_market=tuple(book.market),
        monsters=tuple(book.costs),
        monster_cap=book.monster_cap,
        purchases_per_turn=book.rules.purchases_per_turn,
        skill_draw_price=book.rules.skill_draw_price,
        material_prices=book.rules.material_prices,
    )


def _unit_face(unit: UnitCard) -> wire.UnitFace:
    return wire.UnitFace(
        role=unit.role,
        side="heroes" if unit.role in ("hero", "job") else "master",
        hp=unit.hp,
        atk=unit.atk,
        moves=unit.moves,
        skills=unit.skills,
        cost=unit.cost,
        materials=unit.materials,
        dragon=unit.dragon,
        promotes=unit.promotes,
        needs=unit.needs,
    )


def _card_face(book: Rulebook, name: str) -> wire.CardFace:
    card = book.cards[name]
    return wire.CardFace(
        type=card.type,
        coin="mana" if name in book.market else "gold",
        price=card.price,
        star=card.star,
        usable=card.type in ("item", "good"),
        wearable=card.type in ("equipment", "skill"),
    )
