"""Making equipment and items from materials."""

from functools import lru_cache

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.deck import Stock, gain_card, stock_of
from fusefuda.games.dungeon_desu.state import State, counted

RecipeBook = dict[str, wire.RecipeStatus]
Materials = tuple[tuple[str, int], ...]


def recipe_book(book: Rulebook, state: State) -> RecipeBook:
    """What each recipe still lacks, and anything else that bars it."""
    return _recipe_book(book, stock_of(book, state), tuple(state.party.materials.items()))


@lru_cache(maxsize=2048)
def _recipe_book(book: Rulebook, stock: Stock, materials: Materials) -> RecipeBook:
    """Cached, so that successive views share one object and a diff passes over it."""
    recipes = _lacking(book, materials)
    bars = {name: why for name, card in book.products if (why := stock.barred.get(card))}
    return (
        recipes | {name: replace(recipes[name], barred=why) for name, why in bars.items()}
        if bars
        else recipes
    )


@lru_cache(maxsize=1024)
def _lacking(book: Rulebook, materials: Materials) -> RecipeBook:
    """Each recipe that takes none of these materials keeps the one entry that all recipe books share."""
    if not materials:
        return {name: wire.RecipeStatus(dict(recipe.needs)) for name, recipe in book.pack.recipes.items()}
    held, recipes = dict(materials), _lacking(book, ()).copy()
    for name, recipe in book.pack.recipes.items():
        if not held.keys().isdisjoint(recipe.needs):
            lacks = {each: count - held.get(each, 0) for each, count in recipe.needs.items()}
            recipes[name] = wire.RecipeStatus({each: count for each, count in lacks.items() if count > 0})
    return recipes


def crafting_choices(book: Rulebook, state: State) -> Choices:
    if not state.party.materials:
        return {}
    return _crafting_choices(book, stock_of(book, state), tuple(state.party.materials.items()))


@lru_cache(maxsize=2048)
def _crafting_choices(book: Rulebook, stock: Stock, materials: Materials) -> Choices:
    recipes = _recipe_book(book, stock, materials)
    ready = tuple(name for name, entry in recipes.items() if not entry.lacks and not entry.barred)
    return {"craft": Choice({"kind": "craft"}, {"recipe": ready})} if ready else {}


def craft(play: Play, seat: Seat, action: wire.Craft) -> None:
    recipe, materials = play.book.pack.recipes[action.recipe], play.state.party.materials
    for material, count in recipe.needs.items():
        materials = counted(materials, material, -count)
    play.put_party(replace(play.state.party, materials=materials))
    gain_card(play, wire.CardGained(recipe.makes, "crafted", action.recipe))
