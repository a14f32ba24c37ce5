"""Keeps a fault in a game's stage from ending the app.

Textual exits at any error in a widget, and has no public hook to prevent that. So the methods through which
Textual and our screens call a game's widgets are wrapped, on each instance.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.css.stylesheet import Stylesheet
from textual.events import Event
from textual.strip import Strip
from textual.widget import Widget

from fusefuda_cli.app.keys import Key
from fusefuda_cli.app.stages.stage import Stage

Catching = Callable[[], AbstractContextManager[None]]

_WIDGET_DEFAULTS = {
    "render": "",
    "render_line": Strip.blank(0),
    "get_content_height": 0,
    "get_content_width": 0,
}
"""What each method gives in place of an error, until the stage has been replaced."""


def guarded_stage(stage: Stage, on_failure: Callable[[], object]) -> Stage:
    """Raises if the stage's styles do not parse."""
    styles = Stylesheet(variables=stage.app.get_css_variables())
    styles.add_source(stage.DEFAULT_CSS)
    styles.parse()
    reported = False

    @contextmanager
    def catching() -> Iterator[None]:
        nonlocal reported
        try:
            yield
        except Exception as error:
            if not reported:
                reported = True
                stage.scene.report_failure(error)
                on_failure()

    def guarded_keys(keys: Callable[[], list[Key]]) -> list[Key]:
        return [each._replace(run=_guarded(each.run, None, catching)) for each in keys()]

    for name in ("keys", "page_keys"):
        setattr(stage, name, _guarded(partial(guarded_keys, getattr(stage, name)), [], catching))
    for name in ("show", "draw", "guide", "point_out"):
        setattr(stage, name, _guarded(getattr(stage, name), [], catching))
    _guard_widget(stage, catching)
    return stage


def _guarded(method: Callable[..., Any], default: object, catching: Catching) -> Callable[..., Any]:
    def call(*arguments: object) -> object:
        with catching():
            return method(*arguments)
        return default

    return call


def _guard_widget(widget: Widget, catching: Catching) -> None:
    """Guards the widget, and every widget that is later mounted in it."""
    compose, on_event, mount = widget.compose, widget.on_event, widget.mount

    def guarded_compose() -> ComposeResult:
        with catching():
            yield from compose()

    async def guarded_on_event(event: Event) -> None:
        with catching():
            await on_event(event)

    def guarded_mount(*children: Widget, **where: Any) -> object:
        for child in children:
            _guard_widget(child, catching)
        return mount(*children, **where)

    vars(widget).update(compose=guarded_compose, on_event=guarded_on_event, mount=guarded_mount)
    for name, default in _WIDGET_DEFAULTS.items():
        setattr(widget, name, _guarded(getattr(widget, name), default, catching))
