"""Each game's page for client authors ends with the tables that its wire types give."""

from scripts.wire_reference import DOCS, reference_of, shipped_wires


def test_the_reference_tables_are_current():
    wires = list(shipped_wires())
    assert wires
    for rules, wire in wires:
        page = (DOCS / f"{rules.id}-view.md").read_text("utf-8")
        assert page.endswith(reference_of(wire)), "run python -m scripts.wire_reference"
