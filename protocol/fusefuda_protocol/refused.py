"""The one exception that the Python client raises."""

from collections.abc import Mapping
from typing import Any

from fusefuda_protocol.redaction import without_credentials


class Refused(Exception):
    """The server said no, with one of the protocol's codes; or `code` is `unreachable` or `bad_server`.

    `message` is English. `Texts.error` words the refusal for a player, from `facts`.
    """

    def __init__(self, code: str, message: str, facts: Mapping[str, Any] | None = None) -> None:
        message = without_credentials(message)
        super().__init__(message)
        self.code = code
        self.message = message
        self.facts = dict(facts or {})
        if isinstance(server := self.facts.get("server"), str):
            self.facts["server"] = without_credentials(server)
