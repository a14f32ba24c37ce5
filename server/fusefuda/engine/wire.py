"""Types for what a game sends and takes. A game may do without them, and use plain dicts."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from fusefuda.engine.events import Event, Viewer

if TYPE_CHECKING:
    # mypy checks the names and types of the fields for this `replace`, but not for msgspec's quicker one.
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace


class WirePart(Struct, frozen=True, omit_defaults=True):
    """A map on the wire. A field that has its default is left out, so give an optional one None."""


class Tagged(WirePart, frozen=True, tag_field="kind"):
    """An action or an event. Its `tag` is its `kind` on the wire."""


class Wire(Struct, frozen=True, kw_only=True):
    """A game's one description of the wire. The clients' types and the manual's tables are made from it."""

    view: Any
    action: Any
    """A union of `Tagged` types."""
    event: Any
    """A union of `Tagged` types."""
    about: Any
    """A TypedDict of the facts that prompts and choices carry."""
    cards: Any
    """What `Game.resolve_cards` returns."""


def event_of(facts: Tagged, to: Iterable[Viewer] | None = None) -> Event:
    """The event for the audience `to`, or for everyone."""
    return Event(msgspec.to_builtins(facts), None if to is None else tuple(to))
