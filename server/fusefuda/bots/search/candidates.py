"""The actions that are worth trying, when a prompt may offer far more than can be listed."""

from itertools import chain, islice, zip_longest

from fusefuda.engine import Action, Choice, Dice, Prompt


def candidates(prompt: Prompt, most: int, dice: Dice) -> list[Action]:
    """Every action if there are at most `most`. Any start of the list is spread over the choices."""
    choices = dice.sample(prompt.choices.values(), most)
    # A choice with few actions leaves its room to the others, so each lists more than an even share.
    share = min(most, 4 * most // len(choices))
    in_turn = chain.from_iterable(zip_longest(*(_some_of(choice, share, dice) for choice in choices)))
    return list({repr(action): action for action in in_turn if action is not None}.values())[:most]


def _some_of(choice: Choice, most: int, dice: Dice) -> list[Action]:
    """The first action, which is often the least bid or stake, and then others in random order."""
    listed = list(islice(choice.actions(), most + 1))
    if len(listed) <= most and not choice.input:
        return listed[:1] + dice.shuffled(listed[1:])
    alone = Prompt("", {"": choice})
    return listed[:1] + [alone.random_action(dice) for _ in range(most)]
