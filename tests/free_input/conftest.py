from pathlib import Path

import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A server that has the game `sealed`. `site.paths` lets another process find the game too."""
    folder = tmp_path_factory.mktemp("sealed")
    record = folder / "sealed-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: sealed\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[fusefuda.games]\nsealed = tests.free_input.sealed:Sealed\n")
    paths = f"{folder}:{Path(__file__).parents[2]}"
    with Server(env={"PYTHONPATH": paths}) as server:
        server.paths = paths
        yield server
