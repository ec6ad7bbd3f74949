"""Sequential minimal optimization (Platt), with every step kept so that it can be watched.

The pair is chosen as by Fan, Chen and Lin: i breaks the KKT conditions most, and j gains most with i.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.analysis.multipliers import Trial
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.solver.certificate import TOLERANCE
from svmgui.svm.solver.problem import Problem

MAX_POINTS = 600
MAX_STEPS = 200_000  # some seconds of work
_MIN_CURVATURE = 1e-12  # of the largest kernel value; the step of two equal points then ends at the box
_GOAL = 0.1  # of the certificate's tolerance, which leaves room for the rounding that the steps gather
_CHART_GROWTH = 1.02  # every step up to about 50 is charted, and ever fewer of the later ones
_BATCH = 4_096  # steps, about a tenth of a second


class Step(NamedTuple):
    """One step of SMO: a pair of variables, and where they moved."""

    pair: Array  # (2,) variables
    before: Array  # (2,) their |β|
    wanted: Array  # the best place on their line
    after: Array  # the same, clipped to their box
    slope: float  # of the dual along their line, at the start
    curvature: float  # how fast that slope falls

    def gain(self, distance: Array) -> Array:
        """How much the dual rises if each of the two moves so far: a parabola."""
        return distance * (self.slope - self.curvature * distance / 2)

    @property
    def clipped(self) -> bool:
        return not np.allclose(self.wanted, self.after, 0, 1e-9 * np.abs(self.after - self.before).max())


@dataclass(frozen=True, eq=False)
class Run:
    """The steps that SMO has taken from a start, and the objectives on the way."""

    start: Trial
    pairs: Array  # (steps, 2) variables
    moves: Array  # (steps, 2) their β after the step
    lengths: Array  # (steps,) of the step before it was clipped
    parabolas: Array  # (steps, 2): the dual's slope and curvature along the step
    chart: Array  # (some steps, 3): the step's number, the primal and the dual
    finished: bool  # if not, more steps are being taken

    def __len__(self) -> int:
        return len(self.pairs)

    def after(self, count: int) -> Trial:
        """The multipliers after so many steps, with f computed afresh."""
        beta = self.start.beta.copy()
        variables, latest = np.unique(self.pairs[:count].ravel()[::-1], return_index=True)
        beta[variables] = self.moves[:count].ravel()[::-1][latest]
        return replace(self.start, beta=beta)

    def step(self, count: int) -> Step:
        """The last of so many steps."""
        pair = self.pairs[count - 1]
        before, sides = self.after(count - 1).beta[pair], self.start.problem.sides[pair]
        wanted = before + self.lengths[count - 1] * np.array([1, -1])
        before, wanted, after = (sides * beta + 0.0 for beta in (before, wanted, self.moves[count - 1]))
        return Step(pair, before, wanted, after, *self.parabolas[count - 1])


def first_multipliers(problem: Problem) -> Array:
    """(n,): zeros; or if they must add up to more, the first few at their bounds."""
    upper = problem.upper[: problem.n]
    if not problem.total:
        return np.zeros(problem.n)
    return (problem.total - upper.cumsum() + upper).clip(0, upper)


def require_balance(problem: Problem) -> None:
    """Refuses a dual that has no equality for a pair to keep."""
    if not problem.totals:
        raise UserError(
            "SMO moves two multipliers at a time to keep them in balance. With no bias they need not "
            "balance, so turn off No bias to watch it."
        )


def run_smo(start: Trial, checkpoint: Checkpoint = never_cancel) -> Iterator[Run]:
    """From feasible multipliers to the optimum, or for `MAX_STEPS`. Yields the run as it grows."""
    problem, beta, X = start.problem, start.beta.copy(), start.X
    require_balance(problem)
    low, high, points = problem.low, problem.high, problem.points(np.arange(len(beta)))
    if start.kernel.linear and not problem.total:
        X = X - X.mean(axis=0)  # the same steps, with all their digits
    gram = start.kernel(X, X)
    if problem.diagonal is not None:
        gram = gram + np.diag(problem.diagonal)
    K = gram[np.ix_(points, points)]
    curvatures = K.diagonal()[:, None] + K.diagonal() - 2 * K
    np.maximum(curvatures, _MIN_CURVATURE * (np.abs(K).max() or 1.0), out=curvatures)
    residual = problem.p - K @ beta
    steps: list[tuple[float, ...]] = []
    chart = [(0, start.primal, start.dual)]

    def so_far(finished: bool) -> Run:
        table = np.array(steps).reshape(-1, 6)
        pairs, moves, lengths, slopes = table[:, :2].astype(int), table[:, 2:4], table[:, 4], table[:, 5]
        i, j = pairs.T
        parabolas = np.column_stack((slopes, K[i, i] + K[j, j] - 2 * K[i, j]))
        return Run(start, pairs, moves, lengths, parabolas, np.array(chart), finished)

    while len(steps) < MAX_STEPS:
        checkpoint()
        rising = np.where(beta < high, residual, -np.inf)
        i = int(rising.argmax())
        slopes = np.where(beta > low, np.maximum(rising[i] - residual, 0), 0)
        if not slopes.max() > _GOAL * TOLERANCE * problem.unit:
            break
        j = int((slopes * slopes / curvatures[i]).argmax())
        length, room_i, room_j = slopes[j] / curvatures[i, j], high[i] - beta[i], beta[j] - low[j]
        move = min(length, room_i, room_j)
        reach = move * (1 + 1e-12)  # within rounding of a bound is on it
        beta[i] = high[i] if room_i <= reach else beta[i] + move
        beta[j] = low[j] if room_j <= reach else beta[j] - move
        residual -= move * (K[i] - K[j])
        steps.append((i, j, beta[i], beta[j], length, slopes[j]))
        if len(steps) >= chart[-1][0] * _CHART_GROWTH:
            scores = (problem.p - residual)[: problem.n] - problem.diagonal_scores(beta)
            now = replace(start, beta=beta, known_scores=scores)
            chart.append((len(steps), now.primal, now.dual))
        if len(steps) in (_BATCH, 2 * _BATCH, 4 * _BATCH, 16 * _BATCH):
            yield so_far(finished=False)
    yield so_far(finished=True)
