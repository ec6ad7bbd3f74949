"""An active-set method that keeps w as a variable, for features that are written out.

Rebuilding w as Σβφ cancels: with a large C or unscaled columns, the last bit of one β can move f by more
than the tolerance. Here the KKT equations are solved for the levels, w and the *basic* β together:

    Σβ = its total in each group,    Σβφ − w = 0,    w·φ + level = p for each basic variable

The basic variables have independent columns (group, φ). All others stand still, usually at a bound, until
one that breaks its condition enters the basis, as in the simplex method. A diagonal d that is added to K
adds dβ to the last equation, and makes all columns independent.
"""

import math

import numpy as np

from svmgui.svm.arrays import Array, highest
from svmgui.svm.solver.accurate import accurate_product
from svmgui.svm.solver.certificate import near_expansion
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.spaces import ExplicitSpace
from svmgui.svm.solver.working_set import GOAL

_INDEPENDENT = 1e-7  # a scaled column this far from the others' span may join the first basis
_NOISE = 1e-12  # a β that moves this much slower than the fastest is taken to stand still
_CRUMB = 1e-14  # a β this near its bound, for its size, is on it
_LOST = 1e-25  # a ‖w‖² this small beside Σ|β| keeps no six digits, even in sums of twice a double's precision


def solve_with_w(dual: Dual, steps: int) -> bool:
    """Move a dual of an `ExplicitSpace` to the optimum, and give it its w. If False, it is unchanged."""
    space = dual.space.plain
    assert isinstance(space, ExplicitSpace)
    state = _ActiveSet(dual, space)
    try:
        if not state.solve(steps) or state.is_left_to_rounding():
            return False
    except np.linalg.LinAlgError:
        return False
    beta = dual.problem.cancelled(state.tidy_beta())
    net = dual.problem.net(beta)
    support = net.nonzero()[0]
    dual.adopt(beta, near_expansion(state.normal, space.kernel.features(space.X[support]), net[support]))
    return True


class _ActiveSet:
    """A feasible β, a basis, and the `model`: the levels, and then w for features scaled into [−1, 1]."""

    def __init__(self, dual: Dual, space: ExplicitSpace) -> None:
        self.space, self.problem, self.beta = space, dual.problem, dual.beta.copy()
        problem, self.groups = dual.problem, len(dual.problem.totals)
        # Powers of two scale without rounding. Elimination is stable if the largest features come first.
        scales = np.ldexp(1.0, np.frexp(np.abs(space.features).max(axis=1))[1].clip(-200))
        self.order = np.argsort(-scales, kind="stable")
        self.scales = scales[self.order]
        scaled = space.features[self.order] / self.scales[:, None]
        self.columns = np.vstack((problem.groups, np.tile(scaled, 2) if problem.has_twins else scaled))
        self.penalty = np.concatenate((np.zeros(self.groups), self.scales**-2))  # ‖w‖² is penalty · model²
        self.totals = np.concatenate((problem.totals, np.zeros(len(scales))))
        self.diagonal = problem.per_variable(
            np.zeros(problem.n) if problem.diagonal is None else problem.diagonal
        )
        self.model = np.zeros(len(self.columns))
        self.basis = self._first_basis(dual)

    @property
    def normal(self) -> Array:
        """w for the space's own features."""
        normal = np.empty(len(self.order))
        normal[self.order] = self.model[self.groups :] / self.scales
        return normal

    def _first_basis(self, dual: Dual) -> list[int]:
        """One variable of each group, and then free ones by Gram-Schmidt with pivoting."""
        problem, basis = self.problem, []
        room = np.minimum(self.beta - problem.low, problem.high - self.beta)
        merit = np.where(room > 0, room, -np.abs(np.nan_to_num(dual.reduced_gradient)))
        for members in problem.groups:
            own = (members & (problem.upper > 0)).nonzero()[0]
            basis.append(int(own[merit[own].argmax()]))
        candidates = np.concatenate((np.array(basis, int), dual.free()))
        if problem.diagonal is not None:
            return list(dict.fromkeys(candidates.tolist()))
        rest = self.columns[:, candidates]
        for rank in range(min(len(self.columns), len(candidates))):
            lengths = np.linalg.norm(rest, axis=0)
            chosen = rank if rank < self.groups else lengths.argmax()
            if not lengths[chosen] > _INDEPENDENT:
                break
            if rank >= self.groups:
                basis.append(int(candidates[chosen]))
            direction = rest[:, chosen] / lengths[chosen]
            rest -= np.outer(direction, direction @ rest)
        return basis

    def solve(self, steps: int) -> bool:
        """False if so many steps were not enough, or the objective has no limit."""
        mismatch, confirmations = self._mismatch(), 0
        for _ in range(steps):
            self.space.checkpoint()
            count = len(self.basis)
            mismatch *= 1 - self._newton_step(mismatch)
            if len(self.basis) < count:
                continue
            entering, residual = self._worst_violator()
            if entering is not None:
                confirmations = 0
                if not self._enter(entering, residual):
                    return False
            elif confirmations == 2:
                return bool(np.isfinite(self.model).all())
            else:  # iterative refinement takes up the rounding of the steps
                mismatch, confirmations = self._mismatch(), confirmations + 1
        return False

    def is_left_to_rounding(self) -> bool:
        """Whether ‖w‖² has to choose among many w of equal slack, but is too small to be seen.

        A full basis of β that are clear of their bounds leaves no choice, and nor does a constant f.
        """
        problem, sizes = self.problem, np.abs(self.beta[self.basis])
        if self.penalty @ np.square(self.model) >= _LOST * np.abs(self.beta).sum() * problem.unit:
            return False
        room = np.minimum(sizes, problem.upper[self.basis] - sizes)
        pinned = np.count_nonzero(room > _CRUMB * highest(np.abs(self.beta))) >= len(self.model)
        return not pinned and highest(np.abs(self.model[self.groups :])) > GOAL * problem.unit

    def _mismatch(self) -> Array:
        """What is left of the first two equations, however much their terms cancel."""
        support = self.beta.nonzero()[0]
        terms = np.column_stack((self.columns[:, support], self.totals, self.penalty * self.model))
        return accurate_product(terms, np.append(self.beta[support], (-1, -1)))

    def _changes(self, first: Array, last: Array) -> Array:
        """The changes to the model and then to the basic β that take up these errors in the equations."""
        basic, diagonal, size = self.columns[:, self.basis], self.diagonal[self.basis], len(self.model)
        if len(self.basis) > size and diagonal.all():  # any number of β may be basic, so they are eliminated
            system = np.diag(self.penalty) + (basic / diagonal) @ basic.T
            change = _refined_solution(system, first + basic @ (last / diagonal))
            return np.concatenate((change, (last - change @ basic) / diagonal))
        system = np.diag(np.concatenate((self.penalty, diagonal)))
        system[:size, size:], system[size:, :size] = -basic, basic.T
        return _refined_solution(system, np.concatenate((first, last)))

    def _residuals(self, variables: list[int] | slice) -> Array:
        """These variables' residuals, less their levels."""
        values = self.model @ self.columns[:, variables] + self.diagonal[variables] * self.beta[variables]
        return self.problem.p[variables] - values

    def _newton_step(self, mismatch: Array) -> float:
        """Go towards the basis's solution until a β meets its bound. Returns the share of the way."""
        step, size = self._changes(mismatch, self._residuals(self.basis)), len(self.model)
        # The only basic variable of a group moves by rounding alone, and has to stay.
        members = self.problem.groups[:, self.basis]
        alone = members[members.sum(axis=1) == 1].any(axis=0)
        length, blocker = self._room(self.basis, np.where(alone, 0, step[size:]))
        self._advance(self.basis, step, min(length, 1.0), blocker if length < 1 else None)
        return min(length, 1.0)

    def _worst_violator(self) -> tuple[int | None, float]:
        """The variable that breaks its condition most, if any does, and its residual less its level."""
        problem = self.problem
        residual = self._residuals(slice(None))
        breach = np.where(np.where(residual > 0, self.beta < problem.high, self.beta > problem.low), 1.0, 0.0)
        breach *= np.abs(residual)
        breach[self.basis] = 0
        worst = int(breach.argmax())
        rounding = 1e-15 * float(np.abs(self.model) @ np.abs(self.columns[:, worst]) + abs(problem.p[worst]))
        return worst if breach[worst] > max(GOAL * problem.unit, rounding) else None, float(residual[worst])

    def _enter(self, entering: int, residual: float) -> bool:
        """Move a variable until it reaches its level or a β meets its bound. False if neither happens."""
        side, size = math.copysign(1, residual), len(self.model)
        step = np.append(self._changes(side * self.columns[:, entering], np.zeros(len(self.basis))), side)
        self.basis.append(entering)
        # It is 0 if the entering column depends on the basic ones.
        curvature = float(np.concatenate((self.penalty, self.diagonal[self.basis])) @ np.square(step))
        best = abs(residual) / curvature if curvature else math.inf
        length, blocker = self._room(self.basis, step[size:])
        if not min(length, best) < math.inf:
            return False
        self._advance(self.basis, step, min(length, best), blocker if length <= best else None)
        return True

    def _room(self, variables: list[int], rates: Array) -> tuple[float, int]:
        """How far these variables can go at these rates, and the position of the first to meet a bound."""
        if not variables:
            return math.inf, 0
        moving = np.abs(rates) > _NOISE * highest(np.abs(rates))
        ends = np.where(rates > 0, self.problem.high[variables], self.problem.low[variables])
        lengths = np.divide(ends - self.beta[variables], rates, np.full(len(rates), math.inf), where=moving)
        first = int(np.lexsort((-np.abs(rates), lengths))[0])  # of equals, the fastest is the safest pivot
        return float(lengths[first]), first

    def _advance(self, variables: list[int], step: Array, length: float, blocker: int | None) -> None:
        low, high, rates = self.problem.low[variables], self.problem.high[variables], step[len(self.model) :]
        self.model += length * step[: len(self.model)]
        self.beta[variables] = (self.beta[variables] + length * rates).clip(low, high)
        if blocker is not None:
            self.beta[self.basis.pop(blocker)] = (high if rates[blocker] > 0 else low)[blocker]

    def tidy_beta(self) -> Array:
        """β, with what rounding left beside a bound put on it."""
        beta, basis = self.beta.copy(), self.basis
        sizes, upper = np.abs(beta[basis]), self.problem.upper[basis]
        sizes = np.where(sizes <= _CRUMB * highest(sizes), 0, sizes)
        beta[basis] = self.problem.sides[basis] * np.where(sizes >= (1 - _CRUMB) * upper, upper, sizes)
        return beta


def _refined_solution(system: Array, right: Array) -> Array:
    solution = np.linalg.solve(system, right)
    return solution + np.linalg.solve(system, right - system @ solution)
