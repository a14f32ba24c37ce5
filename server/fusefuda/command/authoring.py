"""`fusefuda new-game` and `fusefuda dev`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer


def new_game(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The game's id and folder, such as my-game.")],
) -> None:
    """Write a small working game, with a test, into the folder NAME."""
    from fusefuda.authoring.new_game import CannotWrite, write_plug_in

    try:
        written = write_plug_in(Path(name))
    except CannotWrite as error:
        raise SystemExit(str(error)) from None
    for path in written:
        typer.echo(f"Wrote {path}")
    typer.echo(f"To play it:\n  cd {shlex.quote(name)}\n  fusefuda dev")


def dev(
    port: Annotated[
        int, typer.Option(help="Port to listen on; 0 picks a free one.", min=0, max=65535)
    ] = 8000,
) -> None:
    """Serve the game in this folder to this machine, show every seat, and reload on a save."""
    from fusefuda.app.network import listening
    from fusefuda.authoring import project, reloading
    from fusefuda.library import LibraryError

    try:
        project.declared_games(Path.cwd())
        listener = listening.listen("127.0.0.1", port)
    except (LibraryError, listening.CannotListen) as error:
        raise SystemExit(str(error)) from None
    listening.announce(f"Open http://127.0.0.1:{listener.getsockname()[1]}/dev to play. Ctrl-C stops it.")
    reloading.run(Path.cwd(), listener)
