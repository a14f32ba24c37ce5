"""A game's options, as they come from players and go to them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import msgspec

from fusefuda.engine import AnyGame, BadOptions, Refusal, Seat
from fusefuda.library import Library
from fusefuda.rooms.rules.option_limits import check_values, not_one_of, out_of_range

MAX_SEATS = 16


def default_game(library: Library, game_id: str) -> AnyGame:
    if game_id not in library.offered:
        raise Refusal(
            "no_such_game",
            f"There is no game {game_id!r}. Games: {', '.join(library.offered)}.",
            {"game": game_id, "games": list(library.offered)},
        )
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
            raise BadOptions(
                f"There is no option {name[:40]!r}.{nearest}",
                {"variant": "unknown", "option": name[:40], "options": list(known)},
            )
    for side in (sides or {}).values():
        if side not in game.sides:
            raise BadOptions(
                f"There is no side {side!r}. Sides: {', '.join(game.sides) or 'none'}.",
                {"variant": "side", "side": side},
            )
    chosen = {"pack": next(iter(packs))} | {name: value for name, value in given.items() if value is not None}
    check_values(game.options_type, chosen)
    try:
        options = msgspec.convert(chosen, game.options_type)
        if options.pack not in packs:
            raise not_one_of("pack", list(packs))
        if not 1 <= options.players <= MAX_SEATS:
            raise out_of_range("players", 1, MAX_SEATS)
        game = library.by_hash(packs[options.pack]) or game
        options = game.assign_sides(options, sides) if sides else options
        game.check_options(options)
    except (msgspec.ValidationError, ValueError) as error:
        # msgspec wraps what `__post_init__` raises.
        cause = error.__cause__ if isinstance(error, msgspec.ValidationError) else error
        raise (cause if isinstance(cause, Refusal) else Refusal("bad_options", str(error)[:300])) from None
    values = {
        name: getattr(options, field) for name, field in zip(known, options.__struct_fields__, strict=True)
    }
    plain = msgspec.json.decode(msgspec.json.encode(values))
    return {name: value for name, value in plain.items() if value is not None}, packs[options.pack]


def at_pace(game: AnyGame, chosen: Mapping[str, Any], was: int | None, pace: int | None) -> dict[str, Any]:
    """The chosen options, after a room has gone from one pace to another."""
    if pace and not was:
        return {**chosen, **game.slow_room_options}
    slow_only = game.slow_room_options if was and not pace else ()
    return {name: value for name, value in chosen.items() if name not in slow_only}


def refuse_clock_with_pace(clock: object, pace: int | None) -> None:
    if clock and pace:
        raise BadOptions("A room with a pace has deadlines in place of a clock.", {"variant": "slow_clock"})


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
