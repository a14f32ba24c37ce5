"""Games, levels, clocks, paces and options as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, get_args

from fusefuda_cli.words import Words, folded, whole_number
from fusefuda_protocol.bodies import GameFacts
from fusefuda_protocol.limits import MAX_NAME
from fusefuda_protocol.messages import BotLevel, ClockSetting
from fusefuda_protocol.plain_text import plain_text

Named = TypeVar("Named", bound=str)

LEVELS: tuple[BotLevel, ...] = get_args(BotLevel)
PACES = range(1, 8)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def one_of(typed: str, known: Sequence[Named], flag: str, words: Words) -> Named:
    """The name that was meant: typed whole, or the only one that starts so."""
    start = folded(typed).replace("_", "-")
    fits = [name for name in known if name.casefold().replace("_", "-").startswith(start)]
    fits = [name for name in fits if len(name) == len(start)] or fits
    if not start or len(fits) != 1:
        raise words.mistake("one_of", flag=flag, typed=typed, known=list(known) or words("nothing"))
    return fits[0]


def read_game(typed: str, games: Sequence[GameFacts], words: Words) -> GameFacts:
    by_id = {game.id: game for game in games}
    return by_id[one_of(typed, list(by_id), "--game", words)]


def read_level(typed: str, words: Words) -> BotLevel:
    return one_of(typed, LEVELS, "--level", words)


def read_name(typed: str, words: Words) -> str:
    name = plain_text(typed.encode(errors="replace").decode())
    if not 0 < len(name) <= MAX_NAME:
        raise words.mistake("name", limit=MAX_NAME)
    return name


def read_profile_key(typed: str, words: Words) -> str:
    key = plain_text(unicodedata.normalize("NFKC", typed))
    if not re.fullmatch("[!-~]{22,64}", key):
        raise words.mistake("profile_key")
    return key


def read_clock(typed: str, words: Words) -> ClockSetting | None:
    """`10+5` is ten minutes, and five seconds a turn. `0` is no clock."""
    if folded(typed) in ("0", "none", "off"):
        return None
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?) *(?:\+ *([0-9]{1,3}))?", folded(typed))
    bank, increment = (round(float(found[1]) * 60), int(found[2] or 0)) if found else (0, 0)
    if not (1 <= bank <= 3 * 3600 and increment <= 600):
        raise words.mistake("clock", typed=typed)
    return ClockSetting(bank, increment)


def read_pace(typed: str, words: Words) -> int | None:
    """`3` and `3d` are three days a turn. `0` and `live` are a live room."""
    if folded(typed) in ("0", "live"):
        return None
    days = whole_number(re.sub(r" *(d|days?|日)$", "", folded(typed)))
    if days not in PACES:
        raise words.mistake("pace", typed=typed[:80], most=PACES[-1])
    return days


def listed_values(schema: Mapping[str, Any]) -> list[Any]:
    """Every value that a field's JSON Schema allows, or nothing if they are many."""
    if "enum" in schema or "const" in schema:
        return list(schema["enum"]) if "enum" in schema else [schema["const"]]
    if schema.get("type") == "boolean":
        return [True, False]
    if schema.get("type") == "integer" and schema.get("maximum", 99) - schema.get("minimum", 0) < 9:
        return list(range(schema.get("minimum", 0), schema["maximum"] + 1))
    branches = schema.get("anyOf") or schema.get("oneOf") or []
    listed = [listed_values(branch) for branch in branches if branch.get("type") != "null"]
    return [value for values in listed for value in values] if all(listed) else []


def read_option_value(typed: str, field: str, schema: Mapping[str, Any], words: Words) -> Any:
    """The server judges the value; this only gives it the right type."""
    values = listed_values(schema)
    if values and all(isinstance(value, str) for value in values):
        return one_of(typed, values, field, words)
    if schema.get("type") == "string":
        return typed.strip()
    number = whole_number(typed)
    return _TRUTHS.get(folded(typed), typed.strip()) if number is None else number


def read_options(pairs: Iterable[str], game: GameFacts, words: Words) -> dict[str, Any]:
    fields, options = game.options.get("properties", {}), {}
    for pair in pairs:
        name, equals, typed = pair.replace("＝", "=").partition("=")
        if not equals:
            raise words.mistake("option", typed=pair)
        field = one_of(name, list(fields), "--option", words)
        options[field] = read_option_value(typed, field, fields[field], words)
    return options
