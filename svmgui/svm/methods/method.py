"""What every method can do. Each machine is f(x) = Σ βᵢ k(xᵢ, x) + b, scaled as in LIBSVM."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.methods.status import Status, Unsolvable
from svmgui.svm.solver.driver import solve
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.least_norm import least_norm
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start
from svmgui.svm.tasks.registry import Task

if TYPE_CHECKING:
    from svmgui.svm.methods.model import Model
    from svmgui.svm.methods.result import Fit

SUBJECT_TO = r"\text{subject to}\;\;"
SQUARE = r"\tfrac12 \Vert w \Vert^2"
QUADRATIC = r"\tfrac12 \sum_{i,j} \beta_i \beta_j\, k(x_i, x_j)"


class Optimum(NamedTuple):
    dual: Dual  # at the answer's scale, with one group, whose level is b
    unique: bool
    memory: Dual  # where the solver stopped, from which the next fit starts best
    epsilon: float | None = None


class Notation(NamedTuple):
    """The parts of a formula that depend on the model."""

    hard: bool
    x: str  # a point in feature space
    C: str  # a point's bound
    s: str  # a point's weight, as a factor
    n: str  # the sum of the weights

    @classmethod
    def of(cls, hard: bool, linear: bool, weighted: bool) -> "Notation":
        x = "x_i" if linear else r"\varphi(x_i)"
        return cls(hard, x, *((r"C s_i", r"s_i\,", r"\sum_i s_i") if weighted else ("C", "", "n")))


class Condition(NamedTuple):
    title: str
    latex: str
    residual: float  # at the worst point


class Method(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    task: ClassVar[Task]
    parameters: ClassVar[tuple[str, ...]]  # rows of `PARAMETERS`
    role_names: ClassVar[tuple[str, ...]]  # worst first; the last two are on the margin, and clear of it
    allows_hard: ClassVar[bool] = False  # whether C may be infinite

    @abstractmethod
    def problem(self, model: "Model", y: Array, weights: Array) -> Problem:
        """Its dual for (n,) targets and weights. Raises `Unsolvable`."""

    def solve(
        self, model: "Model", weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        dual = solve(space, problem, start)
        return Optimum(*least_norm(dual), dual)

    def scale(self, levels: list[float]) -> float:
        """With its problem's levels, f is (scores + the levels' mean) divided by this."""
        return 1.0

    @abstractmethod
    def excess(self, fit: "Fit") -> Array:
        """(n,): how far each point is on the good side of its margin, in units of f."""

    def roles(self, fit: "Fit") -> Array:
        """(n,): indices into `role_names`."""
        return (fit.excess >= -fit.tolerance).astype(int) + (fit.excess > fit.tolerance)

    @abstractmethod
    def levels(self, fit: "Fit") -> tuple[float, ...]:
        """The margins, as values of f; for regression, as heights above f."""

    @abstractmethod
    def decide(self, values: Array, tolerance: float) -> Array:
        """From f, the side as ±1, or the predicted value."""

    @abstractmethod
    def linear_terms(self, fit: "Fit") -> tuple[float, float]:
        """What the primal adds to ½‖w‖² and the price of slack, and the dual to −½‖w‖²."""

    def primal(self, hard: bool = False, linear: bool = False, weighted: bool = False) -> list[str]:
        """Lines of LaTeX. The weight of a point is sᵢ."""
        return self._primal(Notation.of(hard, linear, weighted))

    def dual(self, hard: bool = False, weighted: bool = False) -> list[str]:
        """Lines of LaTeX."""
        return self._dual(Notation.of(hard, False, weighted))

    @abstractmethod
    def _primal(self, the: Notation) -> list[str]: ...

    @abstractmethod
    def _dual(self, the: Notation) -> list[str]: ...

    @abstractmethod
    def statements(self, the: Notation) -> list[tuple[str, str]]:
        """The title and LaTeX of each KKT condition, in the order of `condition_residuals`."""

    def own_conditions(self, fit: "Fit", the: Notation) -> list[Condition]:
        """Any conditions beyond those."""
        return []


def bounds(C: float, weights: Array) -> Array:
    """(n,): C times each weight. A weight of 0 leaves a point out of the hard margin too."""
    return C * weights if np.inf > C else np.where(weights > 0, C, 0.0)


def require_points(weights: Array) -> float:
    """The sum of the weights."""
    if not (total := float(weights.sum())):
        lack = "Every training point has a weight of 0." if len(weights) else "There is no training point."
        raise Unsolvable(Status.NEEDS_BOTH_CLASSES, lack)
    return total
