"""Virtual environments under build/bench: this checkout on another Python, and the release on this one."""

import hashlib
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Final

from deploy.processes import StartFailure, program

ROOT: Final = Path(__file__).parents[2]
BUILD: Final = ROOT / "build" / "bench"
RELEASE: Final = "25ca4c2"


def checkout_on(python: str) -> Path:
    """The interpreter of an environment in which `python` runs this checkout."""
    return _installed(ROOT, Path(program(python)))


@cache
def release() -> Path:
    """The interpreter of an environment in which this very Python runs the release."""
    source = BUILD / f"release-{RELEASE}"
    if not (source / "pyproject.toml").exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = _run(program("git"), "-C", ROOT, "archive", RELEASE)
        subprocess.run([program("tar"), "-x", "-C", source], input=archive, check=True)
    return _installed(source, Path(sys.executable))


def _installed(source: Path, python: Path) -> Path:
    python, constraints = python.resolve(), source / "constraints.txt"
    home = BUILD / "environments" / hashlib.sha256(f"{source} {python}".encode()).hexdigest()[:12]
    inside, stamp = home / "bin" / "python", home / "installed.txt"
    wanted = (source / "pyproject.toml").read_bytes() + constraints.read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print(f"Installing {source} for {python}", file=sys.stderr, flush=True)
        uv = (sys.executable, "-m", "uv")
        _run(*uv, "venv", "--allow-existing", "--no-project", "--python", python, home)
        _run(*uv, "pip", "install", "--python", inside, "--constraint", constraints, "uv", "-e", source)
        stamp.write_bytes(wanted)
    return inside


def _run(*command: str | Path) -> bytes:
    done = subprocess.run(command, capture_output=True, env=os.environ | {"FUSEFUDA_SERVER_ONLY": "1"})
    if done.returncode:
        raise StartFailure(f"`{' '.join(map(str, command))}` failed:\n{done.stderr.decode()}")
    return done.stdout
