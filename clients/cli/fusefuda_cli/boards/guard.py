"""Keeps a fault in a game's board from ending the match."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, TypeVar

from fusefuda_cli.boards.board import Board
from fusefuda_cli.scene import Line, Scene
from fusefuda_protocol.views import ChoiceView

T = TypeVar("T")


class GuardedBoard(Board):
    """Passes each call to a game's board. Once that has raised, the plain board answers instead."""

    def __init__(self, scene: Scene, own: type[Board]) -> None:
        super().__init__(scene)
        try:
            self._board = own(scene)
        except Exception as error:
            scene.report_failure(error)

    def lines(self) -> list[str]:
        return self._ask(lambda board: _texts(board.lines()))

    def moment(self) -> Hashable:
        return self._ask(lambda board: board.moment())

    def chapter(self) -> Hashable:
        return self._ask(lambda board: board.chapter())

    def pages(self) -> dict[str, Callable[[], list[str]]]:
        return {name: partial(self._page, name) for name in self._ask(lambda board: list(board.pages()))}

    def log_lines(self, events: list[dict[str, Any]]) -> list[Line]:
        return self._ask(lambda board: list(board.log_lines(events)))

    def rank(self, choice: ChoiceView) -> int:
        return self._ask(lambda board: int(board.rank(choice)))

    def ends(self, choice: ChoiceView, action: Mapping[str, Any]) -> str | None:
        return self._ask(lambda board: board.ends(choice, action))

    def choice_label(self, choice: ChoiceView) -> str:
        return self._ask(lambda board: str(board.choice_label(choice)))

    def value_label(self, choice: ChoiceView, field: str, value: Any) -> str:
        return self._ask(lambda board: str(board.value_label(choice, field, value)))

    def _page(self, name: str) -> list[str]:
        return self._ask(lambda board: _texts(board.pages().get(name, board.lines)()))

    def _ask(self, call: Callable[[Board], T]) -> T:
        if not self.scene.failure.notice:
            try:
                return call(self._board)
            except Exception as error:
                self.scene.report_failure(error)
        return call(Board(self.scene))


def _texts(lines: list[str]) -> list[str]:
    """Runs a generator to its end here, where its errors are still caught."""
    return [str(line) for line in lines]
