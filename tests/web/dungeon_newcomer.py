"""A player who knows no rules, and does whatever the board marks."""

from tests.web.dungeon_hands import Mouse
from tests.web.steps import next_prompt

MOST_ANSWERS = 400


def play_to_the_end(hands: Mouse) -> None:
    answered = -1
    for _ in range(MOST_ANSWERS):
        asked = next_prompt(hands.page, answered)
        if asked is None:
            return
        answer(hands)
        answered = asked
    raise AssertionError("The match does not end.")


def answer(hands: Mouse) -> None:
    match hands[".room"].get_attribute("data-prompt-key"):
        case "build" | "deploy":
            hands.choose("ready")
        case "altar" if hands["[data-panel=summon][data-act]"].count():
            hands.open("summon")
            hands.work(hands["dialog [data-choice=summon]"].last)
            hands["[data-mark=place]"].first.wait_for()
            hands.squares(hands.marked("place")[0])
            if hands["[data-cancel]"].count():
                hands.press("[data-cancel]")
        case "altar":
            hands.choose("pray")
        case "trap":
            hands.press(".dd-bar [data-choice]")
        case "call":
            hands.choose("call", "odd")
        case "chest":
            hands.choose("take_gold")
        case _:
            _command(hands)


def _command(hands: Mouse) -> None:
    """Attack if it can; else walk, onto a chip if one is in reach; else try the next unit."""
    chips = hands["[data-mark=step][aria-label*=face-down]"]
    for _ in range(hands["[data-unit][aria-pressed]"].count()):
        squares = hands.marked("strike") or hands.marked("step")
        if squares:
            chip = chips.count() and not hands.marked("strike") and chips.first.get_attribute("data-square")
            return hands.squares(chip or squares[-1])
        if hands["[data-next]"].count():
            hands.press("[data-next]")
    return hands.choose("end_turn")


def follow_hints_to_the_end(hands: Mouse) -> None:
    """Ask for a hint at every question, and choose what the board then marks."""
    answered = -1
    while (answered := next_prompt(hands.page, answered)) is not None:
        hands.work(hands.page.get_by_role("button", name="Hint"))
        hands.press(".dd [data-hinted], .dd .hinted:not([aria-pressed])")
        if hands[".dd dialog"].count():
            hands.close()
