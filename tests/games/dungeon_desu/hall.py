"""A plain dungeon to edit, load and deploy in."""

import json

from tests.games.dungeon_desu.table import GAME, MASTER, Sitting

PLAIN_HALL = {
    "format": 1,
    "game": "dungeon-desu",
    "sheet_size": 4,
    "sheets": ["a1", "e1", "i1", "a5", "e5", "i5"],
    "entrance": "a1",
    "master": "l8",
    "portals": ["d4", "h4", "l4", "d5", "h5", "l5"],
    "cores": ["e1", "f1", "g1", "h1"],
    "chests": ["e2", "f2", "g2", "h2"],
    "traps": ["e3"],
    "blocks": [],
}


def building(game=GAME, players=2, **changes):
    table = Sitting(game, players=players, master=MASTER)
    table.state = game.load_draft(table.state, MASTER, json.dumps(PLAIN_HALL | changes)).state
    return table
