"""Cards side by side, each in its frame."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from rich.cells import set_cell_size
from rich.text import Text
from textual import events
from textual.widget import Widget

from fusefuda.games.maidens_quest.wire import FanCard
from fusefuda_cli.app.wrapping import wrapped
from fusefuda_cli.games.maidens_quest.narrator import Narrator, unspent

_NARROWEST, _WIDEST = 13, 24
_FAN = 5
_ICON_COLOURS = {
    "melee": "#ff9e64", "key": "#ffd75f", "magic": "#c792ea", "faith": "#7fdcff", "charm": "#ff87d7",
    "cunning": "#9ece6a", "heart": "#ff7a8a", "damage": "bold #ff5f6d", "downgrade": "bold #ff5f6d",
    "seal": "bold #ff5f6d",
}  # fmt: skip


def icon_style(icon: str) -> str:
    return _ICON_COLOURS.get(icon.partition(":")[0], "italic #d5d8e6")


class CardRow(Widget):
    ALLOW_SELECT = False

    def __init__(self, clicked: Callable[[str], None]) -> None:
        super().__init__()
        self._clicked = clicked
        self._picture = Text()
        self._visible: list[str] = []
        self._width = _NARROWEST
        self._first = self._fit = 0

    def render(self) -> Text:
        return self._picture

    def show(
        self,
        narrator: Narrator,
        cards: Sequence[FanCard],
        marks: Mapping[str, str],
        selected: str | None,
        past: bool,
        room: tuple[int, int],
    ) -> None:
        """`marks` are written on the cards' top edges, and `past` cards are drawn faint.

        If not all fit in `room`, the selected one stays in sight.
        """
        width, height = room
        fit = max(1, (width - 2) // _NARROWEST)
        ids = [shown["card"] for shown in cards]
        if fit != self._fit:
            self._first, self._fit = 0, fit
        at = ids.index(selected) if selected in ids else self._first
        self._first = max(0, min(max(min(self._first, at), at - fit + 1), len(ids) - fit))
        self._visible = ids[self._first : self._first + fit]
        self._width = min(_WIDEST, (width - 2) // max(len(self._visible), min(_FAN, fit)))
        frames = [
            _frame(narrator, shown, marks.get(shown["card"]), self._width, height, shown["card"] == selected)
            for shown in cards[self._first : self._first + fit]
        ]
        frames = frames or [_face_down(self._width, height)] * min(_FAN, fit)
        edges = "←" if self._first else " ", "→" if self._first + fit < len(ids) else ""
        rows = [
            Text.assemble(edges[0], *(frame[line] for frame in frames), edges[1]) for line in range(height)
        ]
        self._picture = Text("\n").join(rows)
        if past:
            self._picture.stylize("dim")
        self.styles.height = height
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        if 0 <= (index := (event.x - 1) // self._width) < len(self._visible):
            self._clicked(self._visible[index])


def _frame(
    narrator: Narrator, shown: FanCard, mark: str | None, width: int, height: int, selected: bool
) -> list[Text]:
    inner, words = max(2, width - 2), narrator.words
    colour = "#ff7a8a" if "level" in shown else "#8b8fa3" if shown["grey"] else "#7fa6d9"
    edge = "bold #e0af68" if selected else colour
    top_left, top_right, bottom_left, bottom_right, flat, upright = "╔╗╚╝═║" if selected else "╭╮╰╯─│"
    name = wrapped(words.name("card", shown["card"]), inner)[:2]
    body = [Text(line, "#aab0c8" if shown["grey"] else "bold") for line in name]
    counted = Counter(unspent(shown)).items()
    icons = [
        Text(line, icon_style(icon))
        for icon, count in counted
        for line in wrapped(narrator.counted_icon(icon, count), inner)
    ]
    body += icons if len(body) + len(icons) <= height - 2 else packed(icons, inner)
    if len(body) > height - 2:
        body[height - 3].append(" …")
    rows = [*body, *(Text() for _ in range(height))][: height - 2]
    for row in rows:
        row.truncate(inner, overflow="ellipsis", pad=True)

    def border(left: str, note: str, right: str) -> Text:
        label = Text(set_cell_size(note, inner).rstrip())
        return Text.assemble(left, label, flat * (inner - label.cell_len), right, style=edge)

    heading = ">" * selected + (mark or words("maiden.grey") * shown["grey"])
    return [
        border(top_left, heading, top_right),
        *(Text.assemble((upright, edge), row, (upright, edge)) for row in rows),
        border(bottom_left, narrator.face_note(shown), bottom_right),
    ]


def packed(pieces: list[Text], width: int, gap: str = " ") -> list[Text]:
    rows: list[Text] = []
    for piece in pieces:
        if rows and rows[-1].cell_len + len(gap) + piece.cell_len <= width:
            rows[-1] = Text(gap).join([rows[-1], piece])
        else:
            rows.append(piece)
    return rows


def _face_down(width: int, height: int) -> list[Text]:
    inner = max(2, width - 2)
    rows = [f"╭{'─' * inner}╮", *[f"│{'░' * inner}│"] * (height - 2), f"╰{'─' * inner}╯"]
    return [Text(row, "#3d4259") for row in rows]
