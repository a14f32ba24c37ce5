"""What the visitors and the honest players need to know of Maiden's Quest."""

from typing import Final

from fusefuda_protocol.bodies import NewRoom

SOLO: Final = NewRoom("maidens-quest", {"players": 1})
"""It starts as soon as somebody joins, and gives hints."""

HARD_BOTS: Final = NewRoom("maidens-quest", {"players": 4, "mode": "race"}, bots=4, bot_level="hard")
