"""From a prompt's choices to actions."""

from random import Random
from typing import Any

from fusefuda_protocol.views import PromptView


def random_action(prompt: PromptView, random: Random) -> dict[str, Any]:
    """`ready` when it is offered, otherwise any legal action. Played so, every match ends."""
    choices = list(prompt["choices"].values())
    choice = random.choice([each for each in choices if each["do"]["kind"] == "ready"] or choices)
    return choice["do"] | {field: random.choice(values) for field, values in choice.get("pick", {}).items()}
