"""Rewrites the card tables in the manual of Maiden's Quest from its pack.

Run as `python -m fusefuda.games.maidens_quest.tools.tables`.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from fusefuda.games.maidens_quest import MaidensQuest
from fusefuda.games.maidens_quest.content.card_texts import icons_in_words
from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.library import builtin_game

MANUAL = Path(__file__).parents[5] / "docs" / "games" / "maidens-quest.md"


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (head, ["---"] * len(head), *rows))


def _words(icons: str) -> str:
    return icons_in_words([icon for icon in icons.split() if icon != "special"])


def tables(pack: QuestPack) -> dict[str, str]:
    texts = pack.texts()
    maidens = [
        (each.name.en, each.blurb.en, _words(each.front), _words(each.ability), len(each.health), each.items)
        for each in pack.maidens.values()
    ]
    captors = [
        (
            each.name.en,
            each.blurb.en,
            texts[f"need.{card}"].en,
            _words(each.ability),
            " ".join(map(str, each.obstacles)),
            each.treasures,
            each.saviours,
        )
        for card, each in pack.captors.items()
    ]
    unlocks = [
        (each.name.en, _words(each.open), texts[f"unlock.{card}"].en.partition(": ")[2])
        for card, each in pack.treasures.items()
        if each.unlock
    ]
    return {
        "maidens": _table(("maiden", "plays", "icons", "special", "health cards", "items"), maidens),
        "captors": _table(
            ("captor", "tower", "needs", "special", "obstacles of levels 0 to 4", "treasures", "saviours"),
            captors,
        ),
        "unlocks": _table(("treasure", "icons", "to unlock it"), unlocks),
    }


def brought_up_to_date(manual: str) -> str:
    """Each table stands between `<!-- name -->` and `<!-- end -->`."""
    current = tables(builtin_game(MaidensQuest).pack)
    return re.sub(
        r"<!-- (\w+) -->\n.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->\n{current[found[1]]}<!-- end -->",
        manual,
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    MANUAL.write_text(brought_up_to_date(MANUAL.read_text("utf-8")), "utf-8")
