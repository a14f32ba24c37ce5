"""A lesson in a room: whose move the script wants, what the learner is told, and the way back to it."""

from typing import Any

from fusefuda.engine import Action, Prompt, Refusal, Seat, Viewer, private, replace
from fusefuda.engine.referee import ActMove, Move, Position
from fusefuda.rooms.rules import practice
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.room import Guide, Room


def guide_of(room: Room) -> Guide | None:
    """The lesson that is under way."""
    guide = room.guide
    return guide if guide and room.match and guide.played < len(guide.cues) else None


def scripted_action(live: LiveRoom, seat: Seat) -> Action | None:
    """What the script wants of this seat now."""
    guide = guide_of(live.room)
    if guide is None or guide.astray or (cue := guide.cues[guide.played]).seat != seat:
        return None
    prompt = live.prompts.get(seat)
    return prompt.offered(cue.action) if prompt else None


def holds_back(live: LiveRoom, seat: Seat) -> bool:
    """Bots wait for their cue, so that the board stays as the caption describes it."""
    return guide_of(live.room) is not None and scripted_action(live, seat) is None


def followed(room: Room, move: Move) -> Guide | None:
    """The room's guide once `move` is made."""
    guide = guide_of(room)
    if guide is None or guide.astray:
        return room.guide
    cue = guide.cues[guide.played]
    if move == ActMove(cue.seat, cue.action):
        return replace(guide, played=guide.played + 1)
    return replace(guide, astray=True)


def retry(live: LiveRoom, seat: Seat) -> Change | None:
    """Back to where the script was left. None if it was not, so a double click does no harm."""
    room = live.room
    if room.guide is None:
        raise Refusal("not_allowed", "This room is not a lesson.", {"variant": "no_lesson"})
    guide = guide_of(room)
    if guide is None or not _is_off_script(live, guide):
        return None
    position = _scripted_position(live, guide)
    if position is None:
        # The rules have changed under the lesson. What is left is a practice match against bots.
        after = live.with_room(replace(room, guide=None))
        return Change(after, [private([seat], "lesson_outdated")], actor=seat)
    room = replace(
        room,
        match=replace(position.match, undo_seat=None, undo={}),
        outcome=None,
        forfeits={},
        revision=live.game.revision,
        guide=replace(guide, astray=False),
    )
    return Change(LiveRoom(room, live.game), [private([seat], "lesson_retried")], actor=seat)


def shown(live: LiveRoom, viewer: Viewer) -> dict[str, Any] | None:
    """Only the learner is shown her lesson, since its captions may tell her side's secrets."""
    guide = live.room.guide
    if guide is None or live.room.match is None or viewer != guide.seat:
        return None
    steps = sum(cue.caption is not None for cue in guide.cues)
    taken = sum(cue.caption is not None for cue in guide.cues[: guide.played])
    part: dict[str, Any] = {"id": guide.lesson, "step": taken, "steps": steps}
    if guide.played == len(guide.cues):
        return part | {"caption": guide.closing, "done": True, "offer": guide.offer}
    cue = guide.cues[guide.played]
    part["step"] += cue.caption is not None
    if _is_off_script(live, guide):
        return part | {"caption": "lesson.astray", "astray": True, "point": {"retry": True}}
    if cue.caption is None:
        return part | {"caption": "lesson.watch"}
    return part | {"caption": cue.caption, "point": _point(live.prompts[viewer], cue.action)}


def _is_off_script(live: LiveRoom, guide: Guide) -> bool:
    return scripted_action(live, guide.cues[guide.played].seat) is None


def _scripted_position(live: LiveRoom, guide: Guide) -> Position | None:
    """None if the rules no longer allow the script up to and with its next move."""
    positions = [practice.opening(live)]
    try:
        for cue in guide.cues[: guide.played + 1]:
            positions.append(live.referee.play(positions[-1], ActMove(cue.seat, cue.action)))
    except Refusal:
        return None
    return positions[-2]


def _point(prompt: Prompt, action: Action) -> dict[str, Any]:
    choice = prompt.choice_of(action)
    assert choice is not None
    name = next(name for name, each in prompt.choices.items() if each is choice)
    picks = {field: action[field] for field in choice.pick}
    return {"choice": name, "pick": picks} if picks else {"choice": name}
