"""Making equipment and items from materials."""

from functools import lru_cache

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook, keep_latest
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.deck import barred, gain_card, unusable
from fusefuda.games.dungeon_desu.state import State, counted

RecipeBook = dict[str, wire.RecipeStatus]


@keep_latest
def recipe_book(book: Rulebook, state: State) -> RecipeBook:
    """What each recipe still lacks, and anything else that bars it."""
    return _recipe_book(book, tuple(state.party.materials.items()), tuple(state.deck), unusable(book, state))


@lru_cache(maxsize=2048)
def _recipe_book(
    book: Rulebook, materials: tuple[tuple[str, int], ...], deck: tuple[str, ...], useless: tuple[str, ...]
) -> RecipeBook:
    """Cached, so that successive views share one object and a diff passes over it."""
    recipes = _lacking(book, materials)
    bars = {name: why for name, card in book.products if (why := barred(deck, useless, card))}
    return (
        recipes | {name: replace(recipes[name], barred=why) for name, why in bars.items()}
        if bars
        else recipes
    )


@lru_cache(maxsize=1024)
def _lacking(book: Rulebook, materials: tuple[tuple[str, int], ...]) -> RecipeBook:
    held = dict(materials)
    return {
        name: wire.RecipeStatus(
            {each: short for each, count in recipe.needs.items() if (short := count - held.get(each, 0)) > 0}
        )
        for name, recipe in book.pack.recipes.items()
    }


def crafting_choices(book: Rulebook, state: State) -> Choices:
    if not state.party.materials:
        return {}
    ready = [name for name, entry in recipe_book(book, state).items() if not entry.lacks and not entry.barred]
    return {"craft": Choice({"kind": "craft"}, {"recipe": ready})} if ready else {}


def craft(play: Play, seat: Seat, action: wire.Craft) -> None:
    recipe, materials = play.book.pack.recipes[action.recipe], play.state.party.materials
    for material, count in recipe.needs.items():
        materials = counted(materials, material, -count)
    play.put_party(replace(play.state.party, materials=materials))
    gain_card(play, wire.CardGained(recipe.makes, "crafted", action.recipe))
