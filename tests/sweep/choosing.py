"""Which of a page's controls to press. Chance decides, and no hint is asked for."""

# Brings a control of the last look into sight, and gives its middle.
SCROLL_TO = """(index) => {
    const control = window.sweptControls[index];
    control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


def pick_control(controls, random):
    """Its index. Squares count as one group and buttons as another, or a map would drown the buttons."""
    on_map = random.choice(sorted({control["square"] for control in controls}))
    return random.choice([index for index, control in enumerate(controls) if control["square"] == on_map])
