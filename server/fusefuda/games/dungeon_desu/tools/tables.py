"""Write the card tables of the Dungeon Desu! manual from the classic pack. Run it after changing the pack."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.content.parts import UnitCard
from fusefuda.games.dungeon_desu.pack import DungeonPack
from fusefuda.library import builtin_game, texts_of

MANUAL = Path(__file__).parents[5] / "docs/games/dungeon-desu.md"
MARKER = "<!-- From here on, written by python -m fusefuda.games.dungeon_desu.tools.tables -->\n"


class Tables:
    def __init__(self) -> None:
        game = builtin_game(DungeonDesu)
        self.pack: DungeonPack = game.pack
        self.texts = texts_of(game)

    def markdown(self) -> str:
        return "".join(
            [
                self.numbers(),
                self.units("The party and the master", "hero", "master"),
                self.units("Jobs", "job"),
                self.monsters(),
                self.party_cards("Equipment", "equipment"),
                self.party_cards("Items", "item"),
                self.party_cards("Skill cards", "skill"),
                self.market("Traps", "trap"),
                self.market("Other goods of the black market", "good"),
                self.core_events(),
            ]
        )

    def numbers(self) -> str:
        rules, full, short = self.pack.rules, self.pack.sizes["6"], self.pack.sizes["4"]
        rows = [
            ("sheet size", f"{rules.sheet_size} × {rules.sheet_size}"),
            ("turn limit", f"{full.turn_limit} ({short.turn_limit})"),
            ("chests", f"{full.chests} ({short.chests})"),
            ("trap chips", f"{full.trap_chips} ({short.trap_chips})"),
            ("longest walk from the entrance to a chip", f"{full.chip_distance} ({short.chip_distance})"),
            ("monsters on the board, at most", rules.monster_cap),
            ("mana that moving earns in a turn, at most", rules.mana_income_cap),
            ("gold that moving earns in a turn, at most", rules.gold_income_cap),
            ("the party's gold at the start", rules.starting_gold),
            ("the party's purchases in a turn", rules.purchases_per_turn),
            ("price of a blind draw", rules.skill_draw_price),
            ("HP that a breather heals", rules.breather_hp),
            (
                "prices of materials",
                ", ".join(
                    f"{self.texts[f'material.{name}'].en} {price}"
                    for name, price in rules.material_prices.items()
                ),
            ),
            ("turns without a reshuffle after one", rules.reshuffle_wait),
            ("poison", f"{rules.poison_damage} HP a turn for {rules.poison_turns} turns"),
            ("ATK while enraged", f"+{rules.rage_atk}"),
        ]
        return _table("Numbers", ("number", "six sheets (four sheets)"), rows)

    def units(self, title: str, *roles: str) -> str:
        rows = [(self.name("unit", kind), *self.stats(unit)) for kind, unit in self.of_role(*roles)]
        return _table(title, ("unit", "HP", "ATK", "moves", "skills"), rows)

    def monsters(self) -> str:
        rows = [
            (
                self.name("unit", kind) + (", a dragon" if unit.dragon else ""),
                unit.cost,
                *self.stats(unit),
                ", ".join(self.texts[f"material.{material}"].en for material in unit.materials),
            )
            for kind, unit in self.of_role("monster")
        ]
        return _table("Monsters", ("monster", "cost", "HP", "ATK", "moves", "skills", "leaves"), rows)

    def party_cards(self, title: str, card_type: str) -> str:
        rows = [
            (
                self.name("card", name),
                "☆" if card.star else card.price,
                card.copies,
                self.text(name),
                self.made_of(name),
            )
            for name, card in self.pack.cards.items()
            if card.type == card_type
        ]
        heads = ("card", "gold", "copies", "effect", "made of")[: 5 if any(row[4] for row in rows) else 4]
        return _table(title, heads, [row[: len(heads)] for row in rows])

    def market(self, title: str, card_type: str) -> str:
        cards = self.pack.cards.items()
        rows = [
            (self.name("card", name), card.price, self.text(name))
            for name, card in cards
            if card.type == card_type
        ]
        return _table(title, ("card", "mana", "effect"), rows)

    def core_events(self) -> str:
        rows = [
            (number, self.name("core_event", name), self.texts[f"core_event_text.{name}"].en)
            for number, name in enumerate(self.pack.core_events, 1)
        ]
        return _table("Core events", ("core", "event", "effect"), rows)

    def of_role(self, *roles: str) -> list[tuple[str, UnitCard]]:
        return [(kind, unit) for kind, unit in self.pack.units.items() if unit.role in roles]

    def stats(self, unit: UnitCard) -> tuple[object, ...]:
        skills = (
            f"**{self.texts[f'skill.{skill}'].en}:** {self.texts[f'skill_text.{skill}'].en}"
            for skill in unit.skills
        )
        return unit.hp, unit.atk, self.texts[f"moves.{unit.moves}"].en, " ".join(skills)

    def name(self, group: str, name: str) -> str:
        text = self.texts[f"{group}.{name}"]
        return f"{text.en} ({text.ja})"

    def text(self, card: str) -> str:
        granted = (
            f" **{self.texts[f'skill.{skill}'].en}:** {self.texts[f'skill_text.{skill}'].en}"
            for skill in self.pack.cards[card].grants.values()
        )
        return self.texts[f"card_text.{card}"].en + "".join(granted)

    def made_of(self, card: str) -> str:
        return ", or ".join(
            " + ".join(
                self.texts[f"material.{material}"].en + (f" × {count}" if count > 1 else "")
                for material, count in recipe.needs.items()
            )
            for recipe in self.pack.recipes.values()
            if recipe.makes == card
        )


def _table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heads, *rows)]
    return "\n".join(["", f"### {title}", "", lines[0], "|---" * len(heads) + "|", *lines[1:], ""])


def current_manual() -> str:
    prose, _ = MANUAL.read_text("utf-8").split(MARKER)
    return prose + MARKER + Tables().markdown()


if __name__ == "__main__":
    MANUAL.write_text(current_manual(), "utf-8")
