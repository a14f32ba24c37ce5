"""Three ways to work the Dungeon board: by mouse, by touch, and by keyboard alone."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgpack
from playwright.sync_api import Locator, Page, WebSocket, expect

from tests.web.steps import tap_afresh

MOST_TABS = 80
SLIDE_STEPS = 6

_TAB_TOWARDS = """(target) => {
    const focused = document.activeElement;
    if (target.contains(focused)) return null;
    return focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
}"""


def _actions_in(frame: bytes, message_type: str) -> list[dict]:
    message = msgpack.unpackb(frame)
    return [message["action"]] if message["t"] == message_type else []


class Mouse:
    """`sent` and `hinted` are the actions that the page has sent, and has been advised to send."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.sent: list[dict] = []
        self.hinted: list[dict] = []
        page.on("websocket", self._listen)

    def _listen(self, socket: WebSocket) -> None:
        socket.on("framesent", lambda frame: self.sent.extend(_actions_in(frame, "act")))
        socket.on("framereceived", lambda frame: self.hinted.extend(_actions_in(frame, "hint")))

    def __getitem__(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def work(self, control: Locator) -> None:
        control.click()

    def work_square(self, at: str) -> None:
        self.work(self[f"[data-square={at}]"])

    def press(self, selector: str) -> None:
        self.work(self[selector].first)
        self.settle()

    def choose(self, choice: str, value: object = None) -> None:
        picked = "" if value is None else f"[data-value='{value}']"
        self.press(f"[data-choice='{choice}']{picked}")

    def squares(self, *squares: str) -> None:
        """Choose each in turn, once the board has marked it."""
        for at in squares:
            self[f"[data-square={at}][data-mark]"].wait_for()
            self.work_square(at)
            self.settle()

    def open(self, panel: str) -> None:
        self.press(f"[data-panel={panel}]")
        expect(self["dialog"]).to_be_visible()

    def close(self) -> None:
        self.press("dialog > .row button")

    def settle(self) -> None:
        """Go ahead if the page asks again, and wait until no answer is on its way."""
        if self["[data-confirm=yes]"].count():
            self.work(self["[data-confirm=yes]"])
        self[".dd[aria-busy=true]"].wait_for(state="detached")

    def asked(self, key: str) -> None:
        self[f".room[data-prompt-key={key}] .dd:not([data-playing])"].wait_for()

    def marked(self, look: str) -> list[str]:
        return self[f"[data-mark={look}]"].evaluate_all("(cells) => cells.map((cell) => cell.dataset.square)")

    def reads(self, at: str, words: str) -> None:
        """What a screen reader says of the square holds these words."""
        expect(self[f'[data-square={at}][aria-label*="{words}"]']).to_have_count(1)


class Finger(Mouse):
    def work(self, control: Locator) -> None:
        tap_afresh(control)

    def work_square(self, at: str) -> None:
        """In play, the first tap only shows what a second would do."""
        super().work_square(at)
        if (previewed := self[f"[data-square={at}][data-previewed]"]).count():
            previewed.tap()
            previewed.wait_for(state="detached")

    def middle(self, at: str) -> tuple[float, float]:
        box = self[f"[data-square={at}]"].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    @contextmanager
    def sliding(self, start: tuple[float, float], end: tuple[float, float]) -> Iterator[None]:
        """Real touches, which the browser may take for scrolling. The finger lifts after the block."""
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(SLIDE_STEPS + 1):
            x, y = (one + (other - one) * step / SLIDE_STEPS for one, other in zip(start, end, strict=True))
            touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        yield
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def drag(self, start: str, end: str) -> None:
        with self.sliding(self.middle(start), self.middle(end)):
            self[f"[data-square={start}][aria-selected=true]"].wait_for()


class Keyboard(Mouse):
    """Never points, and never sets the focus: it gets everywhere by Tab and the arrow keys."""

    def _tab_to(self, control: Locator) -> None:
        target = control.element_handle()
        for _ in range(MOST_TABS):
            key = target.evaluate(_TAB_TOWARDS)
            if key is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {control}")

    def work(self, control: Locator) -> None:
        self._tab_to(control)
        self.page.keyboard.press("Enter")

    def work_square(self, at: str) -> None:
        self._tab_to(self["[role=grid]"])
        here = self.page.evaluate("document.activeElement.dataset.square")
        east, south = ord(at[0]) - ord(here[0]), int(at[1:]) - int(here[1:])
        arrows = ["ArrowRight"] * east + ["ArrowLeft"] * -east + ["ArrowDown"] * south + ["ArrowUp"] * -south
        for key in (*arrows, "Enter"):
            self.page.keyboard.press(key)

    def close(self) -> None:
        self.page.keyboard.press("Escape")
