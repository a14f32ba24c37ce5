"""What must hold of every screen. Any browser test can say `assert not faults_on(page)`."""

import re
from pathlib import Path

LOOK = Path(__file__).with_name("look.js").read_text("utf-8").rstrip().removesuffix(";")


def look_at(page):
    """The page's faults, controls and numbers, once it has stopped moving."""
    return page.evaluate(LOOK)


def faults_on(page, game=None):
    """Each fault as "kind: element | detail". With `game`, the view's, the numbers are checked too."""
    look = look_at(page)
    return look["faults"] + ([] if game is None else wrong_numbers(look, game))


def wrong_numbers(look, game):
    faults = []
    for path, text in look["numbers"]:
        shown, true = re.search(r"\d+", text), _number_at(game, path)
        if shown is None or int(shown[0]) != true:
            faults.append(f'wrong number: {path} | "{text}", but the view has {true}')
    return faults


def _number_at(game, path):
    value = game
    for name in path.split("."):
        try:
            value = value[int(name) if isinstance(value, list) else name]
        except (LookupError, TypeError, ValueError):
            return None
    return value
