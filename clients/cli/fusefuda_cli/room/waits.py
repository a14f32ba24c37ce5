"""For whom the table waits, and what will come of it, in words."""

from fusefuda_cli.room.deadlines import MISSES_TO_FORFEIT
from fusefuda_cli.room.rated import lobby_lines
from fusefuda_cli.scene import Scene
from fusefuda_protocol.views import RoomView


def wait_lines(scene: Scene, time_to_get_ready: str = "") -> list[str]:
    if "event" in scene.room and scene.room["phase"] != "playing":
        left = [scene.words("tournament.wait", left=time_to_get_ready)] if time_to_get_ready else []
        return [_at_an_event(scene, bool(left)), *left, *lobby_lines(scene)]
    waits = {"lobby": _in_lobby, "playing": _in_match, "over": _after_match}[scene.room["phase"]](scene)
    return [*lobby_lines(scene), *waits]


def absent(room: RoomView) -> list[str]:
    return [seat for seat, member in room["members"].items() if not (member["connected"] or "bot" in member)]


def _at_an_event(scene: Scene, counting_down: bool) -> str:
    room, words, event = scene.room, scene.words, scene.room["event"]
    parts = [words("tournament.table", table=words.say("tournament.table.of", event))]
    if event.get("called_off"):
        parts.append(words.say("tournament.table.called_off"))
    elif room["phase"] == "lobby" and scene.seat and not room["members"][scene.seat].get("ready"):
        parts.append(words.say("tournament.table.ready"))
    elif counting_down and scene.seat:
        parts.append(words.say("tournament.table.awaiting"))
    return words.sentences(parts)


def _in_lobby(scene: Scene) -> list[str]:
    room, words, away = scene.room, scene.words, absent(scene.room)
    if "pace" in room:
        return [words("wait.slow_lobby")] if scene.seat else []
    if not away or "waits" not in room:
        return []
    if room.get("host") in away:
        return [words("wait.host", seat=room["host"], seconds=f"{room['waits']['away']:g}")]
    return [words("wait.seat.host" if room.get("host") == scene.seat else "wait.seat", seats=away)]


def _in_match(scene: Scene) -> list[str]:
    room, words = scene.room, scene.words
    owing = [seat for seat in absent(room) if seat in room.get("asked", ())]
    if not owing or "waits" not in room or "pace" in room:
        return []
    if claimable := list(scene.view.get("can", {}).get("claim", ())):
        return [words("wait.overdue", seats=claimable)]
    return [words("wait.move", seats=owing, seconds=f"{room['waits']['claim']:g}")]


def _given_up(room: RoomView, seat: str) -> bool:
    """Whether a rematch goes ahead without that player."""
    return room["members"][seat].get("gone") or room.get("missed", {}).get(seat, 0) >= MISSES_TO_FORFEIT


def _after_match(scene: Scene) -> list[str]:
    room, words, asked = scene.room, scene.words, scene.room.get("rematch", {})
    if "next" in room:
        left_behind = scene.seat is not None and scene.seat not in asked
        return [words("rematch.moved", code=room["next"])] if left_behind else []
    if not asked:
        return []
    awaited = [
        seat
        for seat, member in room["members"].items()
        if seat not in asked and "bot" not in member and not _given_up(room, seat)
    ]
    parts = [words("rematch.asked", seats=list(asked))]
    if awaited:
        parts.append(words("waiting.for", names=[scene.player(seat) for seat in awaited]))
    leaving = [seat for seat in absent(room) if seat in awaited]
    if leaving and "waits" in room and "pace" not in room:
        parts.append(words("rematch.absent", seats=leaving, seconds=f"{room['waits']['away']:g}"))
    if len(set((sides := room.get("rematch_sides", {})).values())) > 1:
        coming = (seat for seat in sides if seat in (*asked, *awaited) or "bot" in room["members"][seat])
        each = (words("rematch.side", seat=seat, side=sides[seat]) for seat in coming)
        parts.append(words("rematch.sides", sides=words.listing(each)))
    return [words.sentences(parts)]
