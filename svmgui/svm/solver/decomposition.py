"""The compiled solver: rounds over the free variables and the worst others, as in SVM-light.

SMO gets near the optimum soonest, but crawls where K is ill-conditioned. Pivoting is exact, but pays for
each variable that changes sides. So in each round SMO may spend a part of what pivoting would cost.
"""

import math
from types import ModuleType
from typing import NamedTuple

import numpy as np

from svmgui.svm.arrays import Array, distinct
from svmgui.svm.solver.compiled_steps import SMALL_FACTOR, by_pivoting, by_smo
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.problem import TOLERANCE
from svmgui.svm.solver.working_set import GOAL, MAX_FREE, MAX_SHORTENED, keep_sides, most, neighbourhood

_ALL_AT_ONCE = 2500  # points whose rows fit in 50 MB; a start on all of them saves many rounds
_MAX_SIDE = 200  # more newcomers in a round mostly undo one another
_ROUGH = 0.03  # at this spread nearly every variable has found its side
_LOOSE_GOAL = 0.4 * TOLERANCE  # accepted from SMO where an exact finish would cost more than all the rest
_RUNAWAY = 10  # a hard margin with such a spread has huge β, which SMO would only scatter
_PATIENCE = 4  # rounds without progress, after which the working set's more careful steps take over
_SMO_SHARE = 0.35  # of pivoting's estimated cost, which is pessimistic; the best on eight sets


class _Round(NamedTuple):
    chosen: Array  # variables
    free: int  # how many of them are free
    side: int  # and how many come from each bound, at most
    left_out: bool  # whether other variables break their conditions too

    @property
    def pivoting_cost(self) -> float:
        """In nanoseconds: the block, its factor, and the pivots."""
        size, free = len(self.chosen), self.free
        return 3 * size**2 + free**3 / 40 + self.side * (free + 40) * (free + size) / 4


def approach(dual: Dual, fast: ModuleType, rounds: int, nearness: Array | None = None) -> bool:
    """Improve the dual in place. True if nothing is left for the working set to do.

    `nearness` ranks the first round's candidates, as in `refine`.
    """
    problem, space = dual.problem, dual.space
    all_at_once = problem.n <= _ALL_AT_ONCE and (space.left is not None or space.matrix is not None)
    if nearness is not None:
        nearness = None if keep_sides(dual) else nearness
    elif all_at_once and dual.kkt.max_violation > problem.unit / 2 and not _running_away(dual):
        by_smo(dual, fast, None, _ROUGH * problem.unit, 2 * (problem.n + 100) ** 2)  # two steps a point
    crawling, idle, least_spread, best = space.low_rank, 0.0, math.inf, -math.inf
    while True:
        space.checkpoint()
        spread = dual.kkt.max_violation
        goal = (GOAL if len(dual.free()) <= MAX_SHORTENED else _LOOSE_GOAL) * problem.unit
        if not spread > max(goal, dual.rounding) or dual.hopeless or idle >= _PATIENCE or rounds < 1:
            return spread <= goal or spread <= dual.rounding  # then only better scores can tell more
        own, reached = _next_round(dual, nearness), False
        if not (crawling or _running_away(dual)) and (own.free > SMALL_FACTOR or own.left_out):
            points = distinct(problem.points(own.chosen)) if problem.has_twins else own.chosen
            target = max(0.9 * goal, spread / 10 * own.left_out)
            reached = by_smo(dual, fast, points, target, _SMO_SHARE * own.pivoting_cost, not own.left_out)
            crawling = not (reached or own.left_out)
        if not reached:
            by_pivoting(dual, fast, own.chosen, spread / 100 if spread > _RUNAWAY * problem.unit else 0.0)
        if spread < 0.9 * least_spread:
            idle, least_spread = 0.0, spread
        elif (objective := dual.objective) - best > 1e-12 * abs(objective):
            idle, best = 0.0, objective
        else:  # a neighbourhood's round is only a part of one over all the free variables
            idle += 1 if len(dual.free()) <= MAX_FREE else MAX_FREE / 8 / len(dual.free())
        nearness, rounds = None, rounds - 1


def _running_away(dual: Dual) -> bool:
    return math.inf == dual.problem.C and dual.kkt.max_violation > _RUNAWAY


def _next_round(dual: Dual, nearness: Array | None) -> _Round:
    kkt, free = dual.kkt, dual.free()
    lows, highs = (
        (kkt.rising > kkt.falling).nonzero()[0],
        (kkt.rising < kkt.falling).nonzero()[0],
    )
    side, left_out = 16 + len(free) // 8, False
    if nearness is not None and len(free) <= SMALL_FACTOR:
        up, down = -nearness[lows], -nearness[highs]
    else:
        reduced_gradient = dual.reduced_gradient
        up, down = reduced_gradient[lows], -reduced_gradient[highs]
        violators = int(max(np.count_nonzero(up > 0), np.count_nonzero(down > 0)))
        if not _running_away(dual):  # as many again will break their conditions once these are mended
            side = min(2 * violators + 16 + len(free) // 16, _MAX_SIDE)
        left_out = violators >= side or len(free) > MAX_FREE
        if len(free) > MAX_FREE:
            free = neighbourhood(dual, free, np.abs(reduced_gradient[free]))
    chosen = np.concatenate((free, most(dual, lows, up, side), most(dual, highs, down, side)))
    return _Round(chosen, len(free), side, left_out)
