"""A lesson's caption, and under it the keys that lead to what it points at."""

from textual.containers import Vertical

from fusefuda_cli.app.keys import shown_name
from fusefuda_cli.app.paragraphs import Paragraphs
from fusefuda_cli.app.stages.stage import Stage
from fusefuda_cli.room import lesson

RETRY_KEY = "u"


class LessonBar(Vertical):
    DEFAULT_CSS = """
    LessonBar { height: auto; padding: 0 1; background: $surface; display: none; }
    LessonBar #way { color: #7fdcff; text-style: bold; }
    """

    def __init__(self) -> None:
        self._caption, self._way = Paragraphs(id="caption"), Paragraphs(id="way")
        super().__init__(self._caption, self._way)

    def follow(self, stage: Stage) -> None:
        scene, words = stage.scene, stage.scene.words
        self.display = "lesson" in scene.view
        if not self.display:
            return
        if lesson.point_in(scene).get("retry"):
            keys, action = [RETRY_KEY], words("command.retry")
        else:
            keys, action = stage.point_out(), lesson.pointed_label(scene)
        way = words("lesson.press", keys=" ".join(map(shown_name, keys)), action=action) if keys else " "
        self._caption.say(lesson.caption(scene))
        self._way.say(words.say("learn.done") if lesson.is_done(scene) else way)
