"""Lessons: matches from a prepared position, with a caption for each decision. See docs/lessons.md."""

from fusefuda.lessons.files import Lesson, lesson_files, read_lesson, usable_lessons
from fusefuda.lessons.rehearsal import Rehearsal, rehearse

__all__ = ["Lesson", "Rehearsal", "lesson_files", "read_lesson", "rehearse", "usable_lessons"]
