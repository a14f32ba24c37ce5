"""Lays a pack that says `extends` over its base, so that its file holds only what differs."""

from collections.abc import Iterator
from typing import Any, Final

from fusefuda.engine.packs import Mistake
from fusefuda.packs.diagnosis import nearest_or_all
from fusefuda.packs.reader import PackError
from fusefuda_protocol.languages import tag_of

_OWN_KEYS: Final = ("id", "name")
"""Never inherited, or two packs in one menu could not be told apart."""


def extended(base: dict[str, Any], table: dict[str, Any]) -> dict[str, Any]:
    """The whole pack. What `without` names is taken from `base` first, which is changed in place."""
    if mistakes := list(_remove(base, table.get("without", []))):
        raise PackError(mistakes)
    inherited = {key: value for key, value in base.items() if key not in _OWN_KEYS}
    return _laid_over(inherited, {k: v for k, v in table.items() if k not in ("extends", "without")})


def _laid_over(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    if (
        isinstance(under.get("en"), str)
        and over.get("en", under["en"]) != under["en"]
        and all(map(tag_of, under))
    ):
        # A reworded text would otherwise keep its old meaning in the other languages.
        return over
    tables = (key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict))
    return under | over | {key: _laid_over(under[key], over[key]) for key in tables}


def _remove(base: dict[str, Any], places: Any) -> Iterator[Mistake]:
    if not (isinstance(places, list) and all(isinstance(place, str) for place in places)):
        yield Mistake("without", 'it must be a list of dotted keys, such as ["cards.potion"]')
        return
    for place in dict.fromkeys(places):
        holder: Any = None
        value: Any = base
        for key in place.split("."):
            keys = list(value) if isinstance(value, dict) else []
            if key not in keys:
                advice = f"; {nearest_or_all(key, keys)}" if keys else ""
                yield Mistake("without", f"the base has no {place!r:.80}{advice}")
                break
            holder, value = value, value[key]
        else:
            del holder[key]
