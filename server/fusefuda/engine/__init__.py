"""What a game is written against. Everything here is pure: no I/O, clock or global randomness."""

from fusefuda.engine.dice import Dice
from fusefuda.engine.events import REVEALED, SPECTATOR, Event, Seat, Viewer, heard_by, private, public
from fusefuda.engine.game import AnyGame, Game, Options, Outcome, Sight, Step, Table
from fusefuda.engine.inputs import NumberInput, OrderInput, SubsetInput, TextInput
from fusefuda.engine.packs import Mistake, Pack, PackPart, Text
from fusefuda.engine.prompts import Action, Choice, Prompt, Scalar
from fusefuda.engine.refusal import BadOptions, Refusal
from fusefuda.engine.wire import Tagged, Wire, WirePart, event_of, replace

__all__ = [
    "REVEALED",
    "SPECTATOR",
    "Action",
    "AnyGame",
    "BadOptions",
    "Choice",
    "Dice",
    "Event",
    "Game",
    "Mistake",
    "NumberInput",
    "Options",
    "OrderInput",
    "Outcome",
    "Pack",
    "PackPart",
    "Prompt",
    "Refusal",
    "Scalar",
    "Seat",
    "Sight",
    "Step",
    "SubsetInput",
    "Table",
    "Tagged",
    "Text",
    "TextInput",
    "Viewer",
    "Wire",
    "WirePart",
    "event_of",
    "heard_by",
    "private",
    "public",
    "replace",
]
