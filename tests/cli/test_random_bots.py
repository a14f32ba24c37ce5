"""A game with neither `imagine` nor `advise` has nothing to hint at."""

import pytest

from tests.cli.still import screen_text
from tests.cli.test_app_matches import playing


@pytest.mark.parametrize(("game", "hints"), [("shell-game", False), ("maidens-quest", True)])
async def test_only_a_game_with_judgement_offers_a_hint(server, tmp_path, game, hints):
    async with playing(server, tmp_path, game=game, bots=int(not hints)) as hands:
        await hands.until(lambda: hands.stage and hands.stage.scene.view.get("can", {}).get("hint"))
        await hands.see("h hint" if hints else "t talk")
        assert ("h hint" in screen_text(hands.app)) == hints
