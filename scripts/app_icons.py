"""Draws the installed app's icons from icon.svg, since phones take no SVG for their home screens."""

from tests.web.browser import WEB, chromium

PUBLIC = WEB / "public"
# A launcher may cut the icon to a circle of 80% of its width, so the cards keep within that.
PAGE = """<body style="margin:0;height:100vh;display:grid;place-items:center;background:#2b4585">
<div style="width:66vw;height:66vw">{}</div>"""


def main() -> None:
    with chromium() as browser:
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format((PUBLIC / "icon.svg").read_text("utf-8")))
            page.screenshot(path=PUBLIC / f"icon-{size}.png")


if __name__ == "__main__":
    main()
