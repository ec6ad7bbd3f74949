"""A feasible point of the dual problem, with its scores kept in step."""

import math
from typing import NamedTuple

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, highest, lowest
from svmgui.svm.solver.problem import TOLERANCE, Problem
from svmgui.svm.solver.spaces import ExplicitSpace, Space

_HARMLESS_ROUNDING = TOLERANCE / 50


class KKTState(NamedTuple):
    """How far β is from the optimum, where each group's top is no higher than its bottom."""

    residual: Array  # (variables,)
    rising: Array  # (variables,), True where β can rise
    falling: Array
    free: Array  # the variables that can do both
    ends: list[tuple[float, float]]  # each group's top residual that can rise, and bottom that can fall
    levels: list[float]  # the middle of each group's ends
    max_violation: float  # the largest top − bottom


class Dual:
    """A feasible β of a problem in a space, with its scores and a bound on their rounding."""

    normal: Array | None = None  # w, if it was solved for beside β; the scores then come from it

    def __init__(
        self, space: Space, problem: Problem, beta: Array, scores: Array | None = None, rounding: float = 0
    ) -> None:
        self.space, self.problem, self.beta = space, problem, beta
        self.low, self.high = problem.low, problem.high
        self.rounding = rounding  # how far `scores` may be from Kβ
        self.extended = False
        self._kkt: KKTState | None = None
        if scores is None:
            self.rescore(extend=False)
        else:
            self.scores = scores  # (n,)

    def copy(self) -> "Dual":
        dual = Dual(self.space, self.problem, self.beta.copy(), self.scores, self.rounding)
        dual.normal = self.normal
        return dual

    def adopt(self, beta: Array, normal: Array) -> None:
        """Take a β and the w that was solved for beside it."""
        space = self.space.plain
        assert isinstance(space, ExplicitSpace)
        self.beta, self.normal, self.extended, self._kkt = beta, normal, False, None
        self.scores = normal @ space.features + self.problem.diagonal_scores(beta)
        self.rounding = highest(space.rounding_of(normal))

    def move(self, variables: Array, values: Array) -> None:
        """Set these β, and update the scores for what changed."""
        if self.normal is not None:
            self.rescore(extend=False)
        change = values - self.beta[variables]
        changed = change.nonzero()[0]
        variables, change = variables[changed], change[changed]
        self.beta[variables] = values[changed]
        points = self.problem.points(variables)
        self.scores = self.scores + self.space.scores(points, change)
        self.rounding += self.space.rounding(points, change)
        self._kkt = None

    def jump(self, beta: Array, scores: Array, rounding: float) -> None:
        """Take a β whose scores were updated elsewhere, with their rounding."""
        self.beta, self.scores, self.normal, self._kkt = beta, scores, None, None
        self.rounding = rounding

    def rescore(self, extend: bool = True) -> None:
        """Recompute the scores from β, in extended precision if doubles would blur them."""
        net, self.normal = self.problem.net(self.beta), None
        support = net.nonzero()[0]
        weights = net[support]
        self.rounding = self.space.rounding(support, weights)
        allowed = _HARMLESS_ROUNDING / 4 * self.problem.unit
        if extend and self.rounding > allowed:
            self.rounding = min(self.rounding, self.space.measured_rounding(support, weights))
        self.extended = extend and self.rounding > allowed
        if self.extended:
            self.scores = self.space.extended_scores(support, weights)
            self.rounding = self.space.rounding(support, weights, extended=True)
        else:
            self.scores = self.space.scores(support, weights)
        self._kkt = None

    def restated(self, problem: Problem) -> "Dual":
        """The same shares of their bounds, in a problem with the same weights and another price."""
        stretch = problem.C / self.problem.C
        held = np.abs(self.beta) == self.problem.upper
        beta = np.where(
            held, problem.sides * problem.upper, (self.beta * stretch).clip(problem.low, problem.high)
        )
        dual = Dual(self.space, problem, beta, self.scores * stretch, self.rounding * stretch)
        if self.normal is not None:
            dual.adopt(beta, self.normal * stretch)
        elif stretch == 1:
            dual.extended = self.extended
        else:  # each β was rounded
            dual.rounding += self.space.rounding(problem.points(np.arange(len(beta))), beta)
        dual.tidy()
        return dual

    @property
    def blurred(self) -> bool:
        return self.rounding > _HARMLESS_ROUNDING * self.problem.unit

    @property
    def hopeless(self) -> bool:
        """Scores that may be out by a whole margin tell nothing."""
        return not self.rounding < self.problem.unit

    @property
    def settled(self) -> bool:
        """Whether it is near enough to the optimum to be certified."""
        return self.kkt.max_violation < TOLERANCE * self.problem.unit

    @property
    def kkt(self) -> KKTState:
        return self._kkt or self._measure_kkt()

    def _measure_kkt(self) -> KKTState:
        problem = self.problem
        residual = problem.p - problem.per_variable(self.scores)
        rising, falling = self.beta < self.high, self.beta > self.low
        ends, levels, spread = [], [], -math.inf
        for members in problem.groups if len(problem.totals) != 1 else (None,):
            up, down = (rising, falling) if members is None else (rising & members, falling & members)
            top, bottom = highest(residual[up]), lowest(residual[down])
            ends.append((top, bottom))
            # With a whole group at its bounds one end is infinite, and any level beyond the other will do.
            levels.append(top if bottom == math.inf else bottom if top == -math.inf else (top + bottom) / 2)
            spread = spread if spread >= top - bottom else top - bottom  # NaN stays NaN
        if not problem.totals:  # doubled, as if the level were the middle of two ends
            ends, levels = [(0.0, 0.0)], [0.0]
            spread = 2 * highest(np.concatenate((residual[rising], -residual[falling])))
        free = (rising & falling).nonzero()[0]
        self._kkt = KKTState(residual, rising, falling, free, ends, levels, spread)
        return self._kkt

    @property
    def reduced_gradient(self) -> Array:
        """(variables,): each residual less its group's level."""
        kkt = self.kkt
        return kkt.residual - self.problem.of_group(kkt.levels)

    @property
    def objective(self) -> float:
        """pᵀβ − ½βᵀKβ, which the solvers raise."""
        return float(self.beta @ (self.problem.p + self.kkt.residual)) / 2

    def block(self, variables: Array) -> Array:
        """The kernel matrix of these variables' points."""
        return self.space.block(self.problem.points(variables))

    def free(self) -> Array:
        return self.kkt.free

    def balance(self, reluctance: Array) -> None:
        """Restore each group's sum, changing the least reluctant variables first."""
        for members, total in zip(self.problem.groups, self.problem.totals, strict=True):
            excess = float(self.beta @ members) - total
            if abs(excess) <= 1e-13 * float(self.beta @ self.problem.sides):  # `tidy` can take this up
                continue
            target = self.low if excess > 0 else self.high
            room = np.minimum(np.abs(self.beta - target), abs(excess)) * members
            order = room.nonzero()[0]
            order = order[reluctance[order].argsort()]
            order = order[: np.searchsorted(room[order].cumsum(), abs(excess)) + 1]
            if len(order):
                values, last = target[order], order[-1]
                rest = math.copysign(abs(excess) - room[order[:-1]].sum(), excess)
                values[-1] = min(max(self.beta[last] - rest, self.low[last]), self.high[last])
                self.move(order, values)

    def tidy(self) -> None:
        """Put β that rounding left beside a bound on it, and make each sum right to the last bit."""
        problem = self.problem
        if problem.has_twins:
            self.beta, self._kkt = problem.cancelled(self.beta), None
        free = self.free()
        if not len(free) or self.normal is not None or not math.isfinite(self.rounding):
            return
        values, upper, support = self.beta[free], problem.upper[free], self.beta.nonzero()[0]
        sizes, weights = np.abs(values), self.beta[support]
        # A crumb is nothing beside the largest β and moves no score, or is lost in that β's last bits.
        largest, negligible = highest(np.abs(weights)), 1e-10 * problem.unit / (self.space.largest or 1.0)
        crumb = max(min(1e-9 * largest, negligible), 1e-15 * largest)
        if largest < min(negligible, 1e-9 * problem.C) and not any(problem.totals):
            crumb = largest  # β = 0, as when a tube holds every point
        if lowest(np.minimum(sizes, upper - sizes)) <= crumb:
            snapped = np.where(upper - sizes <= crumb, problem.sides[free] * upper, values)
            self.move(free, np.where(sizes <= np.minimum(crumb, upper / 2), 0, snapped))
            self.tidy()
        elif len(problem.totals) == 1:  # the usual case of `even_out`, from what is at hand
            self._absorb(math.fsum([*weights.tolist(), -problem.totals[0]]), free[sizes.argmin()])
        else:
            self.even_out()

    def even_out(self) -> None:
        """Make each sum right to the last bit."""
        free, support = self.free(), self.beta != 0
        for members, total in zip(self.problem.groups, self.problem.totals, strict=True):
            if len(own := free[members[free]]):
                excess = math.fsum([*self.beta[members & support].tolist(), -total])
                self._absorb(excess, own[np.abs(self.beta[own]).argmin()])

    def _absorb(self, excess: float, variable: int) -> None:
        """The smallest free β has the finest last bit, so it can take up the excess exactly."""
        value = self.beta[variable] - excess
        if not excess or not self.low[variable] < value < self.high[variable]:
            return
        drift = abs(excess) * self.space.largest
        if drift < 1e4 * EPSILON * self.problem.unit:  # too small to be worth a column of kernel values
            self.beta[variable] = value
            self.rounding += drift
        else:
            self.move(np.array([variable]), np.array([value]))
