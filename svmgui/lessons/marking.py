"""Check a student's work again, from its documents and responses alone."""

import time
from dataclasses import replace

from svmgui.lessons.homework import meets_goal
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.progress import Attempt, Progress, edition_of
from svmgui.svm.arrays import Cancelled, Checkpoint, never_cancel

_MAX_SECONDS = 30  # for one step, so that one file cannot hold up a class's marks


def checked(
    lesson: Lesson, claimed: Progress, checkpoint: Checkpoint = never_cancel
) -> tuple[Progress, list[str]]:
    """The progress as it really is, and remarks on it. A step that breaks a lock earns nothing."""
    notes = [] if claimed.edition == edition_of(lesson) else ["made with another edition of the lesson"]
    if claimed.aside:
        notes.append("work on steps that are gone or changed is not counted")
    attempts = {}
    for at, attempt in claimed.attempts.items():
        step = lesson.steps[at]
        if lock := step.lock_against(attempt.document):
            notes.append(f"step {at + 1}: the locked {lock} were changed")
            continue
        if shortcut := step.shortcut_in(attempt.document):
            notes.append(f"step {at + 1}: {shortcut}")
        try:
            met = _meets_goal(step, attempt, checkpoint)
        except Cancelled:
            checkpoint()  # it raises again if the whole marking was cancelled
            met = False
            notes.append(f"step {at + 1}: not solved within the limit of {_MAX_SECONDS} s")
        except ArithmeticError:
            met = False
            notes.append(f"step {at + 1}: its numbers are too large to solve")
        attempts[at] = replace(attempt, met=met)
    return replace(claimed, attempts=attempts), notes


def _meets_goal(step: Step, attempt: Attempt, outer: Checkpoint) -> bool:
    deadline = time.monotonic() + _MAX_SECONDS

    def checkpoint() -> None:
        outer()
        if time.monotonic() > deadline:
            raise Cancelled

    return step.goal is not None and meets_goal(step, attempt, checkpoint)
