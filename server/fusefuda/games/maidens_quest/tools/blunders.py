"""What `make review` plants. Each is told from the rules and the normal bot's answer, by no estimate."""

from typing import Final

from fusefuda.engine import Action, Sight
from fusefuda.games.maidens_quest.game import MaidensQuest

GAME: Final = MaidensQuest
ROOMS: Final = {"solo": {"mode": "solo"}, "race": {"mode": "race"}, "coop": {"mode": "coop"}}


def pass_up_an_upgrade(sight: Sight, usual: Action) -> Action | None:
    """She does without an upgrade that she has won."""
    taken = sight.prompt.key == "upgrade" and usual["kind"] == "upgrade"
    return sight.prompt.offered({"kind": "skip"}) if taken else None


def flee_for_nothing(sight: Sight, usual: Action) -> Action | None:
    """She flees where the normal bot fights."""
    return sight.prompt.offered({"kind": "flee"}) if usual["kind"] == "fight" else None


def waste_the_fan(sight: Sight, usual: Action) -> Action | None:
    """She finishes where the normal bot uses an icon to draw, upgrade or open a treasure."""
    useful = sight.prompt.key == "fan" and usual["kind"] in ("draw", "upgrade", "treasure")
    return sight.prompt.offered({"kind": "finish"}) if useful else None


BLUNDERS: Final = (pass_up_an_upgrade, flee_for_nothing, waste_the_fan)
