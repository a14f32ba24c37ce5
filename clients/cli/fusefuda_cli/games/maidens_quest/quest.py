"""One player's quest in words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from fusefuda_cli.scene import Scene

Facts = Mapping[str, Any]


def icons(scene: Scene, ids: Iterable[str]) -> str:
    named = [counted_icon(scene, id, count) for id, count in Counter(ids).items()]
    return scene.words.listing(named) or scene.words("nothing")


def counted_icon(scene: Scene, id: str, count: int) -> str:
    return scene.words.name("icon", id) + (f" x{count}" if count > 1 else "")


def standing(scene: Scene, seat: str) -> str:
    quest = scene.game["quests"][seat]
    key = "maiden.ended" if "ending" in quest else "maiden.standing"
    return scene.words(key, **quest, seat=seat)


def title(scene: Scene, met: Facts) -> str:
    words = scene.words
    if "helping" in met:
        return words("maiden.helping", seat=met["helping"])
    if "level" not in met:
        return words("maiden.own_encounter", card=met["card"])
    return words("maiden.final" if met.get("wins_game") else "maiden.obstacle", **met)


def term(scene: Scene, facts: Facts) -> str:
    named = "/".join(scene.words.name("icon", icon) for icon in facts["icons"])
    return f"{named} {facts['have']}/{facts['need']}"


def margin(scene: Scene, met: Facts) -> str:
    """Whether the fan is enough; empty before it is opened."""
    tally, words = met["tally"], scene.words
    if met["stance"] != "fight":
        return ""
    wild = words("maiden.wild", count=tally["wild"]) + " " if tally["wild"] else ""
    return wild + (words("maiden.met") if tally["met"] else words("maiden.short", short=tally["short"]))


def stakes(scene: Scene, met: Facts) -> list[str]:
    words, lines = scene.words, []
    if "level" in met:
        shown = ("fail", "reward", "flee") if met["stance"] == "undecided" else ("fail", "reward")
        lines += [words(f"maiden.{key}", icons=icons(scene, met.get(key, []))) for key in shown]
    if met.get("ability"):
        lines.append(words("maiden.ability", icons=icons(scene, met["ability"])))
    return lines


def warnings(scene: Scene, met: Facts) -> list[str]:
    words, lines = scene.words, []
    if not met["closed"] and (met["threat"]["damage"] or met["threat"]["downgrades"]):
        lines.append(words("maiden.threat", **met["threat"]))
    if met.get("damage"):
        lines.append(words("maiden.damage_due", damage=met["damage"]))
    if "helper" in met:
        lines.append(words("maiden.lent", seat=met["helper"], icons=icons(scene, met.get("lent", []))))
    elif "call" in met:
        lines.append(words("maiden.calling"))
    return lines


def encounter(scene: Scene, quest: Facts) -> list[str]:
    if (met := quest.get("encounter")) is None:
        return []
    lines = [title(scene, met)]
    if "tally" in met:
        ways = [" + ".join(term(scene, each) for each in way) for way in met["tally"]["ways"]]
        needs = scene.words("maiden.needs", ways=f" {scene.words('maiden.or')} ".join(ways))
        lines.append(f"{needs}  {margin(scene, met)}".rstrip())
    return [*lines, *stakes(scene, met), *warnings(scene, met)]


def unspent(shown: Facts) -> list[str]:
    every = [*shown["icons"], *shown.get("ability", [])]
    left = [icon for place, icon in enumerate(every) if place not in shown["spent"]]
    return [icon for icon in left if icon != "special" or "ability" not in shown]


def face_note(scene: Scene, shown: Facts) -> str:
    words = scene.words
    if "becomes" in shown:
        return words("maiden.becomes", face=shown["becomes"])
    if "level" in shown:
        return words("maiden.level", level=shown["level"])
    return "" if shown["face"] == "front" else words.name("face", shown["face"])


def fan_card(scene: Scene, shown: Facts) -> str:
    words = scene.words
    notes = words.listing(filter(None, [face_note(scene, shown), shown["grey"] and words("maiden.grey")]))
    name = words.name("card", shown["card"]) + (f" ({notes})" if notes else "")
    return f"{name}: {icons(scene, unspent(shown))}"


def as_it_lies(scene: Scene, quest: Facts, card: str) -> dict[str, Any]:
    """A card outside the fan, in the shape of one inside it."""
    face = quest["cards"][card]
    sections = (section for section in scene.pack.values() if isinstance(section, dict))
    printed: Facts = next((section[card] for section in sections if isinstance(section.get(card), dict)), {})
    level = (
        {"level": printed.get("level", 0)} if face == "unresolved" and card in scene.pack["obstacles"] else {}
    )
    return {
        "card": card,
        "face": face,
        "icons": printed.get(face, "").split(),
        "spent": [],
        "grey": False,
        **level,
    }


def foreseen(scene: Scene, quest: Facts) -> list[str]:
    cards = quest.get("foreseen") or quest.get("order")
    return [scene.words("maiden.foreseen", cards=cards)] if cards else []


def card_page(scene: Scene, card: str) -> list[str]:
    words = scene.words
    return [words.name("card", card), *(f"  {line}" for line in words.name("card_text", card).splitlines())]


def cards_in_play(scene: Scene, seat: str, first: Iterable[str] = ()) -> list[str]:
    quest = scene.game["quests"][seat]
    met = quest.get("encounter") or quest.get("last")
    cards = [met["card"], *(shown["card"] for shown in met["fan"])] if met else []
    cards += [*quest.get("foreseen", []), quest["maiden"], scene.game["captor"]]
    return [line for card in dict.fromkeys([*first, *cards]) for line in card_page(scene, card)]


def deck(scene: Scene, seat: str) -> list[str]:
    quest, words = scene.game["quests"][seat], scene.words
    met = quest.get("encounter")
    out = {met["card"], *(shown["card"] for shown in met["fan"])} if met else set()
    groups: dict[str, list[str]] = {"to_come": [], "in_play": [], "behind": []}
    for card, face in quest["cards"].items():
        group = "in_play" if card in out else "behind" if card in quest["behind"] else "to_come"
        shown = as_it_lies(scene, quest, card)
        need = words.say(f"need.{card}", None, "") if face in ("unresolved", "exit") else ""
        groups[group].append(
            f"  {fan_card(scene, shown)} {need and words('maiden.needs', ways=need)}".rstrip()
        )
    lines = [words("maiden.tower", stages=scene.game["stages"], last=scene.game["last_pass"])]
    for group, cards in groups.items():
        lines += [words(f"maiden.{group}", count=len(cards)), *cards]
    for treasure, progress in scene.game.get("unlocks", {}).items():
        state = words("maiden.owned") if progress["owned"] else f"{progress['have']}/{progress['need']}"
        lines.append(f"{words.name('unlock', treasure)} [{state}]")
    return lines


def icon_help(scene: Scene) -> list[str]:
    words = scene.words
    ids = [key.removeprefix("icon_help.") for key in words.keys("icon_help.")]
    return [f"{words.name('icon', id)}: {words.name('icon_help', id)}" for id in ids]
