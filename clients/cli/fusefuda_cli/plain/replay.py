"""A replay in the line mode."""

from fusefuda_cli.boards import board_of
from fusefuda_cli.dialog import pick
from fusefuda_cli.plain.console import Console
from fusefuda_cli.replay.projector import Projector
from fusefuda_cli.replay.recording import Recording

_STEPS = ("next", "previous", "next_turn", "previous_turn", "first", "last", "view", "close")


async def view_replay(recording: Recording, console: Console) -> None:
    projector, words = Projector(recording), recording.words
    console.write(line.text for line in recording.findings)
    first = 0
    while True:
        with projector.reading():
            board = board_of(projector.scene).lines()
        console.write(["", *(line.text for line in projector.lines(first)), *board])
        before = projector.position
        steps = ("close", *_STEPS[1:]) if before == projector.length - 1 else _STEPS
        step = await pick(console, projector.heading(), [(words(f"replay.{each}"), each) for each in steps])
        if step in (None, "close"):
            return
        if step == "view":
            projector.look_from(
                await pick(console, words("replay.view"), projector.perspectives()) or projector.perspective
            )
        elif step in ("next_turn", "previous_turn"):
            projector.skip(1 if step == "next_turn" else -1)
        else:
            projector.go_to(
                {"next": before + 1, "previous": before - 1, "first": 0}.get(step, projector.length)
            )
        first = before + 1 if step == "next_turn" else projector.position
