"""Stages made of text alone: a game that has no board of its own, and the lobby."""

from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll

from fusefuda_cli.app.keys import Key, key
from fusefuda_cli.app.stages.stage import Label, Stage
from fusefuda_cli.boards import Board, board_of
from fusefuda_cli.boards.default_table import table_rows
from fusefuda_cli.room import roster
from fusefuda_cli.room.clocks import Clocks

_STYLES = {
    "heading": "bold #7fdcff",
    "asked": "bold underline #ff9e64",
    "label": "#aab0c8",
    "text": "bold",
    "counter": "bold #e0af68",
    "dice": "bold #14161f on #f3ecdc",
    "hand": "bold #14161f on #f3ecdc",
    "backs": "#9ece6a",
    "grid": "bold on #272b3d",
}


class ListStage(Stage):
    def compose(self) -> ComposeResult:
        yield VerticalScroll(Label(id="text"), id="picture", can_focus=False)
        yield Horizontal(self.asking, self.log_pane, id="lower")

    def draw(self) -> None:
        self.query_one("#text", Label).say(self.picture())

    def picture(self) -> Text:
        board = board_of(self.scene)
        if type(board) is not Board or self.scene.failure.notice:
            return Text("\n".join(board.lines()))
        # The margins and a scroll bar take four columns.
        rows = table_rows(self.scene, (self.size.width or 80) - 4)
        return Text("\n").join(
            Text.assemble(*((text, _STYLES.get(role, "")) for text, role in row)) for row in rows
        )

    def page_keys(self) -> list[Key]:
        """A long table leaves room for the choices, so the whole of it is also a page."""
        if not self.scene.game:
            return []
        title = self.scene.words.say("table.common")
        return [key("b", title, lambda: self.controller.read(title, board_of(self.scene).lines()))]


class LobbyStage(ListStage):
    def picture(self) -> Text:
        scene, words = self.scene, self.scene.words
        text = Text()
        text.append(words("room.title", code=scene.room["code"]), "bold #e0af68")
        if self.controller.link:
            text.append("\n" + words("room.link", link=self.controller.link), "#7fdcff")
        width = (max(self.size.width, 80) - 4) // 2 * 2
        members, settings = roster.member_lines(scene, Clocks()), roster.setting_lines(scene)
        # A long setting takes what the names leave free.
        needed, spared = max(map(cell_len, members)), width - max(map(cell_len, settings))
        column = min(width // 2, max(needed, spared))
        text.append("\n")
        for member, setting in zip_longest(members, settings, fillvalue=""):
            text.append(f"\n{set_cell_size(member, column)} ")
            text.append(set_cell_size(setting, width - column), "#aab0c8")
        return text

    def keys(self) -> list[Key]:
        link = self.controller.link
        copy = (
            [key("c", self.scene.words("key.copy"), lambda: self.app.copy_to_clipboard(link))] if link else []
        )
        return [*super().keys(), *copy]
