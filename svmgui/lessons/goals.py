"""A goal is a range for each of some measures of the live solution. It holds no code."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmgui.document.settings import METHOD_PARAMETERS
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.svm.analysis.sampling import FOLDS
from svmgui.svm.analysis.validation import possible_folds, validate
from svmgui.svm.arrays import Checkpoint, never_cancel
from svmgui.svm.methods.registry import METHODS
from svmgui.svm.methods.result import Status
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.tasks.task import Task


@dataclass(frozen=True)
class Measure:
    """A number that can be read from a solution."""

    title: str
    tip: str
    read: Callable[..., float]  # from the solution, and a checkpoint too if it refits
    needs_optimum: bool = True
    refits: bool = False  # so it is read only where it is used, and never on the window's thread

    def __call__(self, solution: Solution, checkpoint: Checkpoint = never_cancel) -> float:
        """Rounded, so that a margin of exactly 1 meets a limit of 1. NaN where it does not apply."""
        if self.needs_optimum and solution.status is not Status.OPTIMAL:
            return math.nan
        value = self.read(solution, checkpoint) if self.refits else self.read(solution)
        return float(f"{value:.9g}")


def _parameter(name: str, solution: Solution) -> float:
    """NaN if the model does not use it. The hard margin's C is infinite."""
    settings = solution.document.settings
    if name not in solution.document.model.parameters:
        return math.nan
    return settings.effective_C if name == "C" else getattr(settings, name)


def _cv_error(solution: Solution, checkpoint: Checkpoint) -> float:
    """With the folds that the map uses at first, so that it is the number in the model's cell."""
    document = solution.document
    count = len(document.training_points)
    if solution.predictor is None:
        return math.nan
    _, target, weights = document.problem
    return validate(
        solution.predictor,
        target,
        weights,
        possible_folds(FOLDS, count),
        checkpoint,
        scaling=document.scaling_kind,
        divisors=document.divisors,
    ).error


MEASURES = {
    "margin": Measure("margin", "Half the street's width", lambda s: s.fit.margin),
    "b": Measure("bias b", "The bias b", lambda s: s.fit.b),
    "errors": Measure(
        "number of errors", "How many training points are wrong, or outside", lambda s: s.errors
    ),
    "test_errors": Measure(
        "number of test errors", "How many test points are wrong, or outside", lambda s: s.test_errors
    ),
    "error": Measure(
        "training error", "The share that is wrong; for regression, the root mean square", lambda s: s.error
    ),
    "test_error": Measure(
        "test error",
        "The share of test points that is wrong, or the root mean square",
        lambda s: s.test_error,
    ),
    "cv_error": Measure(
        "cross-validated error", f"The error by {FOLDS}-fold cross-validation", _cv_error, refits=True
    ),
    "support_vectors": Measure(
        "number of support vectors", "How many support vectors there are", lambda s: len(s.fit.support)
    ),
    "at_C": Measure(
        "number of α at C", "How many α are at their bound", lambda s: int(np.count_nonzero(s.at_bound))
    ),
    "largest_alpha": Measure("largest α", "The largest α", lambda s: s.alpha.max()),
    "objective": Measure("objective", "The primal objective", lambda s: s.fit.primal),
    "points": Measure("number of points", "How many points there are", lambda s: len(s.document), False),
    "features": Measure(
        "number of features", "How many features are in use", lambda s: len(s.document.input_columns), False
    ),
    "not_separable": Measure(
        "not separable (0 or 1)",
        "1 if no hard margin exists, else 0",
        lambda s: s.status is Status.NOT_SEPARABLE,
        False,
    ),
    "line_errors": Measure(
        "errors of your line",
        "How many points your line gets wrong",
        lambda s: len(s.line_score.wrong) if s.line_score else math.nan,
        False,
    ),
    "line_share": Measure(
        "your line's share of the margin",
        "Your line's margin over the optimum's",
        lambda s: s.line_score.margin / s.fit.margin if s.line_score else math.nan,
    ),
    "penalized_distance": Measure(
        "distance with b penalized",
        "From the line with b penalized to the nearest point",
        lambda s: s.penalized_distance,
    ),
    **{
        name: Measure(row.symbol, row.tip, partial(_parameter, name), False)
        for name, row in PARAMETERS.items()
    },
}


def measure_title(name: str) -> str:
    """What the window calls a measure or a vector that a lesson's file names."""
    return MEASURES[name].title if name in MEASURES else name.replace("alpha", "α")


@dataclass(frozen=True)
class Goal:
    """What a student is to reach: a text, and limits on some measures."""

    text: str
    ranges: tuple[tuple[str, float, float], ...]  # a measure, its minimum and its maximum

    def __post_init__(self) -> None:
        if not self.ranges:
            raise UserError("the goal needs a measure, such as margin = { max = 0.5 }")
        for name, low, high in self.ranges:
            if not low <= high:
                raise UserError(f'the goal\'s "{name}" needs a min that is not above its max')

    @property
    def refits(self) -> bool:
        """Whether judging it takes more fits, and so can be slow."""
        return any(MEASURES[name].refits for name, _, _ in self.ranges)

    def needs_other_task(self, task: Task) -> bool:
        """Whether it limits a parameter that only other tasks have."""
        own = {name for method in METHODS.values() if method.task == task for name in method.parameters}
        return any(name in METHOD_PARAMETERS and name not in own for name, _, _ in self.ranges)

    def is_met(self, solution: Solution, checkpoint: Checkpoint = never_cancel) -> bool:
        """By its limits alone. `Step.is_met` also asks how they were reached."""
        return all(low <= MEASURES[name](solution, checkpoint) <= high for name, low, high in self.ranges)
