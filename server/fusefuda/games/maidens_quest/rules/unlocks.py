"""The feats that put locked treasures into later games."""

from fusefuda.games.maidens_quest.content.pack import QuestPack
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.state import WINS


def progress(pack: QuestPack, reader: QuestReader) -> dict[str, tuple[int, int]]:
    """For each locked treasure: how much of its feat the quest has as it stands, and how much it needs."""
    quest = reader.quest
    faces = list(quest.faces.values())
    feats = {
        "overcome": faces.count("resolved"),
        "fine": faces.count("fine"),
        "treasures": faces.count("open"),
        "gifts": len(pack.gifts.keys() & quest.faces.keys()),
        "hearts": reader.hearts if quest.ending in WINS else 0,
        "escaped": int(quest.ending == "escaped"),
        "captor_defeated": int(quest.ending == "captor_defeated"),
    }
    return {
        card: (feats[treasure.unlock.feat], treasure.unlock.count)
        for card, treasure in pack.treasures.items()
        if treasure.unlock
    }


def earned(pack: QuestPack, reader: QuestReader) -> list[str]:
    return [card for card, (have, need) in progress(pack, reader).items() if have >= need]
