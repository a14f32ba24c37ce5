"""The one way to say no to a player."""

from collections.abc import Mapping
from typing import Any


class Refusal(Exception):
    """A request that changes nothing. All three parts go on the wire, so none may tell a secret.

    `message` is English, for programs and their logs. A player reads the text `error.<code>.<variant>`,
    filled from `facts`, or `error.<code>` if the facts hold no `variant`.
    """

    def __init__(self, code: str, message: str, facts: Mapping[str, Any] | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.facts = dict(facts) if facts else None

    def __str__(self) -> str:
        return self.message


class BadOptions(Refusal, ValueError):
    """The ValueError of options that do not go together, with facts for `error.bad_options.<variant>`."""

    def __init__(self, message: str, facts: Mapping[str, Any]) -> None:
        super().__init__("bad_options", message, facts)
        self.args = (message, facts)
