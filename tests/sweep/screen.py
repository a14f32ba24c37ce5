"""A page of one size and language, which is shown one seat of one table at a time."""

import re
import time
from functools import partial
from pathlib import Path

import msgpack

from fusefuda.engine import Refusal
from tests.sweep.checks import look_at, wrong_numbers
from tests.sweep.choosing import SCROLL_TO
from tests.sweep.length import LONG

SCREENSHOTS = Path(__file__).parents[2] / "build" / "sweep"
SIZES = {"phone": {"width": 360, "height": 740}, "laptop": {"width": 1366, "height": 768}}
KINDS = ["phone-ja", "laptop-en", "phone-en", "laptop-ja"]
PATIENCE = 60
# A page may lag behind the server, so a number is wrong only if it still differs after this long.
SECONDS_TO_CATCH_UP = 8
# Changing the address as the Back button does saves loading the script again for every room.
_GO = """async (path) => {
    history.pushState(null, "", path);
    dispatchEvent(new PopStateEvent("popstate"));
    await new Promise(requestAnimationFrame);
    scrollTo(0, 0);
}"""
# Every ending asks for its replay, to check the dice. The short sweep has no time to build them.
_WITHOUT_REPLAYS = """() => {
    const real = fetch;
    fetch = (url, ...rest) => (String(url).endsWith("/replay") ? new Promise(() => {}) : real(url, ...rest));
}"""


class Screen:
    """`faults` gathers the first fault of each kind and element, with the way to see it again."""

    def __init__(self, visitors, kind):
        self.kind = kind
        size, self.language = kind.split("-")
        self._touch = size == "phone"
        self.page = visitors("/", phone=self._touch, viewport=SIZES[size], locale=self.language)
        self.page.on("websocket", lambda socket: socket.on("framesent", self._hear))
        self.faults = {}
        self._sent = []
        if not LONG:
            self.page.evaluate(_WITHOUT_REPLAYS)
        self._paint(False)

    def _paint(self, wanted):
        """A transparent page is laid out and pressed as usual, at about half the cost."""
        self.page.evaluate(f"document.documentElement.style.opacity = {int(wanted)}")

    def _hear(self, frame):
        if (message := msgpack.unpackb(frame))["t"] == "act":
            self._sent.append(message)

    def show(self, table, viewer):
        self.table, self.viewer, self.step, self._pressed = table, viewer, 0, "nothing"
        self._sent.clear()
        self.page.evaluate(_GO, table.path_for(viewer))
        self.page.locator(".table", has_text=table.code).wait_for()

    def leave(self):
        self.page.evaluate(_GO, "/")

    def press(self, look, index):
        control = look["controls"][index]
        self.step, self._pressed = self.step + 1, control["name"]
        x, y = control["at"] or self.page.evaluate(SCROLL_TO, index)
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(x, y)

    def check(self):
        """Look at the page once it shows the server's present view, and note what is wrong."""
        began = time.monotonic()
        while True:
            look = look_at(self.page)
            self._follow_the_page()
            view = self.table.view_of(self.viewer)
            waited = time.monotonic() - began
            if look["prompt"] != view.get("prompt", {}).get("id") or bool(look["heading"]) != (
                "outcome" in view
            ):
                if waited > PATIENCE:
                    self.note("stuck: page | it does not show the server's question or ending")
                    raise AssertionError("\n".join(self.faults.values()))
                self.page.wait_for_timeout(20)
                continue
            behind = wrong_numbers(look, view["game"])
            if look["prompt"] is not None and not look["controls"]:
                behind.append(f"nothing to press: {view['prompt']['key']} | a prompt is open")
            if not self._new(behind) or waited > SECONDS_TO_CATCH_UP:
                self.note(*self._new(look["faults"] + behind))
                return look
            self.page.wait_for_timeout(200)

    def _new(self, faults):
        return [fault for fault in faults if _kind_of(fault) not in self.faults]

    def _follow_the_page(self):
        """Play in the rehearsal what the page has sent."""
        while self._sent:
            act, socket = self._sent.pop(0), self.table.sockets[self.viewer]
            try:
                self.table.rehearsal.play(self.viewer, act["action"])
            except Refusal as refusal:
                self.note(f"refused: {act['action']['kind']} | {act['action']}: {refusal}")
            else:
                socket.until(partial(_has_answered, socket, act["prompt"]))

    def note(self, *faults):
        if not faults:
            return
        match = self.table.rehearsal
        name = f"{match.game} {match.options.get('mode', '')} seed {match.seed} {self.viewer} {self.kind}"
        where = f"{name} move {len(match.moves)} step {self.step}"
        file = SCREENSHOTS / f"{re.sub(' +', '-', where)}.png"
        self._paint(True)
        self.page.screenshot(path=file)
        self._paint(False)
        for fault in faults:
            self.faults.setdefault(_kind_of(fault), f"{fault}\n    {where}, after {self._pressed}: {file}")


def _has_answered(socket, prompt):
    return socket.view.get("prompt", {}).get("id") != prompt


def _kind_of(fault):
    return fault.partition(" | ")[0]
