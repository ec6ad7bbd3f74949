"""A lesson and its steps."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from svmgui.document.document import Document
from svmgui.document.screen import Layer, Screen
from svmgui.errors import UserError
from svmgui.lessons.captions import check_text
from svmgui.lessons.goals import Goal
from svmgui.lessons.locks import Control, Lock, broken_lock
from svmgui.lessons.questions import ChoiceQuestion, PointsQuestion, Question


@dataclass(frozen=True)
class Step:
    """One state of the window, with words about it, and perhaps a goal, a question and locks."""

    title: str
    caption: str  # Markdown, with $formulas$
    document: Document
    screen: Screen
    controls: frozenset[Control] = frozenset(Control)
    goal: Goal | None = None
    question: Question | None = None
    locks: frozenset[Lock] = frozenset()

    def __post_init__(self) -> None:
        if isinstance(self.question, PointsQuestion):  # its answer goes by their numbers
            object.__setattr__(self, "locks", self.locks | {Lock.POINTS})
        if Lock.SOLUTION in self.locks:
            object.__setattr__(
                self, "screen", replace(self.screen, layers=self.screen.layers - {Layer.SOLUTION})
            )

    @property
    def texts(self) -> dict[str, str]:
        texts = {"title": self.title, "caption": self.caption, "goal": self.goal.text if self.goal else ""}
        if question := self.question:
            choices = question.choices if isinstance(question, ChoiceQuestion) else ()
            texts["question"] = "\n\n".join((question.text, *choices, question.explanation))
        return texts

    def check(self) -> None:
        """Whether it can be played. A step that is being written may fail this, and is still kept."""
        for name, text in self.texts.items():
            check_text(text, f"the {name}")
        if isinstance(self.question, PointsQuestion) and max(self.question.answer) > len(self.document):
            raise UserError(f"the question's answer must be points from 1 to {len(self.document)}")

    @property
    def marks(self) -> int:
        return (self.goal is not None) + (self.question is not None)

    def lock_against(self, document: Document) -> Lock | None:
        """The lock that keeps a student from reaching this document, if any does."""
        return broken_lock(self.document, document, self.locks, self.controls)


@dataclass(frozen=True)
class Lesson:
    """A titled sequence of steps."""

    title: str
    steps: tuple[Step, ...]

    def check(self) -> None:
        check_text(self.title, "the title")
        for number, step in enumerate(self.steps, 1):
            with naming_step(number):
                step.check()

    @property
    def marks(self) -> int:
        return sum(step.marks for step in self.steps)


@contextmanager
def naming_step(number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"step {number}: {error}") from error
