"""The one way to say no to a player."""


class Refusal(Exception):
    """A request that changes nothing. `code` goes on the wire; `message` must tell no secret."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
