"""A spectator who follows a match to its end."""

import random
import time

from fusefuda_protocol.messages import Error, Patch, ServerMessage
from loadtest.visitor import Visitor

# Each check opens a second socket, and a room has a limit on spectators.
SECONDS_TO_SPREAD_CHECKS = 3.0


class Spectator(Visitor):
    def watch(self) -> None:
        try:
            self.connect("join as spectator")
            while not self.is_over:
                self.listen(1)
            time.sleep(random.uniform(0, SECONDS_TO_SPREAD_CHECKS))
            self.check_view()
        finally:
            self.leave()

    def heard(self, message: ServerMessage) -> None:
        if isinstance(message, Error):
            self._report("error", "refusal", failure=message.code)
        elif isinstance(message, Patch):
            # The players may be on another worker, so their chat carries the wall clock's time.
            for event in message.events:
                if event["kind"] == "chat":
                    age = time.time() - float(event["text"].rpartition(" ")[2])
                    self._report("action", "chat to spectator", time.monotonic() - age)
