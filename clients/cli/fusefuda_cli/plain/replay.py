"""A replay in the line mode."""

from fusefuda_cli.boards import board_of
from fusefuda_cli.dialog import pick
from fusefuda_cli.plain.console import Console
from fusefuda_cli.replay.cursor import ReplayCursor
from fusefuda_cli.replay.recording import Footage

_STEPS = ("next", "previous", "next_turn", "previous_turn", "first", "last", "view", "close")


async def view_replay(recording: Footage, console: Console) -> None:
    cursor, words = ReplayCursor(recording), recording.words
    console.write(line.text for line in recording.findings)
    labels = {each: words(f"replay.{each}") for each in _STEPS} | {"close": words(f"{recording.kind}.close")}
    first = 0
    while True:
        with cursor.reading():
            board = board_of(cursor.scene).lines()
        console.write(["", *(line.text for line in cursor.lines(first)), *board])
        before = cursor.position
        steps = ("close", *_STEPS[1:]) if before == cursor.length - 1 else _STEPS
        entries = [
            (labels[each], each) for each in steps if each != "view" or len(recording.perspectives) > 1
        ]
        step = await pick(console, cursor.heading(), entries)
        if step in (None, "close"):
            return
        if step == "view":
            cursor.look_from(
                await pick(console, words("replay.view"), cursor.perspectives()) or cursor.perspective
            )
        elif step in ("next_turn", "previous_turn"):
            cursor.skip(1 if step == "next_turn" else -1)
        else:
            cursor.go_to({"next": before + 1, "previous": before - 1, "first": 0}.get(step, cursor.length))
        first = before + 1 if step == "next_turn" else cursor.position
