"""A profile's events, for the first menu."""

import contextlib

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import PRIVATE
from fusefuda_cli.tournament.wording import phase_words
from fusefuda_cli.words import Words, harmless
from fusefuda_protocol.api import Refused
from fusefuda_protocol.tournaments import TournamentSummary


async def your_tournaments(connector: Connector) -> list[TournamentSummary]:
    """A server from before events has no such list, and the first menu must open all the same."""
    if connector.server != PRIVATE:
        with contextlib.suppress(Refused):
            key = connector.credentials.profile_key(connector.server)
            return await (await connector.api()).tournaments_of(key)
    return []


def tournament_label(words: Words, summary: TournamentSummary) -> str:
    state = words.say("tournament.sit") if summary.you.room else phase_words(words, summary)
    return words("tournament.entry", name=harmless(summary.name), state=state)
