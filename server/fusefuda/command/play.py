"""`fusefuda play`: the terminal client, with a private server if none is named."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from fusefuda_protocol.bodies import PackFile

_option = partial(typer.Option, show_default=False)


def _games(incomplete: str) -> list[str]:
    from importlib.metadata import entry_points

    return _among(*sorted(entry_points(group="fusefuda.games").names))(incomplete)


def _among(*values: str) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [value for value in values if value.startswith(incomplete)]

    return complete


def _languages(incomplete: str) -> list[str]:
    from fusefuda_protocol.texts import languages

    return _among(*languages())(incomplete)


def resolve_pack(pack: dict[str, Any]) -> "PackFile | None":
    """A replay's pack as a server would send it. None if no installed game can read it."""
    from fusefuda.library import LibraryError, game_type, pack_file
    from fusefuda.packs.reader import PackError, pack_from_table

    try:
        rules = game_type(str(pack.get("game")))
        return pack_file(rules(pack_from_table(pack, {rules.id: rules.pack_type})))
    except (LibraryError, PackError, ValueError):
        return None


def _check_packs(folder: Path, server: str | None) -> None:
    """The private server's failure would show only its last line, so every mistake is told here first."""
    from fusefuda.library import Library, LibraryError

    try:
        if server:
            raise LibraryError("--packs is for the private server, so it cannot go with --server.")
        Library.installed(folder)
    except LibraryError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None


def play(
    invitation: Annotated[
        str | None,
        typer.Argument(metavar="CODE|LINK", help="A room, a pairing code, or a club's link."),
    ] = None,
    server: Annotated[
        str | None,
        _option(help="The server; else a private one is started.", metavar="URL", envvar="FUSEFUDA_SERVER"),
    ] = None,
    name: Annotated[
        str | None, _option("--name", help="Your name at the table.", metavar="NAME", envvar="FUSEFUDA_NAME")
    ] = None,
    watch: Annotated[bool, _option("--watch", help="Join as a spectator.")] = False,
    resume: Annotated[bool, _option("--resume", help="Go back to your latest unfinished match.")] = False,
    my_games: Annotated[bool, _option("--my-games", help="Print your games, and exit.")] = False,
    replay: Annotated[str | None, _option(help="View a finished match.", metavar="FILE|CODE|LINK")] = None,
    profile: Annotated[
        str | None, _option(help="Switch to another device's profile key.", metavar="KEY")
    ] = None,
    game: Annotated[
        str | None,
        _option("--game", "-g", help="Start a match of this game.", metavar="GAME", autocompletion=_games),
    ] = None,
    quick: Annotated[bool, _option("--quick", help="Find a stranger to play that game.")] = False,
    bots: Annotated[int | None, _option(help="How many seats bots take.", metavar="N", min=0, max=64)] = None,
    level: Annotated[
        str,
        _option(
            help="The bots' level.",
            metavar="easy|normal|hard",
            autocompletion=_among("easy", "normal", "hard"),
        ),
    ] = "normal",
    side: Annotated[
        str | None, _option("--side", help="Your side, if the game has sides.", metavar="SIDE")
    ] = None,
    option: Annotated[
        list[str] | None, _option("--option", "-o", help="A game's option.", metavar="NAME=VALUE")
    ] = None,
    packs: Annotated[
        Path | None, _option(help="A folder of further packs, for the private server.", metavar="FOLDER")
    ] = None,
    clock: Annotated[str | None, _option(help="Minutes each + seconds a turn.", metavar="10+5")] = None,
    pace: Annotated[str | None, _option(help="Days for a turn, in a slow room.", metavar="1-7")] = None,
    rated: Annotated[bool, _option("--rated", help="Play for ratings, if all agree.")] = False,
    listed: Annotated[bool, _option("--listed", help="Show the room in the room list.")] = False,
    no_spectators: Annotated[bool, _option("--no-spectators", help="Let nobody watch.")] = False,
    plain: Annotated[bool, _option("--plain", help="Numbered lines, for screen readers and pipes.")] = False,
    json: Annotated[bool, _option("--json", help="Views and actions as JSON lines.")] = False,
    stay: Annotated[bool, _option("--stay", help="In a pipe, go on after the match ends.")] = False,
    lang: Annotated[
        str | None,
        _option(
            help="The language, such as en or ja.",
            metavar="TAG",
            envvar="FUSEFUDA_LANG",
            autocompletion=_languages,
        ),
    ] = None,
    ascii: Annotated[bool, _option("--ascii", help="Draw with ASCII characters only.")] = False,
) -> None:
    """Play in the terminal: join a room, start a match, or choose from a menu."""
    from fusefuda.command.private_server import PrivateServer
    from fusefuda_cli.launch import launch
    from fusefuda_cli.request import Request

    if packs:
        _check_packs(packs, server)
    request = Request(
        invitation=invitation,
        server=server,
        name=name,
        watch=watch,
        resume=resume,
        my_games=my_games,
        replay=replay,
        profile=profile,
        game=game,
        quick=quick,
        bots=bots,
        level=level,
        side=side,
        options=option or (),
        clock=clock,
        pace=pace,
        rated=rated,
        listed=listed,
        spectators=not no_spectators,
        mode="json" if json else "plain" if plain else "screen",
        stay=stay,
        language=lang,
        ascii=ascii,
    )
    with PrivateServer(packs) as private:
        status = launch(request, private, resolve_pack)
    if status and game and not server:
        _say_if_broken(game)
    raise typer.Exit(status)


def _say_if_broken(game_id: str) -> None:
    """The private server has left such a game out, and nobody sees its log."""
    from fusefuda.library import LibraryError, installed_games, usable_games

    try:
        if game_id in installed_games():
            usable_games(game_id)
    except LibraryError as error:
        typer.echo(str(error), err=True)
