"""`fusefuda translation`: start a translation, and check one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from fusefuda.packs.translating import Source

app = typer.Typer(help="Translate the clients or a game, and see what is lacking.", no_args_is_help=True)

_File = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="fr.toml for the clients; GAME.fr.toml for a game.", readable=False),
]
_Packs = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Take in the texts of these packs too.")]
_HEADING = "# Translate a line and take away its #. Keep each {placeholder} as it is.\n"


@app.command()
def start(file: _File, packs: _Packs = None) -> None:
    """Write a new file that has every text, ready to translate."""
    from fusefuda.library import LibraryError
    from fusefuda.packs.translating import line_to_translate
    from fusefuda_protocol.translations import FOLDER_VARIABLE, TextFileError, subject_of

    try:
        sources = _sources(subject_of(file)[0], packs)
        lines = [f"{line_to_translate(key, source)}\n" for key, source in sources.items()]
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as opened:
            opened.writelines([_HEADING, *lines])
    except (LibraryError, TextFileError, OSError) as error:
        cause = f"{file}: {error.strerror}. Nothing was written." if isinstance(error, OSError) else error
        typer.echo(cause, err=True)
        raise typer.Exit(1) from None
    typer.echo(f"Wrote {file}, with {len(lines)} texts. To use it, set {FOLDER_VARIABLE} to its folder.")


@app.command()
def check(file: _File, packs: _Packs = None) -> None:
    """List the texts that a translation lacks. Exits 1 if a key or a placeholder is wrong."""
    from fusefuda.library import LibraryError
    from fusefuda.packs.translating import faults, lacking, line_to_translate
    from fusefuda_protocol.translations import TextFileError, read_translation, subject_of

    try:
        (game, language), lines = subject_of(file), read_translation(file)
        sources = _sources(game, packs)
        missing = lacking(sources, language, lines)
        for key in missing:
            typer.echo(line_to_translate(key, sources[key]))
        typer.echo(f"# {file.name} lacks {len(missing)} of {len(sources)} texts.")
        if wrong := list(faults(sources, lines)):
            raise TextFileError(file, *wrong)
    except (LibraryError, TextFileError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


def _sources(game: str, packs: Path | None) -> "dict[str, Source]":
    from fusefuda.authoring.project import game_here
    from fusefuda.library import Library, builtin_games, game_type
    from fusefuda.packs.translating import client_sources, game_sources

    if not game:
        return client_sources()
    games = list(builtin_games(game_here(Path.cwd(), game) or game_type(game)).values())
    if packs:
        library = Library.installed(packs)
        games += filter(None, map(library.by_hash, library.offered[game].values()))
    return game_sources(games)
