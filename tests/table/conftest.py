import shutil
import sys
from pathlib import Path

import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Serves the parlour game twice: as it is, and as `pictured`, which has a cover and no board."""
    folder = tmp_path_factory.mktemp("site")
    for name in ("parlour", "pictured"):
        package = shutil.copytree(Path(__file__).parent / "parlour", folder / name)
        for file in (package / "__init__.py", package / "pack.toml"):
            file.write_text(file.read_text("utf-8").replace('"parlour"', f'"{name}"'), "utf-8")
    (folder / "pictured/board").mkdir()
    (folder / "pictured/board/cover.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="180"/>'
    )
    record = folder / "parlour-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: parlour\nVersion: 1\n")
    (record / "entry_points.txt").write_text(
        "[fusefuda.games]\nparlour = parlour:Parlour\npictured = pictured:Parlour\n"
    )
    with Server(command=["env", f"PYTHONPATH={folder}", sys.executable, "-m", "fusefuda"]) as server:
        yield server
