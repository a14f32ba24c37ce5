"""`fusefuda verify`: check that a replay follows from its seed."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated

import typer


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay, as downloaded.", readable=False)],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that the room showed before the match.")
    ] = None,
    entropy: Annotated[
        list[str] | None, typer.Option(metavar="[SEAT=]TEXT", help="Entropy that you sent. May be repeated.")
    ] = None,
) -> None:
    """Check a replay: its seed, and every move, roll, shuffle and reveal. Exits 0 if it holds, 1 if not."""
    from fusefuda.replays import MAX_REPLAY_BYTES, ReplayError, read_replay, verify_replay
    from fusefuda_protocol.plain_text import plain_text

    if commitment is not None:
        commitment = "".join(unicodedata.normalize("NFKC", commitment).lower().split())
    remembered = [_seat_and_text(each) for each in entropy or ()]
    try:
        with file.open("rb") as opened:
            replay = read_replay(opened.read(MAX_REPLAY_BYTES + 1))
        for finding in verify_replay(replay, commitment=commitment, entropy=remembered):
            typer.echo(plain_text(finding))
    except (OSError, ReplayError) as error:
        typer.echo(plain_text(f"{file}: {error.strerror if isinstance(error, OSError) else error}"), err=True)
        raise typer.Exit(1) from None
    typer.echo("The replay holds.")


def _seat_and_text(given: str) -> tuple[str | None, str]:
    named = re.fullmatch(r"(p\d+)=(.*)", given, re.DOTALL)
    return (named[1], named[2]) if named else (None, given)
