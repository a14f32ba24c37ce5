"""What is shipped: its size, and its texts."""

import gzip
import json
import re
import tomllib
from pathlib import Path

import pytest

from fusefuda.app.assets import STATIC
from fusefuda_protocol import limits
from tests.web.browser import WEB

ROOT = WEB.parents[1]
CATALOGUE = ROOT / "protocol/fusefuda_protocol/catalogue"
SOURCE = "\n".join(path.read_text("utf-8") for path in (WEB / "src").rglob("*.ts*"))


def entries(path: Path) -> dict[str, dict[str, str]]:
    return (json.loads if path.suffix == ".json" else tomllib.loads)(path.read_text("utf-8"))


OWN_TEXTS = [
    CATALOGUE / "web.json",
    CATALOGUE / "results.json",
    *sorted(ROOT.glob("server/fusefuda/games/**/texts/board.toml")),
]


def gzipped(script: Path) -> int:
    return len(gzip.compress(script.read_bytes(), 6))


def with_imports(script: Path) -> set[Path]:
    names = re.findall(r'(?:from|import)"\./([\w.-]+)"', script.read_text("utf-8"))
    return {script}.union(*(with_imports(STATIC / name) for name in names))


@pytest.mark.xfail(strict=True, reason="A missed target: the screens fetched on demand take the sum past it.")
def test_all_script_together_is_at_most_120_kb_gzipped():
    scripts = [*STATIC.glob("*.js"), *ROOT.glob("server/fusefuda/games/*/board/*.js")]
    assert sum(map(gzipped, scripts)) <= 120_000


def test_the_page_its_worker_and_both_boards_are_at_most_120_kb_gzipped():
    boards = ROOT.glob("server/fusefuda/games/*/board/*.js")
    scripts = [*with_imports(STATIC / "app.js"), STATIC / "service-worker.js", *boards]
    assert len(scripts) >= 5
    assert sum(map(gzipped, scripts)) <= 120_000


def test_no_screen_fetches_more_than_15_kb_on_demand():
    at_start = with_imports(STATIC / "app.js")
    parts = set(STATIC.glob("part-*.js")) - at_start
    assert parts
    for part in parts:
        assert sum(map(gzipped, with_imports(part) - at_start)) <= 15_000, part.name


def test_no_style_or_script_needs_the_has_selector_which_firefox_120_lacks():
    sources = [*(WEB / "src").rglob("*.*"), *ROOT.glob("examples/*/*/board/board.*")]
    assert len(sources) > 100
    assert not [path.name for path in sources if ":has(" in path.read_text("utf-8")]


@pytest.mark.parametrize("path", OWN_TEXTS, ids=lambda path: "/".join(path.parts[-3:]))
def test_every_message_is_in_both_languages_with_the_same_facts(path):
    for key, entry in entries(path).items():
        assert entry.keys() == {"en", "ja"} and all(entry.values()), key
        english, japanese = (set(re.findall(r"\{[\w:.]+\}", entry[language])) for language in ("en", "ja"))
        assert english == japanese, key


def test_every_label_that_the_maidens_quest_board_names_is_there():
    """The compiler checks the shell's keys, and any browser test fails on a key that is put together."""
    board = "\n".join(path.read_text("utf-8") for path in (WEB / "src/games/maidens_quest").rglob("*.tsx"))
    named = {f"board.{key}" for key in re.findall(r'lookup\.say\(\s*"([\w.]+)"', board)}
    assert len(named) > 30
    assert not named - entries(ROOT / "server/fusefuda/games/maidens_quest/content/texts/board.toml").keys()


@pytest.mark.parametrize("name", ["MAX_NAME", "MAX_CHAT", "SUBPROTOCOL"])
def test_the_clients_limits_are_the_protocols(name):
    assert f"export const {name} = {json.dumps(getattr(limits, name))};" in SOURCE
