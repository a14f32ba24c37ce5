"""A game's options, as they come from players and go to them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import msgspec

from fusefuda.engine import AnyGame, Refusal, Seat
from fusefuda.library import Library

MAX_SEATS = 16


def default_game(library: Library, game_id: str) -> AnyGame:
    if game_id not in library.offered:
        raise Refusal("no_such_game", f"There is no game {game_id!r}. Games: {', '.join(library.offered)}.")
    return library.default(game_id)


def resolve(
    library: Library, game_id: str, given: Mapping[str, Any], sides: Mapping[Seat, str] | None = None
) -> tuple[dict[str, Any], str]:
    """Every option's value, and the hash of the pack that they name."""
    game = default_game(library, game_id)
    packs = library.offered[game_id]
    known = game.options_type.__struct_encode_fields__
    for name in given:
        if name not in known:
            nearest = "".join(f" Did you mean {each!r}?" for each in get_close_matches(name[:40], known, 1))
            raise Refusal("bad_options", f"There is no option {name[:40]!r}.{nearest}")
    for side in (sides or {}).values():
        if side not in game.sides:
            raise Refusal(
                "bad_options", f"There is no side {side!r}. Sides: {', '.join(game.sides) or 'none'}."
            )
    chosen = {"pack": next(iter(packs))} | {name: value for name, value in given.items() if value is not None}
    try:
        options = msgspec.convert(chosen, game.options_type)
        if options.pack not in packs:
            raise ValueError(f"There is no pack {options.pack[:40]!r}. Packs: {', '.join(packs)}.")
        if not 1 <= options.players <= MAX_SEATS:
            raise ValueError(f"A room has 1 to {MAX_SEATS} players.")
        game = library.by_hash(packs[options.pack]) or game
        options = game.assign_sides(options, sides) if sides else options
        game.check_options(options)
    except (msgspec.ValidationError, ValueError) as error:
        raise Refusal("bad_options", str(error)[:300]) from None
    values = {
        name: getattr(options, field) for name, field in zip(known, options.__struct_fields__, strict=True)
    }
    plain = msgspec.json.decode(msgspec.json.encode(values))
    return {name: value for name, value in plain.items() if value is not None}, packs[options.pack]


def chosen_in(library: Library, game_id: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that differ from the defaults. The others are free to follow a later choice."""
    defaults, _ = resolve(library, game_id, {})
    return {name: value for name, value in options.items() if defaults.get(name) != value}


def options_schema(library: Library, game_id: str) -> dict[str, Any]:
    """The JSON Schema of a game's options, self-contained, with the packs that are on offer."""
    schema = msgspec.json.schema(library.default(game_id).options_type)
    definitions = schema.pop("$defs", {})

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(each) for each in node]
        if not isinstance(node, dict):
            return node
        target = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {key: inlined(value) for key, value in (target | node).items() if key != "$ref"}

    whole: dict[str, Any] = inlined(schema)
    packs = list(library.offered[game_id])
    whole["properties"]["pack"] = {"type": "string", "enum": packs, "default": packs[0]}
    for name, value in resolve(library, game_id, {})[0].items():
        whole["properties"][name]["default"] = value
    return whole
