"""A review as lines of text."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from fusefuda_protocol.review import Review, ReviewedAction
from fusefuda_protocol.texts import Texts

_POINTS: Final = 11


class Line(NamedTuple):
    depth: int
    text: str


def report(review: Review, texts: Texts) -> Iterator[Line]:
    texts.names = {seat: review.names.get(seat) or seat for seat in review.chances}
    yield from (Line(0, texts.say(f"account.{line['kind']}", line)) for line in review.account)
    for seat, chances in review.chances.items():
        yield Line(0, "")
        yield Line(
            0,
            texts.say(
                "report.seat",
                {
                    "seat": seat,
                    "variant": "side" if seat in review.sides else None,
                    "side": review.sides.get(seat),
                },
            ),
        )
        steps = sorted({(len(chances) - 1) * point // (_POINTS - 1) for point in range(_POINTS)})
        points = " ".join(f"{chances[step]:.0%}" for step in steps)
        yield Line(1, texts.say("report.chances", {"points": points, "last": steps[-1]}))
        for swing in review.swings:
            facts = {"step": swing.step, "seat": swing.seat, "change": f"{100 * swing.change[seat]:+.0f}"}
            yield Line(1, texts.say(f"report.{swing.cause}", facts))
        for each in review.mistakes[seat]:
            facts = {"step": each.step, "cost": f"{100 * each.cost:.1f}", "noise": f"{100 * each.noise:.1f}"}
            yield Line(1, texts.say("report.mistake", facts))
            yield Line(2, texts.prompt({"key": each.prompt.key, "about": each.prompt.about}))
            yield Line(2, texts.say("report.played", {"action": _in_words(each.played, texts)}))
            yield Line(2, texts.say("report.better", {"action": _in_words(each.better, texts)}))
        if not review.mistakes[seat]:
            yield Line(1, texts.say("report.no_mistake"))


def _in_words(answer: ReviewedAction, texts: Texts) -> str:
    picked = (texts.value(field, answer.action[field]) for field in answer.choice.get("pick", {}))
    return " → ".join((texts.choice(answer.choice), *picked))
