"""What many browser tests do on the way to the thing that they prove."""

from typing import Any

import httpx
from playwright.sync_api import Page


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


def next_prompt(page: Page, after: int = -1) -> int | None:
    """Wait until a question later than `after` can be answered, and give its id; None once the match is over."""
    found = page.wait_for_function(
        """(after) => {
            const room = document.querySelector(".room")?.dataset;
            return room?.phase === "over" ? "over" : Number(room?.prompt) > after && room.prompt;
        }""",
        arg=after,
    ).json_value()
    return None if found == "over" else int(found)
