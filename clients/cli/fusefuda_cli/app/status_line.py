"""The top line: the room, who is asked, who is away, and the clocks or deadlines."""

from rich.cells import set_cell_size
from rich.text import Text

from fusefuda_cli.room.clocks import Clocks
from fusefuda_cli.room.deadlines import misses, time_left
from fusefuda_cli.room.rated import is_rated
from fusefuda_cli.scene import Scene
from fusefuda_cli.words import isolated


def status_line(scene: Scene, clocks: Clocks, connected: bool, width: int, spectators: int = 0) -> Text:
    """Where room is short, the game's name goes first and then the players' names shrink."""
    line = Text()
    for titled, name_width in ((True, 16), (False, 10), (False, 6), (False, 3)):
        line = _line(scene, clocks, connected, titled, name_width)
        if spectators:
            line.append("  " + scene.words("audience.count", count=spectators), "#aab0c8")
        if line.cell_len <= width:
            break
    return line


def _line(scene: Scene, clocks: Clocks, connected: bool, titled: bool, name_width: int) -> Text:
    words, room = scene.words, scene.room
    line = Text(" ")
    if not connected:
        line.append(f" {words('connection.offline')} ", "bold reverse #ff7a8a").append(" ")
    if titled:
        line.append(words.say("game.name") + " ", "bold #e0af68")
    line.append(room["code"], "bold")
    if is_rated(room):
        line.append(" " + words.say("rated.mark"), "#e0af68")
    if scene.seat is None:
        line.append(f" ({words('room.watching')})")
    for seat in (seat for seat in room["seats"] if seat in room["members"]):
        member, asked = room["members"][seat], seat in room.get("asked", [])
        name = isolated(set_cell_size(member["name"], name_width).rstrip())
        line.append(" ").append(("▶" if asked else " ") + name, "bold #9ece6a" if asked else "")
        if reading := clocks.reading(seat):
            line.append(" ").append(reading, "bold reverse" if clocks.running(seat) else "")
        if deadline := room.get("deadlines", {}).get(seat):
            line.append(" ").append(time_left(words, deadline), "bold reverse")
        if missed := misses(words, room, seat):
            line.append(f" ({missed})", "#ff7a8a")
        # In a slow room, being away is the usual thing.
        if not member["connected"] and "bot" not in member and "pace" not in room:
            line.append(f" ({words('member.away')})", "#ff7a8a")
    return line
