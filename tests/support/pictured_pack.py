"""The manual's pack that adds one monster, with a picture drawn here."""

import base64
import re
from pathlib import Path

from PIL import Image, ImageDraw

MANUAL = (Path(__file__).parents[2] / "docs/packs.md").read_text("utf-8")
HAUNTED = re.search(r"## Pictures.*?```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def write_haunted(folder):
    """Gives the URL that the picture should have."""
    (folder / "art").mkdir(parents=True)
    (folder / "haunted.toml").write_text(HAUNTED, "utf-8")
    image = Image.new("RGBA", (128, 128))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((20, 8, 108, 120), 40, "cyan", "navy", 5, corners=(True, True, False, False))
    for x in (48, 80):
        pen.circle((x, 52), 9, "navy")
    image.save(folder / "art/ghost.png")
    return "data:image/png;base64," + base64.b64encode((folder / "art/ghost.png").read_bytes()).decode()
