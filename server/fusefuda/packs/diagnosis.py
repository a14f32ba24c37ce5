"""Compares a pack with its types to find every mistake, since msgspec stops at the first."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, Final

from msgspec import inspect as types

from fusefuda.engine.packs import Mistake, Text
from fusefuda.packs.toml import path_of

MAX_MISTAKES: Final = 100

_LISTS = (types.ListType, types.VarTupleType, types.SetType, types.FrozenSetType)
_FORMS: Final[Sequence[tuple[Any, tuple[type, ...], str]]] = (
    (types.BoolType, (bool,), "true or false"),
    (types.IntType, (int,), "a whole number"),
    (types.FloatType, (int, float), "a number"),
    (types.StrType, (str,), "a text in quotes"),
    ((types.LiteralType, types.EnumType), (str, int), "a name in quotes"),
    ((*_LISTS, types.TupleType), (list,), "a list"),
    ((types.StructType, types.DictType), (dict,), "a table"),
)
_BOUNDS = (("ge", "at least"), ("gt", "above"), ("le", "at most"), ("lt", "below"))


class Diagnosis:
    """`mend` notes each mistake, and returns a value of the right type so that checking can go on."""

    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []
        self._guessed: set[tuple[str, ...]] = set()

    def may_have_caused(self, mistake: Mistake) -> bool:
        """Whether the mistake is in or around a part whose value was only guessed."""
        path = path_of(mistake.place)
        return any(path[: len(guess)] == guess[: len(path)] for guess in self._guessed)

    def mend(self, value: Any, kind: Any, place: str) -> Any:
        if len(self.mistakes) >= MAX_MISTAKES:
            return value
        options = _options(kind)
        fitting = [option for option in options if type(value) in _form(option)[0] or not _form(option)[0]]
        if not fitting:
            wanted = " or ".join(dict.fromkeys(_form(option)[1] for option in options))
            quoted = isinstance(value, str) and value.strip().lstrip("-").isdigit()
            hint = "; write it in half-width digits, without quotes" if quoted and "number" in wanted else ""
            return self._guess(options[0], place, f"it must be {wanted}, not {_described(value)}{hint}")
        kind = fitting[0]
        if isinstance(kind, types.StructType):
            return self._tagged(value, fitting, place) if kind.tag_field else self._struct(value, kind, place)
        if isinstance(kind, types.LiteralType | types.EnumType):
            return self._name(value, [name for option in fitting for name in _names(option)], place)
        if cause := _out_of_bounds(value, kind):
            self._guess(kind, place, cause)
            if not isinstance(value, list | dict):
                return _filler(kind)
        if isinstance(kind, types.DictType):
            return {
                self.mend(key, kind.key_type, joined(place, key)): self.mend(
                    item, kind.value_type, joined(place, key)
                )
                for key, item in value.items()
            }
        if isinstance(value, list) and isinstance(kind, (*_LISTS, types.TupleType)):
            kinds = kind.item_types if isinstance(kind, types.TupleType) else [kind.item_type] * len(value)
            return [
                self.mend(*pair, joined(place, n)) for n, pair in enumerate(zip(value, kinds, strict=False))
            ]
        return value

    def _struct(self, value: dict[str, Any], kind: types.StructType, place: str) -> dict[str, Any]:
        fields = {field.encode_name: field for field in kind.fields}
        mended = {}
        for key, item in value.items():
            name: str | None = key
            if key not in fields and key != kind.tag_field and len(self.mistakes) < MAX_MISTAKES:
                unused = [each for each in fields if each not in value and each not in mended]
                name = nearest(key, unused)
                advice = nearest_or_all(key, unused if name else list(fields))
                if kind.forbid_unknown_fields:
                    self.mistakes.append(
                        Mistake(joined(place, key), f"there is no key {key!r:.60} here; {advice}")
                    )
            if name in fields:
                mended[name] = self.mend(item, fields[name].type, joined(place, key))
        for name, field in fields.items():
            if field.required and name not in mended:
                wanted = _form(_options(field.type)[0])[1]
                mended[name] = self._guess(field.type, joined(place, name), f"it is missing; give {wanted}")
        if kind.cls is Text and not mended:
            if not value:
                self.mistakes.append(Mistake(place, 'it needs one language at least, as in { en = "…" }'))
            return {"en": "x"}
        return mended

    def _tagged(self, value: dict[str, Any], kinds: Sequence[Any], place: str) -> Any:
        field = kinds[0].tag_field
        tags = {kind.tag: kind for kind in kinds}
        if field not in value and len(tags) > 1:
            misspelt = nearest(field, list(value))
            if misspelt is None:
                return self._guess(
                    kinds[0], joined(place, field), f"it is missing; {nearest_or_all('', list(tags))}"
                )
            cause = f"there is no key {misspelt!r:.60} here; did you mean {field!r}?"
            self.mistakes.append(Mistake(joined(place, misspelt), cause))
            value = {field if key == misspelt else key: item for key, item in value.items()}
        given = value.get(field, kinds[0].tag)
        tag = self._name(given, list(tags), joined(place, field))
        if tag != given and nearest(str(given), list(tags)) is None:
            return _filler(tags[tag])
        return {field: tag, **self._struct(value, tags[tag], place)}

    def _name(self, value: Any, names: Sequence[Any], place: str) -> Any:
        if value in names:
            return value
        self._guess(None, place, f"{value!r:.60} is unknown here; {nearest_or_all(str(value), names)}")
        return nearest(str(value), names) or names[0]

    def _guess(self, kind: Any, place: str, cause: str) -> Any:
        self.mistakes.append(Mistake(place, cause))
        path = path_of(place)
        # A guessed table or list near the top would make false mistakes all over the pack.
        sweeping = len(path) <= 2 and kind is not None and isinstance(_filler(kind), dict | list)
        self._guessed.add(() if sweeping and path != ("name",) else path[:-1] or path)
        return None if kind is None else _filler(kind)


def joined(place: str, key: str | int) -> str:
    return f"{place}[{key}]" if isinstance(key, int) else f"{place}.{key:.60}".removeprefix(".")


def nearest(word: str, words: Sequence[Any]) -> str | None:
    folded = {_folded(each): each for each in words if isinstance(each, str)}
    typed = _folded(word[:60])
    # Two swapped letters leave a short word too little likeness for the usual measure.
    close = get_close_matches(typed, folded, 1) or [each for each in folded if sorted(each) == sorted(typed)]
    return folded[close[0]] if close else None


def nearest_or_all(word: str, words: Sequence[Any]) -> str:
    close = nearest(word, words)
    return f"did you mean {close!r}?" if close else f"use one of: {', '.join(map(str, words))}"


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold().replace("-", "_")


def _options(kind: Any) -> list[Any]:
    """The types that a value may have. TOML has no nil, so that one is left out."""
    if isinstance(kind, types.Metadata):
        return _options(kind.type)
    if isinstance(kind, types.UnionType):
        return [
            option for each in kind.types if not isinstance(each, types.NoneType) for option in _options(each)
        ]
    return [kind]


def _form(kind: Any) -> tuple[tuple[type, ...], str]:
    return next(
        ((held, words) for family, held, words in _FORMS if isinstance(kind, family)), ((), "a value")
    )


def _names(kind: Any) -> list[Any]:
    return [member.value for member in kind.cls] if isinstance(kind, types.EnumType) else list(kind.values)


def _described(value: Any) -> str:
    named = {dict: "a table", list: "a list", bool: str(value).lower(), str: f"{value!r:.60}"}
    return named.get(type(value), f"{value!s:.60}")


def _out_of_bounds(value: Any, kind: Any) -> str | None:
    for bound, words in _BOUNDS:
        limit = getattr(kind, bound, None)
        if limit is not None and not getattr(float(value), f"__{bound}__")(limit):
            return f"it must be {words} {limit}, not {value}"
    if isinstance(kind, types.TupleType) and len(value) != len(kind.item_types):
        return f"its length must be {len(kind.item_types)}, not {len(value)}"
    if (len_limit := getattr(kind, "min_length", None)) and len(value) < len_limit:
        return f"its length must be at least {len_limit}, not {len(value)}"
    if (len_limit := getattr(kind, "max_length", None)) is not None and len(value) > len_limit:
        return f"its length must be at most {len_limit}, not {len(value)}"
    if (pattern := getattr(kind, "pattern", None)) and not re.search(pattern, value):
        folded = unicodedata.normalize("NFKC", value).strip().lower()
        hint = f"; did you mean {folded!r:.60}?" if re.search(pattern, folded) else ""
        return f"{value!r:.60} does not fit the pattern {pattern}{hint}"
    return None


def _filler(kind: Any) -> Any:
    """Some value of the type, as far as one is easily made."""
    kind = _options(kind)[0]
    if isinstance(kind, types.StructType):
        if kind.cls is Text:
            return {"en": "x"}
        tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
        return tag | {field.encode_name: _filler(field.type) for field in kind.fields if field.required}
    if isinstance(kind, types.LiteralType | types.EnumType):
        return _names(kind)[0]
    if isinstance(kind, types.IntType | types.FloatType):
        return kind.ge if kind.ge is not None else (kind.gt or 0) + 1
    if isinstance(kind, types.TupleType):
        return [_filler(item) for item in kind.item_types]
    if isinstance(kind, _LISTS):
        return [_filler(kind.item_type) for _ in range(kind.min_length or 0)]
    if isinstance(kind, types.DictType):
        return {}
    return False if isinstance(kind, types.BoolType) else "x"
