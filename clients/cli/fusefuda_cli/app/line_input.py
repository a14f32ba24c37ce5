"""A line to type in, whose keys take effect in the order in which they were typed."""

from textual import events
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Input

_EDITS = {each.key: each.action for each in Binding.make_bindings(Input.BINDINGS) if each.key != "enter"}


def hand_on(event: events.Key, screen: Widget) -> None:
    again = events.Key(event.key, event.character)
    # If it got as far as the app, it would be sent round once more.
    again.stop()
    screen.post_message(again)


class LineInput(Input):
    """Textual inserts a letter at once, but Backspace and the arrows go by way of the app, and come late."""

    def on_mount(self) -> None:
        # Only the key handler that is replaced here would keep a blinking cursor in sight during typing.
        self.cursor_blink = False

    def on_key(self, event: events.Key) -> None:
        # The screen hands it back, behind the keys that were typed before this line had the focus.
        event.stop()
        event.prevent_default()
        hand_on(event, self.screen)

    async def take(self, event: events.Key) -> bool:
        """False if the key is not one for editing."""
        if event.character and event.is_printable:
            self.replace(event.character, *self.selection)
        elif event.key in _EDITS:
            await self.run_action(_EDITS[event.key])
        else:
            return False
        return True
