"""Draws docs/images/terminal.png: the app at 80x24 on a stored view, painted cell by cell in Chromium."""

import asyncio
import html
from pathlib import Path

from playwright.async_api import async_playwright
from rich.cells import cell_len
from rich.segment import Segment

from loadtest.games import first_settings_for
from tests.cli.still import showing, strips
from tests.web.browser import chromium_program

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "terminal.png"
CELL_WIDTH, CELL_HEIGHT = 9, 18
STYLE = f"""
body {{ margin: 0; font: 15px/{CELL_HEIGHT}px "DejaVu Sans Mono", "Noto Sans Mono CJK JP", monospace }}
div {{ display: flex; height: {CELL_HEIGHT}px; white-space: pre }}
"""


def painted(segment: Segment) -> str:
    style = segment.style
    ink = style.color.get_truecolor().hex if style and style.color else "#d5d8e6"
    paper = style.bgcolor.get_truecolor().hex if style and style.bgcolor else "#14161f"
    if style and style.reverse:
        ink, paper = paper, ink
    look = f"color:{ink};background:{paper};font-weight:{700 if style and style.bold else 400}"
    return "".join(
        f'<span style="{look};width:{CELL_WIDTH * cell_len(each)}px">{html.escape(each)}</span>'
        for each in segment.text
    )


async def main() -> None:
    game, settings = first_settings_for("terminal_screenshot")
    async with showing(game, settings["moment"]) as (pilot, _):
        rows = "".join(f"<div>{''.join(map(painted, strip))}</div>" for strip in strips(pilot.app))
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_program())
        page = await browser.new_page(viewport={"width": 80 * CELL_WIDTH, "height": 24 * CELL_HEIGHT})
        await page.set_content(f"<style>{STYLE}</style>{rows}")
        await page.screenshot(path=PICTURE)


if __name__ == "__main__":
    asyncio.run(main())
