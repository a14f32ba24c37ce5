"""The one exception that the Python client raises."""


class Refused(Exception):
    """The server said no, with one of the protocol's codes; or `code` is `unreachable` or `bad_server`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
