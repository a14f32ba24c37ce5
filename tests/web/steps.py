"""What many browser tests do on the way to the thing that they prove."""

from collections.abc import Callable
from typing import Any

import httpx
from playwright.sync_api import Locator, Page

from fusefuda_protocol.texts import Texts


def new_room(
    server_url: str, game: str, bots: int = 0, room: dict[str, Any] | None = None, **options: Any
) -> str:
    """Make a room over HTTP, and give the path of its invitation link. `room` holds `side`, `clock`, …"""
    body = {"game": game, "bots": bots, "options": options} | (room or {})
    answer = httpx.post(f"{server_url}/api/rooms", json=body, timeout=60, trust_env=False)
    assert answer.status_code == 201, answer.text
    return f"/r/{answer.json()['code']}"


def take_seat(page: Page, name: str = "Ann") -> Page:
    """From an invitation's page into the room. Against bots alone the match then starts by itself."""
    page.locator("input[name=nickname]").fill(name)
    page.locator("[data-door=play]").click()
    page.locator(".room").wait_for()
    return page


def next_prompt(page: Page, after: int = -1, confirming: bool = True) -> int | None:
    """The id of the next question after `after`, once it can be answered; None when the match is over.

    If the page asks whether the last choice was meant, it is told yes.
    """
    found = page.wait_for_function(
        """([after, confirming]) => {
            if (confirming) document.querySelector("[data-confirm=yes]")?.click();
            const room = document.querySelector(".room")?.dataset;
            return room?.phase === "over" ? "over" : Number(room?.prompt) > after && room.prompt;
        }""",
        arg=[after, confirming],
        polling=15,
    ).json_value()
    return None if found == "over" else int(found)


def until(page: Page, condition: Callable[[], object]) -> None:
    """Playwright calls a test's listeners only while the test waits in it."""
    while not condition():
        page.wait_for_timeout(20)


def watch_for(page: Page, look: str) -> Callable[[], Any]:
    """Gives a function that waits for the first true result of `look`, however briefly the page showed it."""
    page.evaluate(
        f"""() => new MutationObserver(() => {{ window.firstSeen ||= ({look})() }})
            .observe(document.body, {{ subtree: true, childList: true, attributes: true }})"""
    )
    return lambda: page.wait_for_function("() => window.firstSeen").json_value()


def make_patient(page: Page) -> Page:
    """What the page would show or wait for during some seconds now lasts for minutes."""
    page.evaluate(
        """() => {
            const real = setTimeout;
            setTimeout = (task, ms, ...rest) => real(task, ms >= 2000 ? ms * 30 : ms, ...rest);
        }"""
    )
    return page


def tap_afresh(control: Locator) -> None:
    """A test taps again sooner than any player, and the page would rightly ignore that as a double tap."""
    control.page.evaluate(
        """() => {
            window.tapLanded = false;
            addEventListener("click", (click) => {
                window.tapLanded = true;
                Object.defineProperty(click, "detail", { value: 1 });
            }, { capture: true, once: true });
        }"""
    )
    control.tap()
    control.page.wait_for_function("() => window.tapLanded", polling=15)


def words(page: Page, key: str, **facts: Any) -> str:
    """A text of the common catalogue, in the page's language."""
    return Texts(page.evaluate("navigator.language.slice(0, 2)")).say(key, facts)


def control(page: Page, key: str, within: str = "body", role: Any = "button") -> Locator:
    """The control that a screen reader would call by this text."""
    return page.locator(within).get_by_role(role, name=words(page, key), exact=True)


def seat_all(visit: Any, path: str, *names: str, **device: Any) -> list[Page]:
    """Seat these people, each on a device of their own, and start the match."""
    pages = [take_seat(visit(path, **device), name) for name in names]
    for page in pages:
        page.locator(".lobby [data-kind=ready]").click()
    for page in pages:
        page.locator(".table").wait_for()
    return pages


def resign(page: Page) -> None:
    control(page, "web.resign").click()
    control(page, "web.resign.yes").click()
    page.locator("details.dice-check").wait_for()


def say(page: Page, text: str) -> None:
    if not page.locator("input[name=chat]").count():
        page.get_by_role("tab", name=words(page, "web.chat")).click()
    page.locator("input[name=chat]").fill(text)
    page.locator("input[name=chat]").press("Enter")


def open_keys(page: Page) -> None:
    control(page, "web.settings").click()
    page.locator("dialog summary").click()
    control(page, "web.profile.key", role="textbox").wait_for()


def open_replay_file(page: Page, content: bytes) -> None:
    with page.expect_file_chooser() as chooser:
        control(page, "web.replay.open").click()
    chooser.value.set_files({"name": "match.json", "mimeType": "application/json", "buffer": content})
