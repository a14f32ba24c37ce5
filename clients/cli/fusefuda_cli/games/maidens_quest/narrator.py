"""A scene of Maiden's Quest in words."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from fusefuda.games.maidens_quest.wire import (
    EncounterView,
    FanCard,
    GameView,
    LastEncounter,
    QuestView,
    ResolvedCards,
    Span,
    TermView,
    UnlockView,
    UnseenEncounter,
)
from fusefuda_cli.scene import Scene


class Narrator:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.words = scene.words
        self.game = cast(GameView, scene.game)
        self._cards: ResolvedCards = scene.cards

    def face_of(self, quest: QuestView, card: str) -> FanCard:
        """The face that a card outside the fan lies on, in the shape of a card inside it."""
        face = next(
            face for face in self._cards["by_id"][card]["faces"] if face["face"] == quest["cards"][card]
        )
        return {**face, "spent": [], "kept": False, "becomes": "", "was": ""}

    def icons(self, ids: Iterable[str]) -> str:
        named = [self.counted_icon(id, count) for id, count in Counter(ids).items()]
        return self.words.listing(named) or self.words("nothing")

    def counted_icon(self, id: str, count: int) -> str:
        return self.words.name("icon", id) + (f" x{count}" if count > 1 else "")

    def standing(self, seat: str) -> str:
        quest = self.game["quests"][seat]
        return self.words(
            "maiden.ended" if "ending" in quest else "maiden.standing",
            seat=seat,
            maiden=quest["maiden"],
            ending=quest.get("ending"),
            level=quest["level"],
            passes=quest["passes"],
            hearts=quest["hearts"],
            before_rest=quest["before_rest"],
        )

    def title(self, met: EncounterView) -> str:
        if "helping" in met:
            return self.words("maiden.helping", seat=met["helping"])
        if "level" not in met:
            return self.words("maiden.own_encounter", card=met["card"])
        return self.words(
            "maiden.final" if met["wins_game"] else "maiden.obstacle",
            card=met["card"],
            level=met["level"],
        )

    def _term(self, term: TermView) -> str:
        named = "/".join(self.words.name("icon", icon) for icon in term["icons"])
        return f"{named} {with_wilds(term)}/{term['need']}"

    def margin(self, met: EncounterView) -> str:
        """Whether the fan is enough; empty before it is opened."""
        tally, words = met.get("tally"), self.words
        if tally is None or met["stance"] != "fight":
            return ""
        wild = words("maiden.wild", count=tally["wild"]) + " " if tally["wild"] else ""
        if tally["met"] and met.get("bite", {}).get("fatal") == "sure":
            return wild + words("maiden.met_fatal")
        if met.get("at_risk"):
            return wild + words("maiden.met_shaky")
        return wild + (words("maiden.met") if tally["met"] else words("maiden.short", short=tally["short"]))

    def stakes(self, met: EncounterView) -> list[str]:
        """A helper's are those of the fight that she has joined. The price of fleeing is on its choice."""
        if "risk" in met:
            return [self.words("maiden.risk", **met["risk"])]
        stakes = {"fail": met["fail"], "reward": met["reward"]} if has_own_fight(met) else {}
        if "ability" in met and met["stance"] != "help":
            stakes["ability"] = met["ability"]
        if met["stance"] == "undecided" and not self._is_asked(met):
            stakes["flee"] = met["flee"]
        return [self.words(f"maiden.{key}", icons=self.icons(ids)) for key, ids in stakes.items()]

    def _is_asked(self, met: EncounterView) -> bool:
        own = self.game["quests"].get(self.scene.seat or "")
        return self.scene.prompt is not None and own is not None and own.get("encounter") is met

    def warnings(self, met: EncounterView) -> list[str]:
        words, lines = self.words, []
        notes = (
            self.scene.prompt.get("about", {}).get("notes", [])
            if self.scene.prompt and self._is_asked(met)
            else []
        )
        if bite := met.get("bite"):
            lines.append(
                words("maiden.bite", damage=_span(bite["damage"]), downgrades=_span(bite["downgrades"]))
            )
        if met["damage"]:
            lines.append(words("maiden.damage_due", damage=met["damage"]))
        if "helper" in met:
            lines.append(words("maiden.lent", seat=met["helper"], icons=self.icons(met["lent"])))
        elif "call" in met and "unanswered" not in notes:
            lines.append(words("maiden.calling"))
        # That finishing is fatal is said beside the tally, and on the choice.
        return lines + [words.name("note", note) for note in notes if note != "finish_is_fatal"]

    @property
    def _unlocks(self) -> dict[str, UnlockView]:
        """Practice earns none."""
        return {} if "practice" in self.scene.room else self.game.get("unlocks", {})

    def unlocked(self) -> list[str]:
        cards = [card for card, unlock in self._unlocks.items() if unlock.get("earned")]
        return [self.words("maiden.earned", cards=cards)] if cards else []

    def past_caption(self, past: LastEncounter | UnseenEncounter) -> str:
        caption = self.words("maiden.last", card=past["card"], variant=past.get("result"))
        if past.get("damage") or past.get("downgrades"):
            return f"{caption} {self.words('maiden.toll', **past)}"
        return caption

    def unseen(self, quest: QuestView) -> list[str]:
        return [
            line
            for past in quest.get("unseen", ())
            for line in (self.past_caption(past), *(f"  {self.card(each)}" for each in past["fan"]))
        ]

    def encounter(self, met: EncounterView) -> list[str]:
        lines = [self.title(met)]
        if has_own_fight(met):
            ways = [" + ".join(map(self._term, way)) for way in met["tally"]["ways"]]
            needs = self.words("maiden.needs", ways=f" {self.words('maiden.or')} ".join(ways))
            lines.append(f"{needs}  {self.margin(met)}".rstrip())
        return [
            *lines,
            *self.stakes(met),
            *self.warnings(met),
            *(f"  {self.card(each)}" for each in met["fan"]),
        ]

    def face_note(self, face: FanCard) -> str:
        if face.get("becomes"):
            return self.words("maiden.becomes", face=face["becomes"])
        if "level" in face:
            return self.words("maiden.level", level=face["level"])
        return "" if face["face"] == "front" else self.words.name("face", face["face"])

    def card(self, face: FanCard, text: str = "maiden.card") -> str:
        words = self.words
        notes = words.listing(
            filter(None, [self.face_note(face), words("maiden.grey") if face["grey"] else ""])
        )
        name = words.name("card", face["card"])
        name = words("maiden.aside", name=name, notes=notes) if notes else name
        return words(text, name=name, card=face["card"], icons=self.icons(unspent(face)))

    def foreseen(self, quest: QuestView) -> list[str]:
        cards = quest.get("foreseen") or quest.get("order")
        return [self.words("maiden.foreseen", cards=cards)] if cards else []

    def cards_in_play(self, seat: str, first: Iterable[str] = ()) -> list[str]:
        quest, lines = self.game["quests"][seat], []
        met = quest.get("encounter") or quest.get("last")
        cards = [met["card"], *(each["card"] for each in met["fan"])] if met else []
        for card in dict.fromkeys(
            [*first, *cards, *quest.get("foreseen", ()), quest["maiden"], self.game["captor"]]
        ):
            lines.append(self.words.name("card", card))
            lines += [f"  {line}" for line in self.words.name("card_text", card).splitlines()]
        return lines

    def deck(self, seat: str) -> list[str]:
        quest, words = self.game["quests"][seat], self.words
        met = quest.get("encounter")
        in_play = {met["card"], *(each["card"] for each in met["fan"])} if met else set()
        groups: dict[str, list[str]] = {"to_come": [], "in_play": [], "behind": []}
        for card in quest["cards"]:
            group = "in_play" if card in in_play else "behind" if card in quest["behind"] else "to_come"
            face = self.face_of(quest, card)
            groups[group].append("  " + self.card(face, "maiden.foe" if "level" in face else "maiden.card"))
        tower = "maiden.tower.endless" if self.game.get("endless") else "maiden.tower"
        lines = [words(tower, stages=self.game["stages"], last=self.game["last_pass"])]
        for group, cards in groups.items():
            lines += [words(f"maiden.{group}", count=len(cards)), *cards]
        for treasure, unlock in self._unlocks.items():
            state = words("maiden.owned") if unlock["owned"] else f"{unlock['have']}/{unlock['need']}"
            lines.append(f"{words.name('unlock', treasure)} [{state}]")
        return lines

    def icon_help(self) -> list[str]:
        words = self.words
        ids = [key.removeprefix("icon_help.") for key in words.keys("icon_help.")]
        return [f"{words.name('icon', id)}: {words.name('icon_help', id)}" for id in ids]


def has_own_fight(met: EncounterView) -> bool:
    return "tally" in met and met["stance"] != "help"


def _span(span: Span) -> str:
    return "-".join(map(str, sorted({span["least"], span["most"]})))


def with_wilds(term: TermView) -> int:
    return term["have"] + term.get("wild", 0)


def unspent(face: FanCard) -> list[str]:
    """The icons still to use. An ability's icons stand in place of `special`."""
    left = [
        icon
        for place, icon in enumerate([*face["icons"], *face.get("ability", ())])
        if place not in face["spent"]
    ]
    return [icon for icon in left if icon != "special" or "ability" not in face]
