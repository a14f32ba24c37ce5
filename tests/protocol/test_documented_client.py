import ast
import re
import subprocess
import sys
from pathlib import Path


def test_the_client_in_the_manual_finishes_a_match(server):
    manual = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text("utf-8")
    program = re.search(r"```python\n(.*?)```", manual, re.S)[1]
    assert len([line for line in program.splitlines() if line]) <= 22
    ran = subprocess.run(
        [sys.executable, "-c", program, server.url], capture_output=True, text=True, check=True
    )
    assert ast.literal_eval(ran.stdout)["reason"] in {
        "master_slain",
        "cores_destroyed",
        "party_wiped",
        "time_up",
    }
