"""`fusefuda admin`: the operator's tools. They work on the store, also while servers use it."""

import json
import sys
import time
from collections.abc import Awaitable, Callable
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from fusefuda.store import Store

app = typer.Typer(help="Look after a server's rooms and people, while it runs.", no_args_is_help=True)

DONE_IN_PART = 3

Url = Annotated[
    str | None,
    typer.Option("--store", help="The server's store.", envvar="FUSEFUDA_STORE", show_default="as for serve"),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before what cannot be undone.")]
Code = Annotated[str, typer.Argument(metavar="CODE", help="A room's code or link.")]
Who = Annotated[str, typer.Argument(metavar="WHO", help="A profile's id, an address or a network.")]
Reason = Annotated[str, typer.Option(help="Why, in words that the players are shown.")]
Length = Annotated[str, typer.Option("--for", help="For how long, as in 30m, 12h or 7d.")]

Result = tuple[dict[str, Any], list[str]]
"""For programs, and for people."""


@app.command()
def rooms(
    name: Annotated[str, typer.Option(help="Only those in which a name contains this.")] = "",
    store: Url = None,
    as_json: Json = False,
    yes: Yes = False,
) -> None:
    """List the rooms, events and leaderboards, with each person's name and profile."""
    from fusefuda.admin import survey
    from fusefuda.rooms.rules.names import name_key

    def wanted(*named: dict[str, Any]) -> bool:
        return not name or any(name_key(name) in name_key(each["name"]) for each in named)

    def line(place: str, person: dict[str, Any]) -> str:
        profile = (person["profile"] or ("bot" if person.get("bot") else "no profile"))[:16]
        return f"  {place:9}  {profile:16}  {person['name']!r}"

    async def work(opened: "Store") -> Result:
        found = [
            each
            for each in await survey.rooms(opened, _warn)
            if wanted(*each["players"], *each["spectators"])
        ]
        events = [each for each in await survey.events(opened) if wanted(each, *each["players"])]
        lines = []
        for room in found:
            marks = [mark for mark in ("listed", "unlisted", "slow") if room[mark]]
            lines.append("  ".join([room["code"], room["game"], room["phase"], *marks]))
            lines += [
                line(each.get("seat", "spectator"), each) for each in (*room["players"], *room["spectators"])
            ]
        for event in events:
            lines.append("{code}  {game}  event  {name!r}".format(**event))
            lines.append(f"  organiser  {(event['organiser'] or 'no profile')[:16]}")
            lines += [line("player", each) for each in event["players"]]
        ranked = [each for each in await survey.leaderboard_names(opened) if wanted(each)]
        for game, rows in groupby(ranked, key=lambda each: each["game"]):
            lines += [f"{game}  leaderboard", *(line("player", each) for each in rows)]
        return {"rooms": found, "events": events, "leaderboards": ranked}, lines or ["Nothing was found."]

    _run(store, as_json, work, writes=False)


@app.command()
def close(
    code: Code, reason: Reason = "", store: Url = None, as_json: Json = False, yes: Yes = False
) -> None:
    """Close a room or an event for good, and tell its players why."""
    from fusefuda.admin import amending, typed
    from fusefuda.rooms.rules.room import Room
    from fusefuda.tournaments import storage

    async def work(opened: "Store") -> Result:
        line = typed.line_in(reason)
        found = await typed.room_or_tournament_named(opened, code)
        if isinstance(found, Room):
            _confirm(f"Close room {found.code} ({found.game}, {found.phase})?", yes)
            await amending.close(opened, found.code, line)
            return {"closed": found.code}, [f"Room {found.code} is closed."]
        _confirm(f"Close event {found.code} ({found.terms.name!r}), with its standings and open tables?", yes)
        # A round may have begun while the question waited.
        await amending.close_tournament(opened, await storage.load(opened, found.code), line)
        return {"closed": found.code}, [f"Event {found.code} is closed."]

    _run(store, as_json, work)


@app.command()
def unlist(code: Code, store: Url = None, as_json: Json = False, yes: Yes = False) -> None:
    """Take a room off the public list for good. Its match goes on."""
    from fusefuda.admin import amending, typed

    async def work(opened: "Store") -> Result:
        room = await typed.room_to_unlist(opened, code)
        _confirm(f"Take room {room.code} off the public list?", yes)
        await amending.unlist(opened, room.code)
        return {"unlisted": room.code}, [f"Room {room.code} is off the public list."]

    _run(store, as_json, work)


@app.command()
def ban(
    who: Who,
    length: Length = "1d",
    reason: Reason = "",
    store: Url = None,
    as_json: Json = False,
    yes: Yes = False,
) -> None:
    """Keep a profile, an address or a network out for a time, and close its sockets."""
    from fusefuda.admin import bans, orders, typed

    async def work(opened: "Store") -> Result:
        until = _now() + typed.milliseconds_in(length)
        target = await bans.ban(opened, who, _now(), until, typed.line_in(reason))
        end = orders.moment(until)
        return {"banned": target, "until": end}, [f"{target} is banned until {end}."]

    _run(store, as_json, work)


@app.command()
def unban(who: Who, store: Url = None, as_json: Json = False, yes: Yes = False) -> None:
    """Lift a ban."""
    from fusefuda.admin import bans

    async def work(opened: "Store") -> Result:
        target = await bans.unban(opened, who, _now())
        return {"unbanned": target}, [f"The ban of {target} is lifted."]

    _run(store, as_json, work)


@app.command()
def forget(
    profile: Annotated[str, typer.Argument(metavar="PROFILE", help="Its id, as `rooms` shows it.")],
    store: Url = None,
    as_json: Json = False,
    yes: Yes = False,
) -> None:
    """Erase a person's profile, names and chat. Exits with 3 if something damaged had to be skipped."""
    from fusefuda import profiles
    from fusefuda.admin import forgetting, typed

    skipped: list[str] = []

    async def work(opened: "Store") -> Result:
        found = await typed.profile_named(opened, profile)
        traces = await forgetting.trace(opened, found, skipped.append)
        names, codes = ", ".join(map(repr, sorted(traces.names))) or "no name", sorted(traces.rooms)
        where = f"{len(codes)} room{'s' * (len(codes) != 1)}"
        _confirm(f"Erase profile {found.id[:16]} ({names}), which was in {where}?", yes)
        # She is traced anew, since the question may have waited long for its answer.
        left = [*await forgetting.forget(opened, await profiles.find(opened, found.id)), *skipped]
        result = {"forgotten": found.id, "rooms": codes, "left": left}
        return result, [f"Profile {found.id[:16]} is erased, also from {where}.", *left]

    _run(store, as_json, work)
    if skipped:
        raise typer.Exit(DONE_IN_PART)


@app.command()
def notice(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What everyone is shown.")] = "",
    length: Length = "1h",
    clear: Annotated[bool, typer.Option("--clear", help="Take the notice down.")] = False,
    store: Url = None,
    as_json: Json = False,
    yes: Yes = False,
) -> None:
    """Show a banner in both clients for a time."""
    from fusefuda.admin import orders, typed
    from fusefuda.engine import replace

    async def work(opened: "Store") -> Result:
        line, until = typed.line_in(text), _now() + typed.milliseconds_in(length)
        if clear == bool(line):
            raise typed.Mistake("Give either the notice's text or --clear.")
        await orders.change(opened, _now(), lambda given: replace(given, notice=line, notice_until=until))
        if clear:
            return {"notice": None}, ["There is no notice now."]
        end = orders.moment(until)
        return {"notice": {"text": line, "until": end}}, [f"The notice is shown until {end}."]

    _run(store, as_json, work)


@app.command()
def stats(store: Url = None, as_json: Json = False, yes: Yes = False) -> None:
    """Count the rooms and profiles, and show the bans and the notice."""
    from fusefuda.admin import survey

    async def work(opened: "Store") -> Result:
        counts = await survey.stats(opened, _now(), _warn)
        lines = [f"Rooms: {counts['rooms']} ({counts['listed']} public, {counts['attended']} with people in)"]
        lines += [
            f"  {kind}: {count}" for part in ("phases", "games") for kind, count in counts[part].items()
        ]
        lines += [f"Profiles: {counts['profiles']}", f"Bans: {len(counts['bans'])}"]
        lines += ["  {target} until {until}  {reason}".format(**each).rstrip() for each in counts["bans"]]
        shown = counts["notice"]
        return counts, [*lines, "Notice until {until}: {text}".format(**shown) if shown else "Notice: none"]

    _run(store, as_json, work, writes=False)


def _run(
    url: str | None, as_json: bool, work: Callable[["Store"], Awaitable[Result]], *, writes: bool = True
) -> None:
    import asyncio
    from contextlib import AsyncExitStack

    from fusefuda.admin.typed import Mistake
    from fusefuda.store import StoreDamaged, StoreError, StoreUnavailable, default_url, store_at
    from fusefuda.store.interface import NewerFormat

    async def on_store() -> Result:
        async with AsyncExitStack() as stack:
            # It is opened to read first, which fails where opening it to write would make a new store.
            for as_source in (True, False) if writes else (True,):
                await stack.aclose()
                store = store_at(default_url() if url is None else url, as_source=as_source)
                stack.push_async_callback(store.close)
                await store.open()
            return await work(store)

    try:
        # Not `asyncio.run`, whose handling of Ctrl+C would let a question go on waiting for its answer.
        loop = asyncio.new_event_loop()
        try:
            result, lines = loop.run_until_complete(on_store())
        finally:
            loop.close()
    except (Mistake, StoreError, StoreUnavailable, StoreDamaged, NewerFormat) as error:
        message = str(error) or "A later version of Fusefuda stored that. Use its `admin`."
        if as_json:
            typer.echo(json.dumps({"error": message}))
        _warn(message)
        raise typer.Exit(1) from None
    typer.echo(json.dumps(result, indent=2) if as_json else "\n".join(lines))


def _confirm(question: str, yes: bool) -> None:
    from fusefuda.admin.typed import Mistake, folded

    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Mistake(f"{question} It cannot be undone, and there is no terminal to ask in. Add --yes.")
    typer.echo(f"{question} It cannot be undone. [y/N] ", nl=False, err=True)
    if folded(sys.stdin.readline()) not in ("y", "yes"):
        raise Mistake("Nothing was changed.")


def _warn(line: str) -> None:
    typer.echo(line, err=True)


def _now() -> int:
    return time.time_ns() // 1_000_000
