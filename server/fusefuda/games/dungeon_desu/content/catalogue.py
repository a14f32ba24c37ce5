"""The catalogue entries of a pack, with each card's numbers filled in from the card itself."""

import re
from collections.abc import Mapping
from typing import Final

from msgspec.structs import asdict

from fusefuda.engine import Text
from fusefuda.games.dungeon_desu.content.parts import Card, PackTables, Recipe, Rules, Skill, UnitCard

PLACEHOLDER: Final = re.compile(r"\{([^{}]*)\}")


def numbers_of(skill: Skill, rules: Rules) -> dict[str, int]:
    """What a text's placeholders may name."""
    fields = [asdict(part) for part in (rules, skill.passive, skill.active) if part]
    return {name: abs(value) for part in fields for name, value in part.items() if type(value) is int}


def texts_in(pack: PackTables) -> dict[str, Text]:
    texts = {f"material.{name}": text for name, text in pack.materials.items()}
    texts[f"option.pack.{pack.id}"] = pack.name
    for group, skills in (("skill", pack.skills), ("core_event", pack.core_events)):
        for name, skill in skills.items():
            texts[f"{group}.{name}"] = skill.name
            texts[f"{group}_text.{name}"] = _described(skill, pack.rules)
    for name, card in pack.cards.items():
        text = _described(card, pack.rules)
        texts |= {
            f"card.{name}": card.name,
            f"card_text.{name}": text,
            f"card_line.{name}": _line(card, text),
        }
        if card.type in ("equipment", "skill"):
            texts |= {f"skill.{name}": card.name, f"skill_text.{name}": text}
    for kind, unit in pack.units.items():
        texts |= {f"unit.{kind}": unit.name, f"unit_line.{kind}": _unit_line(unit, pack.skills)}
    return texts | {f"recipe.{name}": _recipe_line(recipe, pack) for name, recipe in pack.recipes.items()}


def _described(skill: Skill, rules: Rules) -> Text:
    numbers = numbers_of(skill, rules)
    texts = {
        language: PLACEHOLDER.sub(lambda found: str(numbers[found[1]]), text)
        for language, text in skill.text.by_language().items()
    }
    en, ja = texts.pop("en"), texts.pop("ja")
    if skill.active and (rest := skill.active.rest):
        en += f" Then rests {rest} turn{'s' if rest > 1 else ''}."
        ja += f"使用後は{rest}ターン休み。"
        # In another language the rest would go unsaid, so that is left to a translation.
        return Text(en, ja)
    return Text(en, ja, texts)


def _line(card: Card, text: Text) -> Text:
    if card.star:
        return Text(en=f"☆ {card.name.en}: {text.en}", ja=f"☆{card.name.ja}：{text.ja}")
    en, ja = ("mana", "マナ") if card.type in ("trap", "good") else ("gold", "金貨")
    return Text(
        en=f"{card.name.en} ({card.price} {en}): {text.en}",
        ja=f"{card.name.ja}（{ja}{card.price}）：{text.ja}",
    )


def _unit_line(unit: UnitCard, skills: Mapping[str, Skill]) -> Text:
    facts = [Text(en=f"{unit.cost} mana", ja=f"マナ{unit.cost}")] if unit.role == "monster" else []
    facts += [Text(en=f"HP {unit.hp}", ja=f"HP{unit.hp}"), Text(en=f"ATK {unit.atk}", ja=f"ATK{unit.atk}")]
    return _with_list(unit.name, facts + [skills[skill].name for skill in unit.skills])


def _recipe_line(recipe: Recipe, pack: PackTables) -> Text:
    needs = []
    for material, count in recipe.needs.items():
        name = pack.materials[material]
        needs.append(name if count == 1 else Text(en=f"{name.en} ×{count}", ja=f"{name.ja}×{count}"))
    return _with_list(pack.cards[recipe.makes].name, needs)


def _with_list(name: Text, items: list[Text]) -> Text:
    return Text(
        en=f"{name.en} ({', '.join(item.en for item in items)})",
        ja=f"{name.ja}（{'、'.join(item.ja for item in items)}）",
    )
