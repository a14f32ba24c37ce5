"""The plain board, which shows any view on the default table. A game's own board subclasses it."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, ClassVar

from fusefuda_cli.boards.default_table import plain, table_rows
from fusefuda_cli.free_input import within
from fusefuda_cli.scene import Line, Scene, speaker_of
from fusefuda_protocol.views import ChoiceView


class Board:
    ranks: ClassVar[Mapping[str, int]] = {"ready": -1}
    """Choices are listed by the rank of their kind, lowest first. A kind that is not here has rank 0."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.game = scene.game
        self.words = scene.words

    def lines(self) -> list[str]:
        notice = self.scene.failure.notice
        return [*([notice] if notice else []), *(plain(row).rstrip() for row in table_rows(self.scene))]

    def moment(self) -> Hashable:
        """The line mode prints the board again when this changes."""
        return tuple(self.lines())

    def chapter(self) -> Hashable:
        """A replay's jump to the next turn stops where this changes."""
        return self.moment()

    def pages(self) -> dict[str, Callable[[], list[str]]]:
        """More to look at, by the name of the command that shows it."""
        return {}

    def log_lines(self, events: list[dict[str, Any]]) -> list[Line]:
        own = self.scene.own_log_events
        return [
            Line(
                text,
                tone="chat" if speaker_of(event) else "event",
                whose=event.get("seat") if event["kind"] in own else None,
                speaker=speaker_of(event),
            )
            for event in events
            if (text := self.words.event(event))
        ]

    def rank(self, choice: ChoiceView) -> int:
        return self.ranks.get(choice["do"]["kind"], 0)

    def ends(self, choice: ChoiceView, action: Mapping[str, Any]) -> str | None:
        """`win` or `loss`. A game may know it of one value of a pick, where the whole choice does not say."""
        return choice.get("ends")

    def choice_label(self, choice: ChoiceView) -> str:
        return self.words.choice(choice)

    def value_label(self, choice: ChoiceView, field: str, value: Any) -> str:
        return self.words.value(field, value)

    def action_label(self, action: Mapping[str, Any]) -> str:
        """An action in words, if the prompt offers it."""
        choice = offering(self.scene, action)
        if choice is None:
            return ""
        picked = [picked_label(self, choice, field, action[field]) for field in choice.get("pick", {})]
        return " > ".join([self.choice_label(choice), *picked])


def picked_label(board: Board, choice: ChoiceView, field: str, value: Any) -> str:
    """A board words one value at a time, and a subset or an order holds several."""
    if not isinstance(value, list):
        return board.value_label(choice, field, value)
    items = [board.value_label(choice, field, item) for item in value]
    return board.words.listing(items) or board.words.say("input.nothing")


def allows(choice: ChoiceView, field: str, value: Any) -> bool:
    limits = choice.get("input", {}).get(field)
    return within(limits, value) if limits else value in choice.get("pick", {}).get(field, ())


def offering(scene: Scene, action: Mapping[str, Any]) -> ChoiceView | None:
    """The choice that holds this action."""
    for choice in scene.prompt["choices"].values() if scene.prompt else ():
        picks = choice.get("pick", {})
        fixed = {field: value for field, value in action.items() if field not in picks}
        if fixed == choice["do"] and all(allows(choice, field, action.get(field)) for field in picks):
            return choice
    return None
