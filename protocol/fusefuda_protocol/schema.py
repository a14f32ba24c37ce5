"""The protocol as one JSON Schema. `python -m fusefuda_protocol.schema` prints it."""

import json
from typing import Any, get_args

import msgspec

from fusefuda_protocol import (
    results,  # noqa: F401 (its bodies join the schema)
    tournaments,  # noqa: F401 (its bodies are found as subclasses)
)
from fusefuda_protocol.bodies import Body
from fusefuda_protocol.messages import ClientMessage, ServerMessage
from fusefuda_protocol.views import View


def schema() -> dict[str, Any]:
    _, definitions = msgspec.json.schema_components(
        [*get_args(ClientMessage), *get_args(ServerMessage), View, *Body.__subclasses__()]
    )
    for name, union in (("ClientMessage", ClientMessage), ("ServerMessage", ServerMessage)):
        definitions[name] = {"anyOf": [{"$ref": f"#/$defs/{kind.__name__}"} for kind in get_args(union)]}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": definitions}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
