"""That the benchmark measures what it says. No speed is asserted here, and the npm peers are not run."""

from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import pytest

from fusefuda.conformance import check_mode
from fusefuda.library import builtin_game
from loadtest.bench import crowds
from loadtest.bench.chart import chart
from loadtest.bench.plan import QUICK
from loadtest.bench.report import report
from loadtest.bench.skirmish import Skirmish
from loadtest.bench.subjects import SUBJECTS
from loadtest.bench.targets import verdicts


def test_the_reference_game_keeps_the_rules_of_every_plug_in():
    assert check_mode(builtin_game(Skirmish), "short", matches=2).prompts["step"] > 0


@pytest.mark.parametrize("name", ["floor", "fusefuda", "dungeon"])
async def test_every_move_offered_is_made_and_timed(name):
    async with SUBJECTS[name].loaded(3) as load:
        stored = load.server.stored_bytes()
        sample = await load.play(rate=600, seconds=0.2)
        assert [match.moves for match in load.matches] == [40, 40, 40]
        assert (load.server.stored_bytes() > stored) == (name != "floor")
    assert (sample["moves"], sample["errors"]) == (120, 0)
    assert sample["cpu_us"] > 0 and sample["bytes"] > 0


async def test_compressed_moves_are_counted_as_they_are_on_the_wire():
    async with SUBJECTS["compressed"].loaded(1) as load:
        await load.play(rate=600, seconds=0.05)
        heard = []
        for socket in load.matches[0].sockets:
            socket.on_message = partial(keep_and_pass_on, heard, socket.on_message)
        sample = await load.play(rate=600, seconds=0.1)
    assert (sample["moves"], sample["errors"]) == (60, 0)
    assert 0 < sample["bytes"] * 60 < sum(map(len, heard)) / 4


def keep_and_pass_on(kept, hear, message):
    kept.append(message)
    hear(message)


async def test_a_view_is_built_and_encoded_once_for_500_spectators():
    one, many = (await crowds.spectators(replace(QUICK, seconds=0.2)))["steps"]
    assert many["spectators"] == 500
    assert many["bytes"] - one["bytes"] > 499 * len("patch events game units moves")
    # For two players, for the spectators, and the replay's view, which is checked before a move is stored.
    assert (many["views"], many["encodings"], many["errors"]) == (4, 3, 0)
    assert many["views"] == one["views"]


def compared(**cpu_us):
    figures = dict.fromkeys(["rate", "bytes", "p50_ms", "p99_ms", "median_patch"], 1)
    return {
        name: [
            figures | {"cpu_us": cost, "store_cpu_us": 0, "errors": 0} for cost in cpu_us.get(name, [9] * 3)
        ]
        for name in SUBJECTS
    }


def test_a_target_is_judged_round_by_round_against_the_peers_best_settings():
    samples = compared(
        fusefuda=[10, 20, 10], boardgame=[90] * 3, boardgame_no_undo=[15, 50, 16], boardgame_delta=[99] * 3
    )
    verdict = next(verdicts({"compare": samples}))
    assert (verdict.values, verdict.met) == ([1.5, 2.5, 1.6], False)
    assert "| 1.60× (1.50–2.50) | **missed** |" in report({"compare": samples})


def test_each_cpu_target_is_held_against_its_own_subject():
    samples = compared(
        fusefuda=[120] * 3, colyseus=[50] * 3, colyseus_sqlite=[100] * 3, dungeon=[400] * 3, release=[500] * 3
    )
    found = {each.target: (each.values[0], each.met) for each in list(verdicts({"compare": samples}))[:6]}
    assert found["2.3× or less"] == (2.4, False)
    assert found["1.5× or less"] == (1.2, True)
    assert found["0.85× or less"] == (0.8, True)


def test_a_bar_is_as_long_as_its_figure():
    drawn = ElementTree.fromstring(chart(compared(floor=[10] * 3, colyseus=[40] * 3)))
    _, floor, colyseus, *_ = (float(bar.get("width")) for bar in drawn.findall("{*}rect"))
    assert colyseus == 4 * floor
