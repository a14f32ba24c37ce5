"""What a room says about ratings, in words."""

from fusefuda_cli.scene import Scene
from fusefuda_protocol.views import RoomView


def is_rated(room: RoomView) -> bool:
    return room.get("rated", False) and "unrated" not in room


def marked(rating: int, provisional: bool) -> str:
    return f"{rating}{'?' * provisional}"


def lobby_lines(scene: Scene) -> list[str]:
    """What getting ready agrees to, or why the match cannot be rated."""
    return _terms(scene) if scene.room["phase"] == "lobby" else []


def rating_lines(scene: Scene, before: RoomView | None) -> list[str]:
    """For the log: whether the match counts, as it begins or is resumed, and then each rating, once."""
    room, say = scene.room, scene.words.say
    if before and before["code"] != room["code"]:
        before = None
    if room["phase"] == "playing" and not (before and before["phase"] == "playing"):
        return [say("rated.setting", {"value": scene.words("yes")})] if is_rated(room) else _terms(scene)
    ratings = {} if before and before.get("ratings") else room.get("ratings", {})
    lines = [
        say(
            "rated.change",
            {
                "name": scene.player(seat),
                "rating": marked(each["rating"], each["provisional"]),
                "change": f"{each['change']:+}",
            },
        )
        for seat, each in ratings.items()
    ]
    return lines + [say("results.provisional")] * any(each["provisional"] for each in ratings.values())


def _terms(scene: Scene) -> list[str]:
    if why := scene.room.get("unrated"):
        return [
            scene.words.say("rated.not_yet" if scene.room["phase"] == "lobby" else "rated.not", {"why": why})
        ]
    return [scene.words.say("rated.terms")] if is_rated(scene.room) else []
