"""What a person is told of each choice: its price, what it throws away, and whether it ends her quest."""

from collections.abc import Sequence
from typing import Final, Literal, cast

from fusefuda.engine import Choice, Prompt, replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.forecast import prices
from fusefuda.games.maidens_quest.forecast.futures import Future, copy_of, encounter_of, rehearsal
from fusefuda.games.maidens_quest.forecast.outlook import aftermath, is_fan_hidden, outlook
from fusefuda.games.maidens_quest.rules import actions, endings, fan, tally, turning
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.state import WINS
from fusefuda.games.maidens_quest.wire import About

_FEW_HEARTS: Final = 1
"""With more, only a fatal FAIL is warned of. The five worst bites would put a warning on every fight."""


def forecast_prompt(reader: QuestReader, prompt: Prompt) -> Prompt:
    if reader.quest.encounter is None:
        return prompt
    start = rehearsal(reader)
    answers = {name: wire.typed_action(choice.do) for name, choice in prompt.choices.items()}
    choices = {name: _forecast(start, answers[name], choice) for name, choice in prompt.choices.items()}
    question = cast(About, dict(prompt.about))
    if prompt.key == "obstacle" and not reader.hearts:
        _note(question, "no_hearts")
    if prompt.key != "fan":
        return replace(prompt, choices=choices, about=question)
    finish = choices.get("finish")
    fatal = finish is not None and finish.about.get("price", {}).get("fatal") == "sure"
    won = finish is not None and finish.about["variant"] in ("met", "met_bitten", "risky")
    for name, choice in choices.items():
        choices[name] = replace(
            choice, about=_with_losses(reader, answers[name], cast(About, choice.about), won)
        )
    if fatal:
        _note(question, "finish_is_fatal")
    elif not reader.hearts:
        _note(question, "no_hearts")
    if any("keeps" in each.about for each in choices.values()):
        _note(question, "grey_first")
    if reader.encounter.call and "wait" not in choices:
        _note(question, "unanswered")
    if finish is None:
        _note(question, "must_use")
    if danger := _danger_of(finish) if finish else "bound":
        question["shown"] = {"variant": f"{question['variant']}_{danger}"}
    return replace(prompt, choices=choices, about=question)


def _danger_of(finish: Choice) -> str | None:
    """Why the question must not sound as if finishing were safe."""
    if fatal := finish.about.get("price", {}).get("fatal"):
        return "fatal" if fatal == "sure" else "risky"
    if finish.ends == "loss":
        return "lost"
    return "bitten" if finish.about["variant"] in ("spoilt", "shaky") else None


def _forecast(start: Future, action: wire.Action, choice: Choice) -> Choice:
    about = cast(About, dict(choice.about))
    if isinstance(action, wire.Downgrade) and action.by:
        _note(about, "early_bite")
    run = list(outlook(start, action))
    futures = [future for future in run if future and encounter_of(future).closed]
    # A choice that closes the fan has these hearts in its price.
    if isinstance(action, wire.Downgrade) and (start.encounter.closed or len(futures) < len(run)):
        _note_hearts(start, action.card, about)
    if len(futures) < len(run):
        return replace(choice, about=_unknown(start, action, about, futures))
    blind = isinstance(action, wire.Flee) and is_fan_hidden(start) and bool(about["cost"])
    price = prices.price_of(start.encounter, futures, hearts=not blind)
    if not start.encounter.closed:
        about["price"], about["encounter"] = price, start.quest.encounters
        if isinstance(action, wire.Flee):
            _word_flight(about, futures, blind)
        elif isinstance(action, wire.Finish):
            _word_finish(about, futures)
        else:
            _word_closing(about, futures)
    else:
        if "fatal" in price:
            _note(about, f"fatal_{price['fatal']}")
        if _loses_the_fight(start, futures):
            about["harmful"] = True
            _note(about, "needed")
    lasts = [aftermath(future) for future in futures]
    if len(ways := {last.quest.ending for last in lasts}) == 1 and (ending := ways.pop()):
        about["ending"] = ending
        if ending != "out_of_health":
            _note(about, ending)
    results = {_result(last) for last in lasts}
    return replace(choice, about=about, ends=results.pop() if len(results) == 1 else None)


def _loses_the_fight(start: Future, futures: Sequence[Future]) -> bool:
    """Whether a way of paying the fan's bite throws away a fight whose need is met."""
    if "verdict" not in start.encounter.due or tally.short(start):
        return False
    results = {encounter_of(future).result for future in futures}
    return "failed" in results and "won" not in results


def _result(future: Future) -> Literal["win", "loss"] | None:
    """How her part in the match stands, if it is over. A racer who is out wins until somebody does better."""
    if future.quest.ending not in WINS:
        return "loss" if future.quest.ending else None
    state = future.new_state()
    if state.mode == "race":
        return "win" if future.seat in endings.leaders(future.cards, state) else "loss"
    return "win" if endings.has_finished(state, future.seat) else None


def _note(about: About, *notes: str) -> None:
    if notes:
        about["notes"] = [*about.get("notes", ()), *notes]


def _note_hearts(start: Future, card: str, about: About) -> None:
    play = start.fork()
    turning.downgrade(play, card)
    if (lost := start.hearts - play.hearts) > 0:
        _note(about, f"hearts#{lost}")


def _word_finish(about: About, futures: Sequence[Future]) -> None:
    price = about["price"]
    about["costs"] = prices.in_words(price)
    standing = about["variant"].removesuffix("_bitten")
    results = {encounter_of(future).result for future in futures}
    # Short of a fall, only the last Rest can end a fight before its verdict.
    cut_short = any(not encounter_of(each).result and not prices.is_death(each) for each in futures)
    if price.get("fatal") == "sure":
        about["variant"] = "fatal"
    elif standing == "met" and "failed" in results:
        about["variant"] = "shaky" if "won" in results else "spoilt"
    elif standing == "met" and cut_short:
        about["variant"] = "cut_short"
    elif price.get("fatal") and standing == "met":
        about["variant"] = "risky"


def _word_flight(about: About, futures: Sequence[Future], blind: bool) -> None:
    price = about["price"]
    if not about["cost"]:
        return
    results = {encounter_of(future).result for future in futures}
    alike = all(span["least"] == span["most"] for span in (price["downgrades"], price["damage"]))
    if alike or not blind:
        about["variant"], about["costs"] = "known", prices.in_words(price)
        return
    if "outran" not in results:
        about["variant"] = "caught"
    if _becomes_damage(futures):
        _note(about, "may_become_damage" if price["downgrades"]["most"] else "becomes_damage")
    if "fatal" in price:
        _note(about, f"fatal_{price['fatal']}")


def _word_closing(about: About, futures: Sequence[Future]) -> None:
    """For a choice that leaves nothing to choose in the fan, which then closes by itself."""
    price, results = about["price"], {encounter_of(future).result for future in futures}
    result = results.pop() if len(results) == 1 else None
    if result == "broken_off":
        _note(about, "rest_comes")
        return
    _note(about, f"closes_{result}" if result and "fatal" not in price else "closes")
    if not prices.is_free(price):
        _note(about, *prices.in_words(price))


def _unknown(start: Future, action: wire.Action, about: About, futures: Sequence[Future]) -> About:
    """Beyond a hidden card there is only a "may", which the harshest order of the cards can prove."""
    if isinstance(action, wire.Finish):
        about["costs"] = ["unknown"]
        if start.rules.new_face_at_once and about["variant"] == "met_bitten":
            about["variant"] = "shaky"
    elif isinstance(action, wire.Fight | wire.Help):
        play = start.fork()
        actions.carry_out(play, action)
        futures = [] if play.encounter.result else prices.suffering(play, _at_worst(play, about["fail"]))
    if "downgrade" in about.get("fail", ()) and _becomes_damage(futures):
        _note(about, "may_become_damage")
    if any(map(prices.is_death, futures)):
        _note(about, "fatal_may")
    return about


def _becomes_damage(futures: Sequence[Future]) -> bool:
    return any(
        future.rules.downgrade_becomes_damage and "downgrade" in future.without_target for future in futures
    )


def _at_worst(play: Future, fail: Sequence[Icon]) -> list[Icon]:
    if play.encounter.stance == "help" or play.hearts > _FEW_HEARTS:
        return list(fail)
    return [*tally.bites(play), *(fail if tally.short(play) else ())]


def _with_losses(reader: QuestReader, action: wire.Action, about: About, won: bool) -> About:
    """Adds what an answer in the fan gives up. `won` says that she could finish now, and win."""
    about = about.copy()
    leaving = _leaving(reader, action)
    if "rest_comes" in about.get("notes", ()):
        if won:
            about["warning"] = "rest_ends_fight"
    elif leaving and reader.encounter.stance == "fight":
        staying = [face for face in reader.fan() if face.card not in leaving]
        if tally.short_of(reader, reader.challenge, staying) > tally.short(reader):
            about["harmful"] = True
            _note(about, "needed")
            if won:
                deadly = "fatal_may" in about["notes"]
                about["warning"] = "needed_card_fatal" if deadly else "needed_card"
    elif isinstance(action, wire.Haste) and about["short"] > tally.short(reader):
        about["harmful"] = True
        if won:
            about["warning"] = "harder_fight"
    elif isinstance(action, wire.Downgrade) and reader.encounter.stance == "fight":
        lowered = copy_of(reader)
        turning.downgrade(lowered, action.card)
        if tally.short(lowered) > tally.short(reader):
            about["harmful"] = True
            _note(about, "needed")
    if "warning" in about:
        about["harmful"] = True
    grey = [card for card in fan.replaceable(reader) if card not in leaving]
    if isinstance(action, wire.IconUse) and grey and "price" not in about:
        about["keeps"] = grey
    return about


def _leaving(reader: QuestReader, action: wire.Action) -> list[str]:
    if isinstance(action, wire.ReplaceAll):
        return fan.replaceable(reader)
    return [action.card] if isinstance(action, wire.Replace | wire.Evade) else []
