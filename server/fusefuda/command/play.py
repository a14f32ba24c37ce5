"""`fusefuda play`: the terminal client, with a private server if none is named."""

from typing import Annotated, Any

import typer

_NEW = "A new match"
_DISPLAY = "Display"


def _games(incomplete: str) -> list[str]:
    from importlib.metadata import entry_points

    return sorted(name for name in entry_points(group="fusefuda.games").names if name.startswith(incomplete))


def _option(
    *names: str, help: str, panel: str | None = None, values: tuple[str, ...] = (), **more: Any
) -> Any:
    def complete(incomplete: str) -> list[str]:
        return [value for value in values if value.startswith(incomplete)]

    if values:
        more |= {"autocompletion": complete, "metavar": "|".join(values)}
    return typer.Option(*names, help=help, rich_help_panel=panel, show_default=False, **more)


def play(
    invitation: Annotated[
        str | None, typer.Argument(metavar="[CODE or LINK]", help="The room to join.", show_default=False)
    ] = None,
    server: Annotated[
        str | None,
        _option(
            help="The server. Without one, a private one is started.", metavar="URL", envvar="FUSEFUDA_SERVER"
        ),
    ] = None,
    name: Annotated[str | None, _option(help="Your name at the table.", envvar="FUSEFUDA_NAME")] = None,
    watch: Annotated[bool, _option("--watch", help="Join as a spectator.")] = False,
    resume: Annotated[bool, _option("--resume", help="Go back to your latest unfinished match.")] = False,
    replay: Annotated[str | None, _option(help="View a finished match.", metavar="FILE|CODE|LINK")] = None,
    profile: Annotated[
        str | None, _option(help="Adopt a profile key from another device.", metavar="KEY")
    ] = None,
    game: Annotated[
        str | None,
        _option(
            "--game",
            "-g",
            help="Start a match of this game: dungeon, maiden.",
            panel=_NEW,
            autocompletion=_games,
        ),
    ] = None,
    quick: Annotated[bool, _option("--quick", help="Find a stranger to play.", panel=_NEW)] = False,
    bots: Annotated[int | None, _option(help="How many seats bots take.", panel=_NEW, min=0, max=64)] = None,
    level: Annotated[
        str, _option(help="The bots' level.", panel=_NEW, values=("easy", "normal", "hard"))
    ] = "normal",
    side: Annotated[str | None, _option(help="Your side, such as heroes or master.", panel=_NEW)] = None,
    option: Annotated[
        list[str] | None,
        _option("--option", "-o", help="A game option; repeatable.", panel=_NEW, metavar="NAME=VALUE"),
    ] = None,
    clock: Annotated[
        str | None, _option(help="Minutes each + seconds a turn.", panel=_NEW, metavar="10+5")
    ] = None,
    listed: Annotated[bool, _option("--listed", help="Show the room in the room list.", panel=_NEW)] = False,
    no_spectators: Annotated[bool, _option("--no-spectators", help="Let nobody watch.", panel=_NEW)] = False,
    plain: Annotated[
        bool, _option("--plain", help="Numbered lines, for screen readers and pipes.", panel=_DISPLAY)
    ] = False,
    json: Annotated[bool, _option("--json", help="Views and actions as JSON lines.", panel=_DISPLAY)] = False,
    stay: Annotated[
        bool, _option("--stay", help="In a pipe, go on after the match ends.", panel=_DISPLAY)
    ] = False,
    lang: Annotated[
        str | None,
        _option(
            help="The language, if not the locale's.",
            panel=_DISPLAY,
            values=("en", "ja"),
            envvar="FUSEFUDA_LANG",
        ),
    ] = None,
    ascii: Annotated[
        bool, _option("--ascii", help="Draw with ASCII characters only.", panel=_DISPLAY)
    ] = False,
) -> None:
    """Play in the terminal: join a room, start a match, or choose from a menu."""
    from fusefuda.command.private_server import PrivateServer
    from fusefuda_cli.launch import launch
    from fusefuda_cli.request import Request

    request = Request(
        invitation=invitation,
        server=server,
        name=name,
        watch=watch,
        resume=resume,
        replay=replay,
        profile=profile,
        game=game,
        quick=quick,
        bots=bots,
        level=level,
        side=side,
        options=option or (),
        clock=clock,
        listed=listed,
        spectators=not no_spectators,
        mode="json" if json else "plain" if plain else "screen",
        stay=stay,
        language=lang,
        ascii=ascii,
    )
    with PrivateServer() as private:
        status = launch(request, private)
    raise typer.Exit(status)
