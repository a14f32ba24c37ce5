"""What is made from the games' wire types.

`python -m scripts.wire_reference` rewrites the tables at the end of each `docs/games/<game>-view.md`.
With `--schemas` it prints the JSON Schemas from which the web client's types are made, by game folder.
"""

import ast
import inspect
import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, Final

import msgspec

from fusefuda.engine import Wire
from fusefuda.library import GameType, game_type, installed_games

Schema = dict[str, Any]

DOCS: Final = Path(__file__).parent.parent / "docs" / "games"
MARK: Final = "<!-- The rest is written by `python -m scripts.wire_reference`, from the game's wire.py. -->"


def shipped_wires() -> Iterator[tuple[GameType, Wire]]:
    for rules in map(game_type, installed_games()):
        if rules.wire_types and rules.__module__.startswith("fusefuda.games."):
            yield rules, rules.wire_types


def schema_of(wire: Wire) -> Schema:
    """`$defs` has each type with its fields' docstrings, and the unions `Action` and `Event`."""
    roots = (wire.view, wire.action, wire.event, wire.about, wire.cards)
    (_, action, event, *_), definitions = msgspec.json.schema_components(roots)
    for kind in _classes(msgspec.inspect.multi_type_info(roots), set()):
        fields = definitions[kind.__name__]["properties"]
        if issubclass(kind, msgspec.Struct) and not kind.__struct_config__.omit_defaults:
            definitions[kind.__name__]["required"] = list(fields)
        for name, text in _field_docs(kind):
            fields[name]["description"] = text
    unions = {"Action": {"anyOf": action["anyOf"]}, "Event": {"anyOf": event["anyOf"]}}
    return {"$defs": _without_nulls(definitions | unions)}


def reference_of(wire: Wire) -> str:
    definitions = schema_of(wire)["$defs"]
    parts = [MARK]
    for union in ("Action", "Event"):
        kinds = [definitions.pop(_named(each)) for each in definitions.pop(union)["anyOf"]]
        parts += [
            f"## {union}s",
            "\n".join(["| kind | fields | meaning |\n|---|---|---|", *map(_kind_row, kinds)]),
        ]
    parts += ["## Types", "A field marked `?` may be absent."]
    for name, node in definitions.items():
        rows = [f"| `{field}` | {_named(each)} | {_text(each)} |" for field, each in _fields(node)]
        parts += [f"### {name}", _text(node), "\n".join(["| field | type | meaning |\n|---|---|---|", *rows])]
    return "\n\n".join(filter(None, parts)) + "\n"


def _kind_row(node: Schema) -> str:
    fields = [(field, each) for field, each in _fields(node) if field != "kind"]
    notes = [f"`{field}`: {_text(each)}" for field, each in fields if _text(each)]
    names = ", ".join(f"`{field}`" for field, _ in fields)
    return f"| `{node['properties']['kind']['enum'][0]}` | {names} | {' '.join([_text(node), *notes])} |"


def _fields(node: Schema) -> list[tuple[str, Schema]]:
    return [(name + "?" * (name not in node["required"]), each) for name, each in node["properties"].items()]


def _text(node: Schema) -> str:
    return " ".join(node.get("description", "").split())


def _named(node: Schema) -> str:
    match node:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"enum": values}:
            return ", ".join(f"`{value}`" for value in values)
        case {"anyOf": options}:
            return " or ".join(map(_named, options))
        case {"items": dict(item)}:
            return f"list of {_named(item)}"
        case {"additionalProperties": dict(value)}:
            return f"map of {_named(value)}"
    return str(node.get("type", "any"))


def _without_nulls(node: Any) -> Any:
    """A field that is None is left out on the wire, so no client ever meets a null."""
    if isinstance(node, list):
        return [_without_nulls(each) for each in node if each != {"type": "null"}]
    if not isinstance(node, dict):
        return node
    node = {key: _without_nulls(value) for key, value in node.items() if key != "default"}
    return node.pop("anyOf")[0] | node if len(node.get("anyOf", ())) == 1 else node


def _classes(info: Any, seen: set[type]) -> Iterator[type]:
    """Every Struct and TypedDict that msgspec's description of a type leads to."""
    if isinstance(info, msgspec.inspect.StructType | msgspec.inspect.TypedDictType):
        if info.cls in seen:
            return
        seen.add(info.cls)
        yield info.cls
    if isinstance(info, msgspec.inspect.Type | msgspec.inspect.Field):
        info = msgspec.structs.astuple(info)
    for part in info if isinstance(info, tuple) else ():
        yield from _classes(part, seen)


def _field_docs(kind: type) -> Iterator[tuple[str, str]]:
    """Python drops the docstring that follows a field, so it is read from the source."""
    for ancestor in reversed(kind.__mro__):
        if ancestor.__module__.startswith("fusefuda.games."):
            (definition,) = ast.parse(inspect.getsource(ancestor)).body
            for pair in pairwise(ast.iter_child_nodes(definition)):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        yield name, text


def main() -> None:
    if "--schemas" in sys.argv:
        print(
            json.dumps({rules.__module__.split(".")[2]: schema_of(wire) for rules, wire in shipped_wires()})
        )
        return
    for rules, wire in shipped_wires():
        page = DOCS / f"{rules.id}-view.md"
        page.write_text(page.read_text("utf-8").partition(MARK)[0] + reference_of(wire), "utf-8")


if __name__ == "__main__":
    main()
