"""`fusefuda pack`: start a content pack, and check one."""

import re
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

app = typer.Typer(help="Start a content pack of your own, and check it.", no_args_is_help=True)


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Packs, in TOML.", readable=False)],
) -> None:
    """Name every mistake in a pack, then try it in play. Exits 0 if it is sound, 1 if not."""
    from fusefuda.engine.packs import pack_hash
    from fusefuda.library import LibraryError, game_from_file
    from fusefuda.simulation.playtest import playtest

    sound = True
    for file in files:
        try:
            game = game_from_file(file)
            complaints = [f"{file}: {trouble}" for trouble in playtest(game)]
        except LibraryError as error:
            complaints = [str(error)]
        if complaints:
            sound = False
            typer.echo("\n".join(complaints), err=True)
        else:
            typer.echo(
                f"{file}: no mistakes. Pack {game.pack.id} for {game.id}, hash {pack_hash(game.pack)[:12]}."
            )
    raise typer.Exit(0 if sound else 1)


@app.command()
def export(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The id of an installed game.")],
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A new file. Without it, the screen.")
    ] = None,
    pack_id: Annotated[str, typer.Option("--id", help="The id of your pack.")] = "custom",
    extend: Annotated[
        bool, typer.Option("--extend", help="Write a few lines that extend the pack, in place of a copy.")
    ] = False,
) -> None:
    """Write out a game's built-in pack under a new id, as a starting point."""
    import msgspec

    from fusefuda.engine import Pack
    from fusefuda.library import LibraryError, builtin_game, builtin_pack_file, game_named

    try:
        rules = game_named(game)
        original = builtin_game(rules).pack
        pack_id = pack_id.strip()
        msgspec.convert({"format": 1, "game": rules.id, "id": pack_id, "name": {"en": ""}}, Pack)
        own_id, own_name = f'id = "{pack_id}"', f'name = {{ en = "{pack_id}" }}'
        # A copy would lack the pictures' files, which a pack that extends inherits.
        if extend or original.picture_urls:
            head = f'format = {original.format}\ngame = "{rules.id}"\n{own_id}\n{own_name}\n'
            text = f'{head}extends = "{original.id}"\n\n# Below, write only what differs.\n'
        else:
            head, *tables = re.split(r"(?m)^(?=\[)", builtin_pack_file(rules).read_text("utf-8-sig"))
            head = re.sub(r"(?m)^id\s*=.*$", own_id, head, count=1)
            text = re.sub(r"(?m)^name\s*=.*$", own_name, head, count=1) + "".join(tables)
        data = text.encode()
        if file is None:
            sys.stdout.buffer.write(data)
            return
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as opened:
            opened.write(data)
    except (msgspec.ValidationError, UnicodeError):
        _fail("A pack's id is up to 40 small letters, digits, - and _.")
    except LibraryError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{file}: {error.strerror}. Nothing was written.")
    typer.echo(f"Wrote {file}. Edit it, then run: fusefuda pack check {file}")


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
