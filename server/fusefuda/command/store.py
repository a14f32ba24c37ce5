"""`fusefuda store`: moving, backing up and checking stores."""

from collections.abc import Coroutine
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from fusefuda.store.checking import Decoders

app = typer.Typer(help="Move, back up or check a store.", no_args_is_help=True)

DAMAGED = 1
COPIED_IN_PART = 3
"""Not 1, which says that there is no copy, nor 2, which is a mistake in the command line."""


@app.command()
def copy(
    source: Annotated[
        str, typer.Argument(metavar="FROM", help="The URL of the store to read. It may be in use.")
    ],
    target: Annotated[str, typer.Argument(metavar="TO", help="The URL of a new or empty store.")],
) -> None:
    """Copy every room, pack, profile and listing, each with the lifetime it has left.

    What is damaged is named, and skipped unless it can still be played. The exit status is then 3.
    """
    from fusefuda.store.copying import copy_between

    damage = _Damage()
    copied = _run(
        copy_between(source, target, _decoders(), damage.tell),
        "The copy is incomplete; empty the target before trying again.",
    )
    typer.echo(f"Copied {copied}{', and skipped what cannot be used' * damage.found}.")
    if damage.found:
        raise typer.Exit(COPIED_IN_PART)


@app.command()
def check(
    url: Annotated[str, typer.Argument(metavar="URL", help="The URL of the store. It may be in use.")],
) -> None:
    """Read every room and key, and name the damaged ones. Changes nothing. Exits with 1 unless sound."""
    from fusefuda.store import checking

    damage = _Damage()
    read = _run(checking.check(url, _decoders(), damage.tell), "The check is incomplete.")
    if damage.found:
        typer.echo(f"The store is damaged. `fusefuda store copy` can save {read}.")
        raise typer.Exit(DAMAGED)
    typer.echo(f"The store is sound: {read}.")


class _Damage:
    found = False

    def tell(self, line: str) -> None:
        self.found = True
        typer.echo(line, err=True)


def _run(work: Coroutine[Any, Any, tuple[int, int]], if_cut_short: str) -> str:
    """Says how many rooms and keys `work` counted."""
    import asyncio

    from fusefuda.store import StoreDamaged, StoreError, StoreUnavailable

    try:
        rooms, keys = asyncio.run(work)
    except StoreError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    except (StoreUnavailable, StoreDamaged) as error:
        typer.echo(f"{if_cut_short} {error}", err=True)
        raise typer.Exit(1) from None
    return f"{rooms} room{'s' * (rooms != 1)} and {keys} key{'s' * (keys != 1)}"


def _decoders() -> "Decoders":
    from fusefuda.rooms.storage import soundness
    from fusefuda.store.checking import Decoders

    return Decoders(soundness.decode_journal, soundness.decode_key, soundness.loads)
