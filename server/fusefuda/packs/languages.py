"""Authors write a text as `{ fr = "…" }` in any language. `Text` keeps most of those under `others`."""

from typing import Any

from msgspec import inspect as types

from fusefuda.engine import Text
from fusefuda_protocol.languages import tag_of


def with_languages_gathered(value: Any, kind: Any) -> Any:
    """A copy of a parsed table that fits `kind`. What is no language stays, to be named as a mistake."""
    if isinstance(kind, types.Metadata):
        return with_languages_gathered(value, kind.type)
    if isinstance(kind, types.UnionType):
        for option in kind.types:
            value = with_languages_gathered(value, option)
    elif isinstance(value, list) and isinstance(kind, types.CollectionType):
        return [with_languages_gathered(item, kind.item_type) for item in value]
    elif isinstance(value, list) and isinstance(kind, types.TupleType) and len(value) == len(kind.item_types):
        return list(map(with_languages_gathered, value, kind.item_types))
    elif isinstance(value, dict) and isinstance(kind, types.DictType):
        return {key: with_languages_gathered(item, kind.value_type) for key, item in value.items()}
    elif isinstance(value, dict) and isinstance(kind, types.StructType):
        if kind.cls is Text:
            return _gathered(value)
        if kind.tag_field is None or value.get(kind.tag_field, kind.tag) == kind.tag:
            fields = {field.encode_name: field.type for field in kind.fields}
            return {key: with_languages_gathered(item, fields.get(key)) for key, item in value.items()}
    return value


def _gathered(text: dict[str, Any]) -> dict[str, Any]:
    others = {
        key: item
        for key, item in text.items()
        if key not in Text.__struct_fields__ and tag_of(key) == key and isinstance(item, str)
    }
    if not others:
        return text
    return {key: item for key, item in text.items() if key not in others} | {"others": others}
