"""Finished matches, and their reviews, on a running server."""

import asyncio
import time

from tests.support.player import PATIENCE, Player, http, new_room


def review_of(url, code):
    give_up = time.monotonic() + 2 * PATIENCE
    while time.monotonic() < give_up:
        status, answer = http(f"{url}/api/rooms/{code}/review", {})
        assert status == 200, answer
        if answer["state"] == "done":
            return answer["review"]
        time.sleep(0.1)
    raise AssertionError(f"The review stopped at {answer}.")


async def played_at_random(url, game="maidens-quest", options=None, **fields):
    code = new_room(url, game, options, **fields)
    ann = await Player("Ann").join(url, code)
    await ann.play()
    await ann.leave()
    return code


async def blundered(url):
    """The code and the review of a solo match in which some decision stood out."""
    for _ in range(20):
        code = await played_at_random(url, options={"difficulty": "easy"})
        review = await asyncio.to_thread(review_of, url, code)
        if review["mistakes"]["p1"]:
            return code, review
    raise AssertionError("Random play never blundered.")
