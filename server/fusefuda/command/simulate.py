"""`fusefuda simulate`: bots against bots."""

import unicodedata
from pathlib import Path
from typing import Annotated

import typer


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The id of an installed game.")],
    matches: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many matches to play.")] = 100,
    seed: Annotated[str, typer.Option(help="The same seed gives the same figures.")] = "0",
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="[WHO=]LEVEL", help="random, easy, normal or hard, for all or a seat or side."),
    ] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A room option.")] = None,
    pack: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A pack in place of the game's own.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes. Default: one for each core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")] = False,
) -> None:
    """Play bots against bots, and report who wins, how, how soon and with what."""
    import msgspec
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from fusefuda import simulation
    from fusefuda.library import LibraryError, builtin_game, builtin_games, game_from_file, game_named
    from fusefuda.simulation.report import report_tables
    from fusefuda.simulation.running import options_for, picks_in

    players = {"*": "normal"} | {who.lower(): level.lower() for who, level in _pairs(bot, "*").items()}
    given = _pairs(option, None)
    seed = unicodedata.normalize("NFKC", seed)
    errors = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        rules = game_named(game)
        builtin, named = builtin_games(rules), given.get("pack", builtin_game(rules).pack.id).lower()
        if not pack and named not in builtin:
            raise LibraryError(f"{rules.id} has no pack {named!r}. Its own are: {', '.join(builtin)}.")
        chosen = game_from_file(pack) if pack else builtin[named]
        if chosen.id != rules.id:
            raise LibraryError(f"{pack} is a pack for {chosen.id}, not for {rules.id}.")
        options, picks = options_for(chosen, given), picks_in(chosen, given)
        with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as progress:
            task = progress.add_task("Playing", total=matches)
            results = simulation.simulate(
                chosen,
                given,
                players,
                matches=matches,
                seed=seed,
                jobs=jobs,
                on_match=lambda _: progress.advance(task),
            )
    except (LibraryError, simulation.SimulationError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    summary = simulation.summarize(results)
    if failed := next((result for result in results if result.first_failure), None):
        typer.echo(f"The first failure was in match {failed.number}. {failed.first_failure}", err=True)
    if as_json:
        setting = {"game": chosen.id, "seed": seed, "options": options, "bots": players}
        setting |= {"picks": picks} if picks else {}
        figures = msgspec.structs.asdict(summary)
        if not summary.ranks:
            del figures["scores"], figures["ranks"]
        typer.echo(msgspec.json.format(msgspec.json.encode(setting | figures)))
        return
    console = Console(highlight=False, markup=False)
    bots = ", ".join(level if who == "*" else f"{who} {level}" for who, level in players.items())
    console.print(f"{chosen.id}, pack {chosen.pack.id}: {matches:,} matches, seed {seed}, bots {bots}")
    for table in report_tables(summary):
        console.print("", table)
    if summary.fallbacks:
        console.print(f"\nIn {summary.fallbacks:,} decisions a bot failed, and chance played for it.")


def _pairs(given: list[str] | None, default_name: str | None) -> dict[str, str]:
    pairs = {}
    for each in given or ():
        name, equals, value = unicodedata.normalize("NFKC", each).rpartition("=")
        if not equals and default_name is None:
            raise typer.BadParameter(
                f"write NAME=VALUE, such as players=2, not {each!r}", param_hint="--option"
            )
        pairs[name.strip() or default_name or ""] = value.strip()
    return pairs
