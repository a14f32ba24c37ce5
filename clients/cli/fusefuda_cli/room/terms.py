"""The goal in one line, and what a game's icons and terms mean."""

import re

from fusefuda_cli.scene import Scene
from fusefuda_cli.words import Words

# Options and bots are explained where they are chosen.
_HELP = re.compile(r"(?!option_|level_)\w+_help\.")


def goal_lines(scene: Scene) -> list[str]:
    goal = scene.words.line("goal", scene.view.get("goal", {}), scene.seat)
    return [goal] if goal else []


def term_lines(words: Words) -> list[str]:
    """The text `<group>_help.<id>` explains the name `<group>.<id>`."""
    keys = sorted(filter(_HELP.match, words.keys("")), key=words.place)
    return [explained(words, words.say(key.replace("_help.", ".", 1)), key) for key in keys]


def explained(words: Words, name: str, key: str) -> str:
    """The name, followed by the text `key` if there is one."""
    return words.say("terms.entry", {"name": name, "help": words.say(key)}) if words.has(key) else name
