"""All that the pages of work by hand say differently for each task."""

from collections.abc import Callable
from dataclasses import dataclass

from svmgui.document.solution import Solution
from svmgui.scene.text.words import number, shortened
from svmgui.svm.tasks.classification import CLASSIFICATION
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION
from svmgui.svm.tasks.regression import REGRESSION
from svmgui.svm.tasks.task import Task

_ON_THE_BOUNDARY = ": on the boundary"


@dataclass(frozen=True)
class TaskWords:
    """One task's words for a value of f and for a point's target."""

    meaning: Callable[[Solution, float], str]  # plain text that follows "f(x) = value"
    target: Callable[[float], str] | None  # None if the points have no target
    # The widths, in ems, from which the table of multipliers has room for the targets and the coordinates.
    ems_for_target: float = 0
    ems_for_place: float = 27


def _side(solution: Solution, value: float) -> str:
    tolerance = solution.fit.tolerance
    if abs(value) <= tolerance:
        return _ON_THE_BOUNDARY
    positive, negative = solution.sides
    side = positive if value > 0 else negative
    name = "the rest" if side is None else shortened(solution.document.class_names[side])
    street = ", within the street" if abs(value) < 1 - tolerance else ""
    return f": the side of {name}{street}"


def _region(solution: Solution, value: float) -> str:
    if abs(value) <= solution.fit.tolerance:
        return _ON_THE_BOUNDARY
    return ": inside" if value > 0 else ": outside"


_WORDS: dict[Task, TaskWords] = {
    CLASSIFICATION: TaskWords(_side, lambda y: "+1" if y > 0 else "−1"),
    REGRESSION: TaskWords(
        lambda solution, value: ", the predicted value",
        lambda y: number(y, 3),
        ems_for_target=27,
        ems_for_place=36,
    ),
    OUTLIER_DETECTION: TaskWords(_region, None),
}


def words_for(task: Task) -> TaskWords:
    return _WORDS[task]


def coefficient_name(task: Task) -> str:
    """What multiplies a point's kernel value in f, without an index: αy or β."""
    return task.coefficient.replace("ᵢ", "")
