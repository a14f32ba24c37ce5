"""`fusefuda store`: moving and backing up stores."""

from typing import Annotated

import typer

app = typer.Typer(help="Move or back up a store.", no_args_is_help=True)


@app.command()
def copy(
    source: Annotated[
        str, typer.Argument(metavar="FROM", help="The URL of the store to read. It may be in use.")
    ],
    target: Annotated[str, typer.Argument(metavar="TO", help="The URL of a new or empty store.")],
) -> None:
    """Copy every room, pack, profile and listing, each with the lifetime it has left."""
    import asyncio

    from fusefuda.store import StoreError, StoreUnavailable
    from fusefuda.store.copying import copy_between

    try:
        rooms, keys = asyncio.run(copy_between(source, target))
    except StoreError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    except StoreUnavailable as error:
        typer.echo(f"The copy is incomplete; empty the target before trying again. {error}", err=True)
        raise typer.Exit(1) from None
    typer.echo(f"Copied {rooms} room{'s' * (rooms != 1)} and {keys} key{'s' * (keys != 1)}.")
