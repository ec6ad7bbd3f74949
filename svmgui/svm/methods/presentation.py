"""What a method says of itself, to the pages of mathematics and to the scripts."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from svmgui.svm.arrays import Array

SUBJECT_TO = r"\text{subject to}\;\;"
SQUARE = r"\tfrac12 \Vert w \Vert^2"
QUADRATIC = r"\tfrac12 \sum_{i,j} \beta_i \beta_j\, k(x_i, x_j)"


class Notation(NamedTuple):
    """The parts of a formula that depend on the model."""

    hard: bool
    x: str  # a point in feature space
    C: str  # a point's own C
    s: str  # a point's weight, as a factor
    n: str  # the sum of the weights

    @classmethod
    def of(cls, hard: bool, linear: bool, weighted: bool) -> "Notation":
        x = "x_i" if linear else r"\varphi(x_i)"
        return cls(hard, x, *((r"C s_i", r"s_i\,", r"\sum_i s_i") if weighted else ("C", "", "n")))

    @property
    def plain_slack(self) -> str:
        """The sum of the slack, in plain text."""
        return "Σsξ" if self.s else "Σξ"

    @property
    def plain_n(self) -> str:
        return "Σs" if self.s else "n"

    @property
    def points(self) -> str:
        """What ν is a share of, in plain text."""
        return "the points' total weight" if self.s else "the points"


class WidthInterval(NamedTuple):
    """The margins, or the values of ε, that are all optimal for one ν."""

    name: str  # the attribute of a fit that is one of them
    title: str  # the same, to begin a sentence
    low: float
    high: float  # infinite if a whole class is at its bound

    def text(self, written: Callable[[float], str]) -> str:
        """As in "any from 1 to 2"."""
        end = f"to {written(self.high)}" if self.high < math.inf else "up"
        return f"any from {written(self.low)} {end}"


class Condition(NamedTuple):
    """One KKT condition, and how far a fit is from meeting it."""

    title: str
    latex: str
    residual: float  # at the worst point


@dataclass(frozen=True)
class SlackStep:
    """What the derivation says of ξ. The defaults are for a slack whose cost is linear.

    The page fills in {letter}, and the numbers of points: {count}, {at_bound} and {support}.
    """

    derivative: str  # LaTeX: what the Lagrangian's derivative by ξ says
    meaning: str = "it gives {letter} an upper bound, since μ cannot be negative."
    example: str = "μ = 0 at {at_bound} of {count} points; only those can have slack."
    multiplier: str = ", and μᵢ ≥ 0 that of ξᵢ ≥ 0"  # ends the sentence that names the multipliers
    cancels: bool = True  # whether ξ drops out of the Lagrangian


@dataclass(frozen=True)
class Lagrangian:
    """The way from a method's primal to its dual, and the names of the terms of both."""

    aim: str  # the primal in a sentence
    primal: tuple[str, ...]  # ½‖w‖², the cost of slack, and any other term, in plain text
    dual: str  # what the dual adds to −½‖w‖², in plain text
    lines: tuple[str, ...]  # LaTeX, as are the next five
    w: str  # what its derivative by w says
    b: str | None  # None if there is no bias
    slack: SlackStep | None
    substituted: tuple[str, ...]
    tuned: tuple[str, str] | None = None  # the variable that ν adds, and what its derivative says
    rescaled: bool = False  # whether the machine is reported divided by ρ
    multiplier: str = "αᵢ"  # of a point's margin
    # For a method with ν. The page fills in {rho} as a number, and {C} and {epsilon} as in "C = 2".
    finds: str = ""  # a sentence on what it has found in the place of the parameter that ν replaces
    equivalent: str = ""  # the problem without ν that has the same answer


class LossCurve(NamedTuple):
    """What a point costs, as a function of one number, and where a fit's points lie on it."""

    title: str
    axis: str  # the name of that number
    arguments: Array  # (n,), that number at each point
    value: Callable[[Array], Array]
    bends: tuple[float, ...]  # where it starts to rise, and where the prediction changes
    of_margin: bool = False  # whether that number is y·f, on which other classifiers' losses can be drawn


class Script(NamedTuple):
    """A method's part of the exported scripts. In the code, $C, $nu and $epsilon are its parameters."""

    estimator: str | None  # the class in sklearn.svm, if it has one
    python: str  # defines `machine(X, y, weight)`, by the template's `solve`
    r: str  # the same, by the template's `solve_dual`
    diagonal: str = ""  # Python for its problem's added diagonal, from `weight`
