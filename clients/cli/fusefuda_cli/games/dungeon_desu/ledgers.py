"""What the two sides own, may buy and may make, in words."""

from collections.abc import Mapping

from msgspec.structs import asdict

from fusefuda_cli.games.dungeon_desu.typed import DungeonScene


def heading(scene: DungeonScene) -> str:
    game, words = scene.game, scene.words
    phase = words.name("phase", game["phase"])
    if not game["turn"]:
        return phase
    total, destroyed = game["cores"].total, game["cores"].destroyed
    cores = {"variant": "left", "left": total - destroyed, "destroyed": destroyed, "total": total}
    return words("dungeon.heading", turn=game["turn"], limit=game["turn_limit"], phase=phase, **cores)


def piece_name(scene: DungeonScene, piece: str) -> str:
    return scene.words.name("chip" if scene.words.has(f"chip.{piece}") else "piece", piece)


def landmarks(scene: DungeonScene) -> list[str]:
    """The map as lists of squares, for those who hear it read."""
    dungeon = scene.game["dungeon"]
    places = {"entrance": [dungeon.entrance], "portal": [*dungeon.portals], "block": [*dungeon.blocks]}
    for square, chip in scene.game["chips"].items():
        places.setdefault(chip, []).append(square)
    return [f"{piece_name(scene, piece)}: {' '.join(at)}" for piece, at in places.items() if at]


def purses(scene: DungeonScene) -> list[str]:
    game, words = scene.game, scene.words
    if "party" not in game:
        return []
    hand = {"cards": game["supply"].hand_count}
    if secrets := game.get("secrets"):
        hand = {"cards": sum(secrets.hand.values()), "mana": secrets.mana}
    return [
        words("dungeon.gold", gold=game["party"].gold, cards=sum(game["party"].cards.values())),
        words("dungeon.mana" if secrets else "dungeon.hand", **hand),
    ]


def draft(scene: DungeonScene) -> list[str]:
    if (state := scene.game.get("draft")) is None:
        return []
    words = scene.words
    stock = _counted(scene, "piece", state.stock)
    problems = [
        f"! {words.name('problem', key)} {' '.join(at[:8])}".rstrip() for key, at in state.problems.items()
    ]
    return [*problems, words("dungeon.stock", stock=stock)]


def inventory(scene: DungeonScene) -> list[str]:
    game, words = scene.game, scene.words
    heroes, master = purses(scene)
    party = [
        heroes,
        *_cards(scene, game["party"].cards),
        words("dungeon.materials", materials=_counted(scene, "material", game["party"].materials)),
    ]
    lair = [master, *_cards(scene, game["secrets"].hand if "secrets" in game else {})]
    lair.append(words("dungeon.supply", **asdict(game["supply"])))
    return [*lair, "", *party] if "secrets" in game else [*party, "", *lair]


def recipes(scene: DungeonScene) -> list[str]:
    words, lines = scene.words, []
    for id, state in sorted(scene.game["recipes"].items(), key=lambda each: sum(each[1].lacks.values())):
        if state.barred:
            status = words(f"dungeon.barred.{state.barred}")
        elif state.lacks:
            status = words("dungeon.lacks", materials=_counted(scene, "material", state.lacks))
        else:
            status = words("dungeon.can_make")
        makes = scene.cards.recipes[id].makes
        lines += [words.name("recipe", id), f"  {words.name('card_text', makes)}", f"  {status}"]
        if not state.barred:
            lines += [f"    {_sources(scene, material)}" for material in state.lacks]
    return lines


def material_line(scene: DungeonScene, material: str) -> str:
    """A material of the shop, with its price and what it is for."""
    words, cards = scene.words, scene.cards
    made = dict.fromkeys(recipe.makes for recipe in cards.recipes.values() if material in recipe.needs)
    names = [words.name("card", card) for card in made]
    use = words("dungeon.material_use", cards=names) if names else words("dungeon.material_unused")
    return words("dungeon.material_price", material=material, price=cards.material_prices[material], use=use)


def market(scene: DungeonScene) -> list[str]:
    words, cards = scene.words, scene.cards
    lair = [words.name("card_line", id) for id in cards.black_market]
    shop = [
        f"{words.name('card_line', id)} {words('dungeon.copies', count=scene.game['deck'].get(id, 0))}"
        for id in cards.shop
    ]
    shop += [material_line(scene, id) for id in cards.material_prices]
    monsters = [words.name("unit_line", id) for id in cards.monsters]
    sections = [("dungeon.shop", shop), ("dungeon.black_market", lair), ("dungeon.monsters", monsters)]
    if "secrets" in scene.game:
        sections.append(sections.pop(0))
    return [line for title, wares in sections for line in (words(title), *(f"  {ware}" for ware in wares))]


def _sources(scene: DungeonScene, material: str) -> str:
    words, sources = scene.words, []
    if price := scene.cards.material_prices.get(material):
        sources.append(words("dungeon.source.shop", price=price))
    if monsters := [words.name("unit", kind) for kind in scene.cards.dropped_by.get(material, ())]:
        sources.append(words("dungeon.source.loot", monsters=monsters))
    return words("dungeon.source", material=material, sources=sources or words("nothing"))


def _cards(scene: DungeonScene, counts: Mapping[str, int]) -> list[str]:
    words = scene.words
    return [f"  {words.name('card', id)} x{n}: {words.name('card_text', id)}" for id, n in counts.items()]


def _counted(scene: DungeonScene, group: str, counts: Mapping[str, int]) -> list[str]:
    named = [f"{scene.words.name(group, id)} x{count}" for id, count in counts.items() if count]
    return named or [scene.words("nothing")]
