from fusefuda.games.maidens_quest.tools.tables import MANUAL, brought_up_to_date
from tests.games.maidens_quest.table import CLASSIC


def test_the_manuals_tables_are_those_of_the_pack():
    manual = MANUAL.read_text("utf-8")
    assert brought_up_to_date(manual) == manual, "run: python -m fusefuda.games.maidens_quest.tools.tables"
    for card in (*CLASSIC.pack.maidens.values(), *CLASSIC.pack.captors.values()):
        assert f"| {card.name.en} |" in manual
