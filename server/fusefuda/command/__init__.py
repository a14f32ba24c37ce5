"""The `fusefuda` command. Each subcommand imports what it needs when it runs, so `--help` is quick."""

from typing import Annotated

import typer

from fusefuda.command import admin, pack, store, translation
from fusefuda.command.authoring import dev, new_game
from fusefuda.command.play import play
from fusefuda.command.review import review
from fusefuda.command.serve import serve
from fusefuda.command.simulate import simulate
from fusefuda.command.verify import verify

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play)
app.command()(review)
app.command()(serve)
app.command()(simulate)
app.command()(verify)
app.command()(new_game)
app.command()(dev)
app.add_typer(admin.app, name="admin")
app.add_typer(pack.app, name="pack")
app.add_typer(store.app, name="store")
app.add_typer(translation.app, name="translation")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"fusefuda {version('fusefuda')}")
        raise typer.Exit


@app.callback()
def _fusefuda(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Online matches of tabletop games with secrets."""


def main() -> None:
    app(prog_name="fusefuda")
