import json
import re
from importlib import resources
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import fusefuda_cli
from fusefuda_cli.app.wrapping import wrapped
from fusefuda_cli.language import choose_language
from tests.cli.still import DUNGEON, MAIDEN, board_texts

OWN = json.loads((resources.files("fusefuda_protocol") / "catalogue" / "terminal.json").read_text("utf-8"))
TEXTS = OWN | board_texts(DUNGEON) | board_texts(MAIDEN)


def test_every_text_that_the_source_names_exists():
    source = "".join(file.read_text("utf-8") for file in Path(fusefuda_cli.__file__).parent.rglob("*.py"))
    named = {f"cli.{key}" for key in re.findall(r'words\(\s*"([\w.]+)"', source)}
    named |= {f"cli.mistake.{key}" for key in re.findall(r'mistake\(\s*"(\w+)"', source)}
    assert len(named) > 100
    assert named - set(TEXTS) == set()


def test_both_languages_fill_in_the_same_facts():
    for key, text in TEXTS.items():
        assert set(re.findall("{.*?}", text["en"])) == set(re.findall("{.*?}", text["ja"])), key


def test_each_unit_has_a_glyph_of_its_own_two_cells_wide():
    for language in ("en", "ja"):
        glyphs = [text[language] for key, text in TEXTS.items() if key.startswith("cli.glyph.")]
        assert len(set(glyphs)) == len(glyphs)
        assert {cell_len(glyph) for glyph in glyphs} == {2}


def test_the_language_follows_the_locale_unless_asked_for(monkeypatch):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert (choose_language(None), choose_language("EN")) == ("ja", "en")


@given(st.text("ab あ漢。（）ー", max_size=60), st.integers(2, 20))
def test_wrapping_fits_the_width_and_loses_nothing(text, width):
    lines = wrapped(text, width)
    assert max(map(cell_len, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_japanese_line_never_starts_with_a_full_stop():
    assert wrapped("目を覚ました。", 12) == ("目を覚まし", "た。")
