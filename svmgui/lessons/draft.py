"""A lesson while it is being written."""

from dataclasses import replace
from typing import NamedTuple

from svmgui.document.document import Document
from svmgui.lessons.identity import edition_of, new_id, with_ids
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.locks import Control


class _Snapshot(NamedTuple):
    """The draft on one side of a change."""

    change: str
    lesson: Lesson
    at: int


class Draft:
    """A lesson, the step in hand, and every change to undo or redo. `at` is -1 while there is no step."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.at = with_ids(lesson), min(0, len(lesson.steps) - 1)
        has_ids = lesson.id or any(step.id for step in lesson.steps)
        self._edition = None if has_ids else edition_of(lesson)  # while it needs no ids to be known again
        self._past: list[_Snapshot] = []
        self._future: list[_Snapshot] = []
        self._typing: tuple[str, int] | None = None

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.at]

    @property
    def to_undo(self) -> str:
        return self._past[-1].change if self._past else ""

    @property
    def to_redo(self) -> str:
        return self._future[-1].change if self._future else ""

    def change(self, change: str, lesson: Lesson, typed: bool = False) -> None:
        """Typing that goes on in one place is one change."""
        typing = (change, self.at) if typed else None
        if not typed or typing != self._typing:
            self._past.append(_Snapshot(change, self.lesson, self.at))
        self.lesson, self._typing, self._future = lesson, typing, []

    def set_step(self, change: str, step: Step, typed: bool = False) -> None:
        steps = list(self.lesson.steps)
        steps[self.at] = step
        self.change(change, replace(self.lesson, steps=tuple(steps)), typed)

    def insert(self, change: str, step: Step, at: int) -> None:
        """It gets an id of its own."""
        steps = self.lesson.steps
        self._arrange(change, [*steps[:at], replace(step, id=new_id()), *steps[at:]], at)

    def move(self, by: int) -> None:
        steps = list(self.lesson.steps)
        steps.insert(self.at + by, steps.pop(self.at))
        self._arrange("Move step", steps, self.at + by)

    def delete(self) -> None:
        steps = list(self.lesson.steps)
        del steps[self.at]
        self._arrange("Delete step", steps, min(self.at, len(steps) - 1))

    def _arrange(self, change: str, steps: list[Step], at: int) -> None:
        self.change(change, replace(self.lesson, steps=tuple(steps)))
        self.at = at

    def to_save(self, lesson: Lesson) -> Lesson:
        """A lesson that had no ids gets none until its tasks change, so that older releases read it."""
        if lesson.id != self.lesson.id or edition_of(lesson) != self._edition:
            return lesson
        return replace(lesson, id="", steps=tuple(replace(step, id="") for step in lesson.steps))

    def saved_as(self, lesson: Lesson) -> None:
        """Ids that are in a file stay, whatever is undone."""
        if self.to_save(lesson).id:
            self._edition = None
        self.lesson = lesson

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: list[_Snapshot], way_back: list[_Snapshot]) -> None:
        if source:
            way_back.append(_Snapshot(source[-1].change, self.lesson, self.at))
            _, lesson, self.at = source.pop()
            self.lesson = lesson if lesson.id == self.lesson.id else replace(lesson, id=self.lesson.id)
            self._typing = None


def empty_lesson() -> Lesson:
    return Lesson("My lesson", (), new_id())


def needed_controls(document: Document) -> frozenset[Control]:
    """What a new step offers: the numbers that set its model."""
    unused = {"C"} if document.settings.is_hard else set()
    return frozenset(Control(name) for name in document.model.parameters if name not in unused)
