"""Which ways into a match a game can serve. Clients are offered no others."""

import msgspec

from fusefuda.engine.game import AnyGame, Game
from fusefuda.engine.refusal import Refusal


def offered_sides(game: AnyGame) -> tuple[str, ...]:
    return game.sides if type(game).assign_sides is not Game.assign_sides else ()


def quick_match_trouble(game: AnyGame) -> str | None:
    """Why the game has no quick match, or None if it has one."""
    if game.quick_options is None:
        return "it has no `quick_options`"
    try:
        options = msgspec.convert(dict(game.quick_options), game.options_type)
        game.check_options(options)
    except (msgspec.ValidationError, ValueError, Refusal) as error:
        return f"its options do not allow {dict(game.quick_options)}: {error}"
    return None if options.players == 2 else f"a quick match seats two, not {options.players}"
