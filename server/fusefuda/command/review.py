"""`fusefuda review`: the chances, the costliest decisions and the secrets of a finished match."""

from pathlib import Path
from typing import Annotated

import typer


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay, as downloaded.", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="JSON in place of text.")] = False,
    lang: Annotated[str, typer.Option(metavar="TAG", help="The text's language, such as en or ja.")] = "en",
) -> None:
    """Review a finished match from its replay. Exits 1, with the reason, if it cannot be reviewed."""
    import msgspec

    from fusefuda.library import entries_of
    from fusefuda.replays import MAX_REPLAY_BYTES, ReplayError, read_replay
    from fusefuda.review import NotReviewable, game_of, review_replay
    from fusefuda.review.report import report
    from fusefuda_protocol.plain_text import plain_text
    from fusefuda_protocol.texts import Texts, language_named

    try:
        lang = language_named(lang)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--lang") from None
    try:
        with file.open("rb") as opened:
            replay = read_replay(opened.read(MAX_REPLAY_BYTES + 1))
        found = review_replay(replay)
    except (OSError, ReplayError, NotReviewable) as error:
        typer.echo(plain_text(f"{file}: {error.strerror if isinstance(error, OSError) else error}"), err=True)
        raise typer.Exit(1) from None
    if as_json:
        typer.echo(msgspec.json.encode(found))
        return
    for line in report(found, Texts(lang, entries_of(game_of(replay)))):
        typer.echo("  " * line.depth + plain_text(line.text))
