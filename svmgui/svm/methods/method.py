"""What every method can do. Each machine is f(x) = Σ βᵢ k(xᵢ, x) + b, scaled as in LIBSVM."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Protocol

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.methods.presentation import Condition, Lagrangian, LossCurve, Notation, Script, WidthInterval
from svmgui.svm.methods.status import Status, Unsolvable
from svmgui.svm.solver.driver import solve
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.least_norm import least_norm
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start
from svmgui.svm.tasks.task import Task

DEFAULT_LOSS = "hinge"


class Hyperparameters(NamedTuple):
    """The numbers that set a method. Each method reads those that it lists as its `parameters`."""

    C: float
    nu: float
    epsilon: float


class Fitted(Protocol):
    """What a method reads of a `Fit`, where each of these is described."""

    @property
    def y(self) -> Array: ...
    @property
    def values(self) -> Array: ...
    @property
    def beta(self) -> Array: ...
    @property
    def alpha(self) -> Array: ...
    @property
    def upper(self) -> Array: ...
    @property
    def prices(self) -> Array: ...
    @property
    def excess(self) -> Array: ...
    @property
    def slack(self) -> Array: ...
    @property
    def b(self) -> float: ...
    @property
    def margin(self) -> float: ...
    @property
    def tolerance(self) -> float: ...
    @property
    def nu(self) -> float | None: ...
    @property
    def epsilon(self) -> float | None: ...


class Optimum(NamedTuple):
    """A method's solved dual, before it is certified."""

    dual: Dual  # at the answer's scale, with one group, whose level is b
    unique: bool
    memory: Dual  # where the solver stopped, from which the next fit starts best
    epsilon: float | None = None


class Method(ABC):
    """One way to learn a task: its dual problem, how to read the answer, its formulas and its scripts.

    The settings choose it by its task, its loss, and whether it has ν and a bias. `registry.py` lists them.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    task: ClassVar[Task]
    loss: ClassVar[str] = DEFAULT_LOSS  # in files, in Python and on the command line
    slack_title: ClassVar[str] = "Linear: C Σξ"  # the loss in the window
    slack_power: ClassVar[int] = 1  # a point pays its price times this power of its slack
    script: ClassVar[Script]
    parameters: ClassVar[tuple[str, ...]]  # rows of `PARAMETERS`
    role_names: ClassVar[tuple[str, ...]]  # worst first; the last two are on the margin, and clear of it
    allows_hard: ClassVar[bool] = False  # whether C may be infinite
    fit_intercept: ClassVar[bool] = True  # if not, b is fixed at 0
    origin_matters: ClassVar[bool] = False  # whether shifting all points in feature space changes w

    def special_case(self, given: Hyperparameters) -> str:
        """The name by which it is better known at these parameters, if any."""
        return ""

    def if_bias(self, latex: str) -> str:
        """A part of a formula that is there only because of b."""
        return latex if self.fit_intercept else ""

    def minimum_over(self, *others: str) -> str:
        """LaTeX for the start of the primal, whose unknowns are w, any b, and these."""
        unknowns = r",\,".join(filter(None, ("w", self.if_bias("b"), *others)))
        return rf"\min_{{{unknowns}}}\;\;"

    @abstractmethod
    def problem(self, given: Hyperparameters, y: Array, weights: Array) -> Problem:
        """Its dual for (n,) targets and weights. Raises `Unsolvable`."""

    def solve(
        self, given: Hyperparameters, weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        dual = solve(space, problem, start)
        return Optimum(*least_norm(dual), dual)

    def scale(self, levels: list[float]) -> float:
        """With its problem's levels, f is (scores + the levels' mean) divided by this."""
        return 1.0

    def width_interval(self, fit: Fitted, solved: Dual) -> WidthInterval | None:
        """If other widths of the margin or the tube are optimal too. `solved` is its own problem's dual."""
        return None

    @abstractmethod
    def excess(self, fit: Fitted) -> Array:
        """(n,): how far each point is on the good side of its margin, in units of f."""

    def roles(self, fit: Fitted) -> Array:
        """(n,): indices into `role_names`."""
        return (fit.excess >= -fit.tolerance).astype(int) + (fit.excess > fit.tolerance)

    @abstractmethod
    def levels(self, fit: Fitted) -> tuple[float, ...]:
        """The margins, as values of f; for regression, as heights above f."""

    @abstractmethod
    def decide(self, values: Array, tolerance: float) -> Array:
        """From f, the side as ±1, or the predicted value."""

    def slack_cost(self, prices: Array, slack: Array) -> float:
        """What the primal pays for (n,) slack, at (n,) finite prices. Of Fractions, it is a Fraction."""
        cost: float = prices @ slack**self.slack_power
        return cost

    def diagonal(self, prices: Array) -> Array | None:
        """(n,): what its dual adds to the diagonal of K, at (n,) prices. Of Fractions, it is Fractions."""
        return None

    @abstractmethod
    def loss_curve(self, fit: Fitted) -> LossCurve: ...

    @abstractmethod
    def lagrangian(self, the: Notation) -> Lagrangian: ...

    @abstractmethod
    def linear_terms(self, fit: Fitted) -> tuple[float, float]:
        """What the primal adds to ½‖w‖² and the cost of slack, and the dual to −½‖w‖²."""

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

    def own_conditions(self, fit: Fitted, the: Notation) -> list[Condition]:
        """Any conditions beyond those."""
        return []


def bounds(C: float, weights: Array) -> Array:
    """(n,): C times each weight. A weight of 0 leaves a point out of the hard margin too."""
    if not np.inf > C:
        return np.where(weights > 0, C, 0.0)
    with np.errstate(over="ignore"):  # the fit says so
        return C * weights


def require_points(weights: Array) -> float:
    """The sum of the weights."""
    if not (total := float(weights.sum())):
        lack = "Every training point has a weight of 0." if len(weights) else "There is no training point."
        raise Unsolvable(Status.NEEDS_BOTH_CLASSES, lack)
    return total
