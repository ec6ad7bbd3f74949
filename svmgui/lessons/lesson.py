"""A lesson and its steps."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum

from svmgui.document.document import Document
from svmgui.document.screen import Layer, Screen
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.lessons.captions import check_text
from svmgui.lessons.goals import Goal
from svmgui.lessons.locks import Control, Lock, broken_lock
from svmgui.lessons.pictures import MAX_TOTAL_BYTES, check_picture
from svmgui.lessons.questions import PointsQuestion, Prediction, Question, TextQuestion
from svmgui.lessons.shortcuts import Shortcut, asks_for_data, asks_for_task, has_same_task, is_edit_of
from svmgui.svm.arrays import Checkpoint, never_cancel

MAX_ID = 64  # characters


class Show(StrEnum):
    """What fills the window in a step."""

    PLANE = "plane"
    WORDS = "words"  # and the picture, if there is one


class Results(StrEnum):
    """Which readouts of the result a step shows."""

    NONE = "none"
    PLAIN = "plain"
    FORMULA = "formula"  # the plain ones too


class Feedback(StrEnum):
    """When a student learns whether an answer is right."""

    NOW = "now"
    LATER = "later"  # from the teacher, after marking


class Counts(StrEnum):
    """Which of a student's tries at a question is marked."""

    LAST = "last"
    FIRST = "first"


class Group(StrEnum):
    """The part of the list of built-in lessons that a lesson is in."""

    IDEAS = "ideas"
    MORE = "more"


@dataclass(frozen=True)
class Variation:
    """How to generate a step's points from each student's own seed. The step's document has seed 0."""

    name: str  # of the shape
    size: int = 100
    noise: float | None = None
    test_share: float | None = None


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
    id: str = ""  # it lasts when the step is moved or reworded
    show: Show = Show.PLANE
    picture: bytes = b""  # the content of a PNG or JPEG file
    results: Results = Results.PLAIN
    prediction: Prediction | None = None
    variation: Variation | None = None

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
        for name, asked in (("prediction", self.prediction), ("question", self.question)):
            if asked:
                texts[name] = "\n\n".join(asked.texts)
        return texts

    def check(self) -> None:
        """Whether it can be played. A step that is being written may fail this, and is still kept."""
        for name, text in self.texts.items():
            check_text(text, f"the {name}")
        _check_id(self.id)
        if self.picture:
            check_picture(self.picture)
        if isinstance(self.question, PointsQuestion) and max(self.question.answer) > len(self.document):
            raise UserError(f"the question's answer must be points from 1 to {len(self.document)}")

    @property
    def marks(self) -> int:
        return (self.goal is not None) + (not isinstance(self.question, TextQuestion | None))

    def lock_against(self, document: Document) -> Lock | None:
        """The lock that keeps a student from reaching this document, if any does."""
        return broken_lock(self.document, document, self.locks, self.controls)

    def shortcut_in(self, document: Document) -> Shortcut | None:
        """What keeps this document from counting for the goal, if anything does."""
        if self.goal is None:
            return None
        words = f"{self.caption}\n\n{self.goal.text}"  # a step may ask for what is otherwise a shortcut
        if not is_edit_of(self.document, document):
            return None if asks_for_data(words) else Shortcut.DATA
        if document.task != self.document.task and asks_for_task(words, document):
            return None
        freed = Lock.SETTINGS in self.locks and self.controls & {Control.TASK, Control.COLUMNS}
        if freed or has_same_task(self.document, document) or self.goal.needs_other_task(self.document.task):
            return None
        return Shortcut.TASK

    def is_met(self, solution: Solution, checkpoint: Checkpoint = never_cancel) -> bool:
        """Whether the goal is reached, and by work on this step's own problem."""
        return bool(
            self.goal and not self.shortcut_in(solution.document) and self.goal.is_met(solution, checkpoint)
        )


@dataclass(frozen=True)
class Lesson:
    """A titled sequence of steps."""

    title: str
    steps: tuple[Step, ...]
    id: str = ""  # it lasts when the lesson is renamed or edited
    feedback: Feedback = Feedback.NOW
    counts: Counts = Counts.LAST
    group: Group = Group.MORE

    def check(self) -> None:
        check_text(self.title, "the title")
        _check_id(self.id)
        numbers: dict[str, int] = {}
        for number, step in enumerate(self.steps, 1):
            with naming_step(number):
                step.check()
                if step.id and numbers.setdefault(step.id, number) != number:
                    raise UserError(f'its id "{step.id}" is also the id of step {numbers[step.id]}')
        if (total := sum(len(step.picture) for step in self.steps)) > MAX_TOTAL_BYTES:
            raise UserError(f"its pictures have {total:,} bytes in all, but the limit is {MAX_TOTAL_BYTES:,}")

    @property
    def marks(self) -> int:
        return sum(step.marks for step in self.steps)

    @property
    def varies(self) -> bool:
        """Whether each student gets other points."""
        return any(step.variation for step in self.steps)


def _check_id(identity: str) -> None:
    if len(identity) > MAX_ID or not identity.isprintable():
        raise UserError(f'"id" must be one line of at most {MAX_ID} characters')


@contextmanager
def naming_step(number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"step {number}: {error}") from error
