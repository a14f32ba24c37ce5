"""A quest's prompt, with the facts that let a client say what each choice costs and gives."""

from collections.abc import Callable, Iterable
from functools import partial

from fusefuda.engine import Choice, Prompt
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.forecast import prices
from fusefuda.games.maidens_quest.forecast.futures import encounter_of
from fusefuda.games.maidens_quest.rules import calls, fan, foresight, offers, tally, turning
from fusefuda.games.maidens_quest.rules.encounters import cost_of_fleeing
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.wire import About


def named_choices(
    actions: Iterable[wire.Action], about: Callable[[wire.Action], About] = lambda _: {}
) -> dict[str, Choice]:
    """A choice's name is its action's values, joined by colons."""
    choices = {}
    for action in actions:
        do = wire.plain_action(action)
        choices[":".join(map(str, do.values()))] = Choice(do, about=about(action))
    return choices


def prompt_for(reader: QuestReader) -> Prompt | None:
    key = offers.question(reader)
    if key is None:
        return None
    choices = named_choices(offers.answers(reader, key), partial(_about_choice, reader))
    # A change of topic makes an answer stale, so it must not depend on what other players do.
    topic = f"{reader.quest.encounters}/{len(reader.quest.helped)}"
    return Prompt(key, choices, _about_question(reader, key), topic)


def _about_question(reader: QuestReader, key: str) -> About:
    if key == "obstacle":
        about: About = {"card": reader.encounter.card, "level": reader.challenge.level}
        if reader.tower.strict_exits and reader.challenge.ending == "escaped":
            about["variant"] = "strict"
        return about
    if key == "fan":
        return {"card": reader.encounter.card, **_about_fan(reader)}
    if key == "foresight":
        cards = foresight.unplaced(reader)
        return {"cards": list(cards), "left": len(cards)}
    if key == "damage":
        return {"damage": reader.encounter.damage}
    return {"icon": reader.encounter.due[0]} if key in ("upgrade", "downgrade") else {}


def _about_fan(reader: QuestReader) -> About:
    if reader.encounter.stance == "maiden":
        return {"short": 0, "variant": "maiden"}
    return _about_shortfall(tally.short(reader))


def _about_shortfall(short: int) -> About:
    return {"short": short, "variant": "short" if short else "met"}


def _about_choice(reader: QuestReader, action: wire.Action) -> About:
    match action:
        case wire.Fight():
            return _about_fighting(reader)
        case wire.Flee():
            cost = cost_of_fleeing(reader.challenge.level)
            return {"cost": list(cost)} if cost else {"cost": [], "variant": "free"}
        case wire.Finish():
            return _about_finishing(reader)
        case wire.Keep() | wire.Bury():
            return _about_foreseen(reader.face(action.card))
        case wire.Upgrade():
            return _about_turning(reader, action.card, reader.face(action.card).up)
        case wire.Downgrade():
            return _about_turning(reader, action.card, reader.face(action.card).down)
        case wire.Polish():
            return _about_turning(reader, action.card, turning.best_face(reader, action.card))
        case wire.Pay():
            face = reader.face(action.card)
            return {**_about_turning(reader, action.card, face.down), "hearts": face.hearts}
        case wire.Haste():
            return _about_shortfall(tally.short_after_haste(reader, action.card))
        case wire.Help():
            return _about_helping(reader, QuestReader(reader.cards, reader.state, action.seat))
        case wire.CallForHelp() if reader.state.instant_help:
            return {"variant": "instant", "helper": calls.instant_helper(reader.state, reader.seat)}
        case wire.ReplaceAll():
            return {"cards": fan.replaceable(reader)}
        case wire.KeepAll():
            return {"cards": list(foresight.unplaced(reader))}
    return {}


def _about_fighting(reader: QuestReader) -> About:
    challenge = reader.challenge
    about: About = {"card": reader.encounter.card, "fail": [*challenge.fail], "reward": [*challenge.reward]}
    return about if challenge.reward else {**about, "variant": "final" if challenge.ending else "plain"}


def _about_helping(helper: QuestReader, caller: QuestReader) -> About:
    about: About = {"card": caller.encounter.card, "short": tally.short(caller)}
    if helper.quest.ending:
        return {**about, "fail": [], "variant": "free"}
    return {**about, "fail": list(caller.challenge.fail)}


def _about_foreseen(face: Face) -> About:
    about: About = {"face": face.name, "icons": list(face.icons)}
    if face.challenge:
        return {**about, "level": face.challenge.level, "variant": "obstacle"}
    return about if face.icons else {**about, "variant": "blank"}


def _about_turning(reader: QuestReader, card: str, face: str | None) -> About:
    assert face is not None
    icons = list(reader.cards[card][face].icons)
    about: About = {"was": reader.quest.faces[card], "face": face, "icons": icons}
    if face == "exit" or not icons:
        about["variant"] = "exit" if face == "exit" else "blank"
    return about


def _about_finishing(reader: QuestReader) -> About:
    standing = _about_fan(reader)
    bites = _worst_bite(reader)
    return {
        "short": standing["short"],
        "variant": standing["variant"] + ("_bitten" if bites else ""),
        "fail": [] if reader.encounter.stance == "maiden" else list(reader.challenge.fail),
        "bites": bites,
        "damage": bites.count("damage"),
        "downgrades": len(bites) - bites.count("damage"),
    }


def _worst_bite(reader: QuestReader) -> list[Icon]:
    """The downgrades that will find a card, and the damage that will pass the shields."""
    futures = prices.bitten(reader)
    if not futures:
        return []
    worst = max(futures, key=lambda future: (encounter_of(future).hurt, encounter_of(future).lowered))
    downgrades = [icon for icon in tally.bites(reader) if icon != "damage"]
    for icon in worst.without_target:
        downgrades.remove(icon)
    return downgrades + ["damage"] * (encounter_of(worst).hurt - reader.encounter.hurt)
