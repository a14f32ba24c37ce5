"""A key that was meant to be there, and is empty, must not leave the club open."""

import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("flags", "variable", "cause"),
    [
        ([], "", "It is empty"),
        ([], " ", "A club key is"),
        (["--club-key", ""], "a good key", "A club key is"),
    ],
)
def test_a_server_with_an_empty_key_does_not_start(tmp_path, flags, variable, cause):
    serve = [
        sys.executable,
        "-m",
        "fusefuda",
        "serve",
        "--port",
        "0",
        "--store",
        f"sqlite:///{tmp_path}/a.db",
    ]
    env = os.environ | {"FUSEFUDA_CLUB_KEY": variable}
    done = subprocess.run([*serve, *flags], env=env, capture_output=True, text=True, timeout=90, check=False)
    assert done.returncode == 2
    assert cause in done.stderr
