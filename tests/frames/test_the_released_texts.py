"""The first release's boards get their texts from the server, and fill them in with the facts of that time.

Each line of `<game>.texts.txt` is a key of such a text, and its placeholders. Never record the files again.
"""

from pathlib import Path

import pytest

from fusefuda.library import builtin_game, game_type, texts_of
from fusefuda_protocol.texts import PLACEHOLDER

RECORDINGS = sorted(Path(__file__).parent.glob("*.texts.txt"))


@pytest.mark.parametrize("file", RECORDINGS, ids=lambda file: file.name)
def test_the_released_boards_find_each_text_and_can_fill_it_in(file):
    texts = texts_of(builtin_game(game_type(file.name.partition(".")[0])))
    released = {key: set(facts) for key, *facts in map(str.split, file.read_text("utf-8").splitlines())}
    assert sorted(released.keys() - texts.keys()) == []
    unfilled = [
        (key, name)
        for key, facts in released.items()
        for name, _ in PLACEHOLDER.findall(texts[key].en + texts[key].ja)
        if name not in facts
    ]
    assert unfilled == []
