"""The marks of a class, and how each goal and question went."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from svmgui.errors import UserError
from svmgui.lessons.homework import lesson_for, parse_hand_in
from svmgui.lessons.identity import student_key
from svmgui.lessons.lesson import Lesson
from svmgui.lessons.marking import checked
from svmgui.lessons.progress import Progress
from svmgui.marking.gathering import HandIn, named
from svmgui.svm.arrays import Cancelled, Checkpoint, never_cancel
from svmgui.svm.progress import Work


class Kind(StrEnum):
    """What a step can ask of a student."""

    GOAL = "goal"
    QUESTION = "question"
    WRITTEN = "written answer"  # it carries no mark


@dataclass(frozen=True)
class Item:
    """One goal or question of a lesson."""

    at: int  # the position of its step
    kind: Kind
    text: str


@dataclass(frozen=True)
class Outcome:
    """What one student made of one item."""

    right: bool = False
    answer: str = ""


@dataclass(frozen=True)
class Row:
    """One hand-in, marked. One that could not be marked has no progress, and its note gives the cause."""

    place: str
    notes: tuple[str, ...]
    lesson: Lesson | None = None  # as this student got it
    progress: Progress | None = None
    outcomes: tuple[Outcome, ...] = ()  # one for each item

    @property
    def name(self) -> str:
        return self.progress.name if self.progress else ""

    @property
    def marks(self) -> int:
        return sum(each.right for each in self.outcomes)


@dataclass(frozen=True)
class Tally:
    """How a class did on one item."""

    right: int
    answered: int
    wrong_answers: list[tuple[str, int]]  # the commonest first


@dataclass(frozen=True)
class ClassMarks:
    """A row for every hand-in to one lesson."""

    lesson: Lesson
    items: tuple[Item, ...]
    rows: tuple[Row, ...]

    @property
    def marked(self) -> list[Row]:
        return [row for row in self.rows if row.progress]

    def tally(self, index: int) -> Tally:
        outcomes = [row.outcomes[index] for row in self.marked]
        wrong = Counter(each.answer for each in outcomes if each.answer and not each.right)
        answered = sum(bool(each.answer) for each in outcomes)
        return Tally(sum(each.right for each in outcomes), answered, wrong.most_common())


def items_of(lesson: Lesson) -> tuple[Item, ...]:
    """Raises if there is none."""
    items = []
    for at, step in enumerate(lesson.steps):
        if step.goal:
            items.append(Item(at, Kind.GOAL, step.goal.text))
        if step.question:
            is_marked = step.marks > bool(step.goal)
            items.append(Item(at, Kind.QUESTION if is_marked else Kind.WRITTEN, step.question.text))
    if not items:
        raise UserError("it has no goal or question to mark")
    return tuple(items)


def mark_class(
    lesson: Lesson, hand_ins: list[HandIn], checkpoint: Checkpoint = never_cancel
) -> Work[ClassMarks]:
    """Whatever goes wrong with one hand-in goes into its row."""
    items, rows = items_of(lesson), []
    if not lesson.varies:  # its keys are then solved once for all
        lesson = lesson_for(lesson, "", checkpoint)
    for done, hand_in in enumerate(hand_ins):
        yield done / len(hand_ins)
        try:
            with np.errstate(all="ignore"):
                rows.append(_row(lesson, items, hand_in, checkpoint))
        except Cancelled:
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, UserError) else f"svmgui failed on it: {error!r}"
            rows.append(Row(hand_in.place, (f"not marked: {cause}",)))
    return ClassMarks(lesson, items, _with_namesakes(rows))


def _row(lesson: Lesson, items: tuple[Item, ...], hand_in: HandIn, checkpoint: Checkpoint) -> Row:
    if hand_in.content is None:
        raise UserError(hand_in.problem)
    own, claimed = parse_hand_in(lesson, hand_in.content, checkpoint)
    progress, notes = checked(own, claimed, checkpoint)
    outcomes = tuple(_outcome(own, progress, each) for each in items)
    return Row(hand_in.place, tuple(notes), own, progress, outcomes)


def _outcome(lesson: Lesson, progress: Progress, item: Item) -> Outcome:
    if (attempt := progress.attempts.get(item.at)) is None:
        return Outcome()
    if item.kind is Kind.GOAL:
        return Outcome(bool(attempt.met))
    return Outcome(item.kind is Kind.QUESTION and attempt.answered(lesson.steps[item.at]), attempt.response)


def _with_namesakes(rows: list[Row]) -> tuple[Row, ...]:
    """Rows that share a name say so."""
    names = [student_key(row.name) for row in rows]
    by_name = defaultdict(list)
    for name, row in zip(names, rows, strict=True):
        by_name[name].append(row)
    return tuple(
        replace(row, notes=(*row.notes, f"the same name as in {named(others)}"))
        if name and (others := [each.place for each in by_name[name] if each is not row])
        else row
        for name, row in zip(names, rows, strict=True)
    )
