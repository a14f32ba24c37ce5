"""The real server, except that a quest with the rule tests' small pack starts from decks that a test lays."""

import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import msgspec

from fusefuda.command import main
from fusefuda.engine import Step
from fusefuda.games.maidens_quest import MaidensQuest
from tests.games.maidens_quest.table import small_game, tower
from tests.support.server import Server
from tests.web.steps import new_room


@contextmanager
def laying_server(folder):
    """Gives the server's URL, and a function from the arguments of `tower` to a new room's path."""
    (folder / "small.toml").write_text(_as_toml(msgspec.to_builtins(small_game().pack)))
    decks = folder / "decks.json"
    env = {"DECKS": str(decks), "PYTHONPATH": str(Path(__file__).parents[2])}

    def lay(*layouts, mode="solo", passes=1, **more):
        decks.write_text(json.dumps([layouts, {"mode": mode, "passes": passes, **more}]))
        return new_room(server.url, "maidens-quest", pack="small", mode=mode, players=len(layouts))

    with Server("--packs", folder, env=env, command=[sys.executable, "-m", __name__]) as server:
        yield server.url, lay


def _as_toml(table, path=""):
    lines = []
    for name, value in table.items():
        if isinstance(value, dict):
            lines.append(_as_toml(value, f"{path}{name}."))
        elif value is not None:
            lines.append(f"{path}{name} = {json.dumps(value)}")
    return "\n".join(lines)


def _setup(game, table, dice):
    layouts, options = json.loads(Path(os.environ["DECKS"]).read_text())
    return Step(tower(*layouts, **options).state)


if __name__ == "__main__":
    MaidensQuest.setup = _setup
    main()
