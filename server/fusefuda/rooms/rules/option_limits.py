"""Refuses a value that an option cannot have, by saying which values it can."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from fusefuda.engine import BadOptions, Options


def check_values(options_type: type[Options], given: Mapping[str, Any]) -> None:
    for field in msgspec.structs.fields(options_type):
        if field.encode_name in given:
            try:
                msgspec.convert(given[field.encode_name], field.type)
            except msgspec.ValidationError:
                raise _limits_of(field.encode_name, inspect.type_info(field.type)) from None


def out_of_range(option: str, least: int | None, most: int | None) -> BadOptions:
    if least is None:
        variant, bounds = ("number", "") if most is None else ("at_most", f", {most} or less")
    elif most is None:
        variant, bounds = "at_least", f", {least} or more"
    else:
        variant, bounds = "range", f" from {least} to {most}"
    facts = {"variant": variant, "option": option, "least": least, "most": most}
    return BadOptions(f"The option {option} must be a whole number{bounds}.", facts)


def not_one_of(option: str, values: list[Any]) -> BadOptions:
    message = f"The option {option} must be one of these: {', '.join(map(str, values))}."
    return BadOptions(message, {"variant": "one_of", "option": option, "values": values})


def _limits_of(option: str, kind: inspect.Type) -> BadOptions:
    match kind:
        case inspect.Metadata():
            return _limits_of(option, kind.type)
        case inspect.UnionType(types=(only, inspect.NoneType()) | (inspect.NoneType(), only)):
            return _limits_of(option, only)
        case inspect.IntType(multiple_of=None):
            least = kind.ge if kind.gt is None else kind.gt + 1
            return out_of_range(option, least, kind.le if kind.lt is None else kind.lt - 1)
        case inspect.LiteralType():
            return not_one_of(option, list(kind.values))
        case inspect.EnumType():
            return not_one_of(option, [member.value for member in kind.cls])
        case inspect.BoolType():
            return BadOptions(
                f"The option {option} must be true or false.", {"variant": "switch", "option": option}
            )
    return BadOptions(f"The option {option} cannot have that value.", {"variant": "value", "option": option})
