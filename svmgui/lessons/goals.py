"""A goal is a range for each of some measures of the live solution. It holds no code."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmgui.document.solution import Solution
from svmgui.svm.methods.result import Status


def _of_optimum(measure: Callable[[Solution], float]) -> Callable[[Solution], float]:
    return lambda solution: measure(solution) if solution.fit.status is Status.OPTIMAL else math.nan


def _line_share(solution: Solution) -> float:
    return solution.line_score.margin / solution.fit.margin if solution.line_score else math.nan


MEASURES: dict[str, Callable[[Solution], float]] = {
    "points": lambda solution: len(solution.document),
    "C": lambda solution: solution.document.settings.price,
    "gamma": lambda solution: solution.document.settings.gamma,
    "degree": lambda solution: solution.document.settings.degree,
    "not_separable": lambda solution: solution.fit.status is Status.NOT_SEPARABLE,
    "line_errors": lambda solution: len(solution.line_score.wrong) if solution.line_score else math.nan,
    "line_share": _of_optimum(_line_share),
    "margin": _of_optimum(lambda solution: solution.fit.margin),
    "objective": _of_optimum(lambda solution: solution.fit.primal),
    "support_vectors": _of_optimum(lambda solution: len(solution.fit.support)),
    "at_C": _of_optimum(lambda solution: int(np.count_nonzero(solution.at_bound))),
    "largest_alpha": _of_optimum(lambda solution: solution.alpha.max()),
    "errors": _of_optimum(lambda solution: solution.errors),
    "test_errors": _of_optimum(lambda solution: solution.test_errors),
    "penalized_distance": _of_optimum(lambda solution: solution.penalized_distance),
}


@dataclass(frozen=True)
class Goal:
    text: str
    ranges: tuple[tuple[str, float, float], ...]  # measure, least, most

    def is_met(self, solution: Solution) -> bool:
        # Rounding lets a margin of exactly 1 meet a limit of 1.
        return all(
            least <= float(f"{MEASURES[name](solution):.9g}") <= most for name, least, most in self.ranges
        )
