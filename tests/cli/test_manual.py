import re
import subprocess
import sys
from pathlib import Path

import typer

from fusefuda.command import app
from tests.cli.test_texts import TEXTS

DOCS = Path(__file__).parents[2] / "docs"


def test_the_example_bot_plays_a_match_to_its_end(server, tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", (DOCS / "python-client.md").read_text("utf-8"), re.S)
    (tmp_path / "bot.py").write_text(source)
    done = subprocess.run([sys.executable, tmp_path / "bot.py", server.url], capture_output=True, text=True)
    assert re.fullmatch(r"(won|lost) \w+\n", done.stdout), done.stderr


def test_the_manual_names_every_flag_and_command():
    manual = (DOCS / "terminal.md").read_text("utf-8")
    flags = [flag for each in typer.main.get_command(app).commands["play"].params for flag in each.opts]
    commands = {key.replace("cli.command.", "/") for key in TEXTS if key.startswith("cli.command.")}
    names = [*(flag for flag in flags if flag.startswith("-")), *commands - {"/home", "/keys"}]
    assert len(names) > 40
    assert [name for name in names if f"`{name}" not in manual] == []
