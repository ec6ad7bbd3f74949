"""The warm start: carry an earlier solution over to points and settings that may differ in any way."""

import math
from typing import NamedTuple

import numpy as np

from svmgui.svm.arrays import Array, chunks, highest
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.matching import FEW_MOVED, Match
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space

_CHEAP_RESCORE = 20_000  # so few kernel values take less time than working out which have changed


class Start(NamedTuple):
    """An earlier solution to start from, and which of its points remain."""

    old: Dual  # solved, and never changed again
    match: Match


def warm_start(space: Space, problem: Problem, start: Start) -> tuple[Dual, Array] | None:
    """A feasible dual near the old one, and each variable's old distance from its level.

    None if it would be a worse start than nothing.
    """
    old, match = start
    if old.problem.has_twins != problem.has_twins or old.problem.diagonal is not None:
        return None
    variables = _of_variables(match, problem, old.problem)
    nearness = variables.carry(np.abs(old.reduced_gradient))
    nearness[variables.moved] = 0
    stretch, carried = _repriced(old, problem.C)
    beta = variables.carry(carried)
    if match.source is not None:
        beta[variables.moved] = 0
    if stretch != 1:  # rounding must not take a β off its bound
        held = variables.carry(np.abs(old.beta) == old.problem.upper) & (beta != 0)
        beta = np.where(held, np.copysign(problem.upper, beta), beta)
    wanted, beta = beta, np.minimum(np.maximum(beta, problem.low), problem.high)
    same_kernel = space.kernel == old.space.kernel
    if same_kernel and space.features is None and problem.n * np.count_nonzero(beta) > _CHEAP_RESCORE:
        dual = _with_updated_scores(space, problem, beta, start, stretch)
    else:
        dual = Dual(space, problem, beta)
    same_sums = match.source is None and stretch == 1 and problem.totals == old.problem.totals == (0,)
    if not same_sums or np.count_nonzero(beta != wanted):
        dual.balance(nearness)
    return (dual, nearness) if same_kernel or _promising(dual, old) else None


def _of_variables(match: Match, problem: Problem, old: Problem) -> Match:
    if not problem.has_twins:
        return match
    source = None if match.source is None else np.concatenate((match.source, match.source + old.n))
    return Match(source, np.concatenate((match.moved, match.moved + problem.n)))


def _repriced(old: Dual, price: float) -> tuple[float, Array]:
    """Variables at their bound stay there when C changes. Scaling all of β keeps Σβ = 0."""
    if price == old.problem.C or math.isinf(price):
        return 1.0, old.beta
    if math.isinf(old.problem.C):
        stretch = min(1.0, price / float(np.abs(old.beta).max()))
    else:
        support = old.beta.nonzero()[0]
        fullest = max(highest(np.abs(old.beta[support]) / old.problem.upper[support]), 0.0)
        stretch = price / old.problem.C if fullest == 1 else min(1.0, price / (fullest * old.problem.C or 1))
    return stretch, old.beta * stretch


def _promising(dual: Dual, old: Dual) -> bool:
    """Under a very different kernel, hundreds of free variables would have to be unlearnt one by one."""
    if not any(dual.problem.totals):
        return dual.objective > 0
    return len(dual.free()) <= FEW_MOVED or np.ptp(dual.scores - old.scores.mean()) < 2 * np.ptp(old.scores)


def _with_updated_scores(space: Space, problem: Problem, beta: Array, start: Start, stretch: float) -> Dual:
    """Kβ from the old scores, with kernel values only for the points that changed."""
    old, match = start
    net, moved = problem.net(beta), match.moved
    stayed = net.copy()
    stayed[moved] = 0
    carried = old.problem.net(old.beta) * stretch
    lost = (stayed if match.source is None else np.bincount(match.source, stayed, len(carried))) - carried
    gone = (np.abs(lost) > 1e-15 * np.abs(carried)).nonzero()[0]  # less is the rounding of `stretch`
    scores = match.carry(old.scores) * stretch
    if len(gone):
        scores += match.carry(old.space.scores(gone, lost[gone]))
    own_scores = np.empty(len(moved))
    for part in chunks(len(moved), problem.n):
        space.checkpoint()
        rows = space.rows(moved[part])
        scores += net[moved[part]] @ rows
        own_scores[part] = rows @ net
    scores[moved] = own_scores
    support = net.nonzero()[0]
    afresh = space.rounding(support, net[support])
    rounding = max(old.rounding * stretch + afresh / space.amplification, afresh)
    return Dual(space, problem, beta, scores, rounding)
