"""What a set of futures costs, as numbers and in words."""

from collections.abc import Sequence

from fusefuda.engine import replace
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.forecast.futures import (
    Future,
    TooManyFutures,
    copy_of,
    encounter_of,
    futures,
)
from fusefuda.games.maidens_quest.rules import tally
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.state import Encounter
from fusefuda.games.maidens_quest.wire import Price, Span


def price_of(before: Encounter, ends: Sequence[Future], *, hearts: bool) -> Price:
    tolls = [encounter_of(future) for future in ends]
    price: Price = {
        "downgrades": _span([each.lowered for each in tolls], before.lowered),
        "damage": _span([each.hurt for each in tolls], before.hurt),
    }
    if hearts:
        price["hearts"] = _span([each.hearts_lost for each in tolls], before.hearts_lost)
    if any(deaths := [is_death(future) for future in ends]):
        price["fatal"] = "sure" if all(deaths) else "may"
    return price


def _span(totals: list[int], before: int) -> Span:
    return {"least": min(totals) - before, "most": max(totals) - before}


def is_death(future: Future) -> bool:
    return future.quest.ending == "out_of_health"


def is_free(price: Price) -> bool:
    return not (price["downgrades"]["most"] or price["damage"]["most"])


def in_words(price: Price) -> list[str]:
    """The ids of texts `note.<id>`."""
    spans = {"downgrades": price["downgrades"], "damage": price["damage"], "hearts": price.get("hearts")}
    words = [_span_in_words(name, span) for name, span in spans.items() if span and span["most"]]
    if "fatal" in price:
        words.append(f"fatal_{price['fatal']}")
    return words or ["free"]


def _span_in_words(name: str, span: Span) -> str:
    least, most = span["least"], span["most"]
    if least == most:
        return f"{name}#{most}"
    return f"{name}#{least}-{most}" if least else f"may_{name}#{most}"


def suffering(play: Future, icons: Sequence[Icon]) -> list[Future]:
    """The futures in which these penalties, and nothing else, fall on the fan as it is."""
    play.encounter = replace(play.encounter, closed=True, helping=None, foresight=None, due=tuple(icons))
    try:
        return list(futures(play, every_payment=False))
    except TooManyFutures:
        return []


def bitten(reader: QuestReader) -> list[Future]:
    """The futures of the fan's own downgrades and damage. Their price hangs on no secret."""
    bites = [] if reader.encounter.closed else tally.bites(reader)
    return suffering(copy_of(reader), bites) if bites else []
