"""A review in the line mode. The graph is told as a list, which a screen reader can read."""

from fusefuda_cli.boards import board_of
from fusefuda_cli.dialog import pick
from fusefuda_cli.plain.console import Console
from fusefuda_cli.review.reading import Reading, fetch_reading
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.words import whole_number

_TOLD_STEPS = 10


async def view_review(live: LiveRoom, console: Console) -> None:
    words = live.words
    reading = await console.wait(
        words("review.title"), fetch_reading(live, lambda line: console.write([line]))
    )
    if reading is None:
        return
    step = reading.last
    _show(reading, step, "revealed", console)
    console.write(reading.account())
    while True:
        if not reading.mistakes:
            console.write([words("review.none")])
        ways = ["chances", "step", *["play_on"] * (step < reading.last), *["seat"] * (len(reading.seats) > 1)]
        entries: list[tuple[str, int | str]] = [
            *((reading.verdict(mistake), mistake.step - 1) for mistake in reading.mistakes),
            *((words(f"review.{way}", step=step), way) for way in (*ways, "close")),
        ]
        chosen = await pick(console, words("review.decisions", seat=reading.seat), entries)
        if isinstance(chosen, int):
            _show(reading, step := chosen, reading.seat, console)
        elif chosen == "chances":
            told = sorted({round(reading.last * tenth / _TOLD_STEPS) for tenth in range(_TOLD_STEPS + 1)})
            console.write([*map(reading.chances_at, told), *map(reading.swing, reading.review.swings)])
        elif chosen == "step":
            number = whole_number(await console.ask(words("review.which", last=reading.last)) or "")
            if number is None or number > reading.last:
                console.write([words("plain.not_a_number")])
            else:
                _show(reading, step := number, "revealed", console)
        elif chosen == "seat":
            reading.next_seat()
        else:
            if chosen == "play_on":
                await live.play_on(step, reading.seat)
            return


def _show(reading: Reading, step: int, perspective: str, console: Console) -> None:
    console.write(
        ["", reading.chances_at(step), *board_of(reading.cursor_at(step, perspective).scene).lines()]
    )
