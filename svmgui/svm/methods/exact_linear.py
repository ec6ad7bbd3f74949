"""A last resort for a linear fit with terms so large that the last bit of a β or of b is a breach.

Doubles near the optimum form a lattice, and a few of its points give nearly the optimum's f. One of
them is sought, and is judged by sums of twice the precision.
"""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, chunks, evenly, highest, smallest
from svmgui.svm.methods.method import Optimum
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.solver.accurate import accurate_product, double_length_product
from svmgui.svm.solver.certificate import BALANCE, TOLERANCE
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.lattice import whole_solution
from svmgui.svm.solver.least_norm import shortened
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.working_set import refine

_MAX_MOVED = 12  # variables; the search takes about their number cubed
_MAX_WATCHED = 200  # points on the margins that steer it; all points judge it
_MAX_CELLS = 200_000  # of X; an exact f then takes about 50 ms
# A certificate must be one that a user can confirm, so it allows for a check in an x86 long double.
_CHECKERS_ROUNDING = 2.0**-64
_HOPELESS = 1e25  # far past the terms that such a check can bear; a search among them would overflow
_REACHES = (BALANCE / 1000, BALANCE / 30, BALANCE / 3)  # how far a β may move, over Σ|β|; nearest first


class _Candidate(NamedTuple):
    dual: Dual  # its scores are f itself, so each level should be 0
    b: float
    epsilon: float | None  # only if the method finds it
    normal: Array  # (2, m), w in two parts
    breach: Array  # (variables,), with what rounding may hide

    @property
    def holds(self) -> bool:
        beta, problem = self.dual.beta, self.dual.problem
        excess = math.fsum([*beta.tolist(), -problem.totals[0]])
        return highest(self.breach) <= TOLERANCE and abs(excess) <= BALANCE * float(np.abs(beta).sum())


def rescued(fit: Fit, optimum: Optimum) -> Fit:
    """A certified fit beside this inexact one, or else itself."""
    space, dual = optimum.dual.space, optimum.dual
    terms = (1 + fit.alpha.sum()) * (1 + np.square(space.X).max())
    if space.X.size > _MAX_CELLS or not terms + abs(fit.b) < _HOPELESS:
        return fit
    epsilon = fit.epsilon if fit.nu and fit.epsilon else None
    first = _judged(space, dual.problem, dual.beta, fit.b, epsilon)
    if (found := _search(first) or _search(_resolved(first))) is None:
        return fit
    found, unique = _shortest(found)
    problem, (top, bottom) = found.dual.problem, found.dual.kkt.ends[0]
    beta, epsilon = problem.net(found.dual.beta), fit.epsilon if found.epsilon is None else found.epsilon
    if fit.nu:  # Σ|β| is what ν allows, or less if the tube is closed
        spare = 1 - np.abs(beta).sum() / (fit.nu * fit.upper.sum())
        if not (-spare if epsilon == 0 else abs(spare)) < 100 * BALANCE:
            return fit
    w, values = found.normal[0], found.dual.scores
    variation = np.abs(values - found.b).max() if problem.totals[0] else np.ptp(values)
    square = 0.0 if variation <= 2 * fit.tolerance else float(w @ w)
    scorer = partial(_values, found.normal, found.b)
    return replace(
        fit,
        status=Status.OPTIMAL,
        beta=beta + 0.0,
        values=values,
        b=found.b,
        w=w,
        margin=square**-0.5 if square else math.inf,
        kkt_violation=max(top, -bottom, 0.0),
        b_interval=(found.b + min(top, 0), found.b + max(bottom, 0)),
        unique=unique,
        epsilon=epsilon,
        explanation="",
        w_norm_squared=square,
        problem=problem,
        _decision=fit._require_decision()._replace(scorer=scorer, rough=scorer, offset=0.0),
        _memory=optimum.memory,
    )


def _shortest(found: _Candidate) -> tuple[_Candidate, bool]:
    """The shortest optimum, if that can be certified too; and whether there is no other."""
    space, problem = found.dual.space, found.dual.problem
    shorter, unique = shortened(_grouped(found), max(TOLERANCE * problem.unit, 2 * highest(found.breach)))
    if shorter is not None:
        found = _search(_judged(space, problem, shorter, found.b, found.epsilon)) or found
    return found, unique


def _grouped(old: _Candidate) -> Dual:
    """A copy of its dual. With ν, the two sides of an open tube each keep their sum."""
    problem, beta = old.dual.problem, old.dual.beta.copy()
    totals = (beta.clip(min=0).sum(), beta.clip(max=0).sum()) if old.epsilon else problem.totals
    return Dual(old.dual.space, replace(problem, totals=totals), beta, old.dual.scores)


def _resolved(old: _Candidate) -> _Candidate:
    """The solver saw blurred scores, so it may have left the wrong variables free. Now it sees exact ones."""
    for _ in range(3):
        refine(dual := _grouped(old), 20)
        old = _judged(dual.space, old.dual.problem, dual.beta, old.b, old.epsilon)
    return old


def _values(normal: Array, b: float, X: Array) -> Array:
    factors, values = np.append(normal, b), np.empty(len(X))
    for rows in chunks(len(X), len(factors)):
        values[rows] = accurate_product(np.column_stack((X[rows], X[rows], np.ones(len(X[rows])))), factors)
    return values


def _judged(space: Space, problem: Problem, beta: Array, b: float, epsilon: float | None) -> _Candidate:
    space.checkpoint()
    X, beta = space.X, problem.cancelled(beta)
    support = (net := problem.net(beta)).nonzero()[0]
    normal = double_length_product(X[support].T, net[support])
    dual = Dual(space, problem, beta, _values(normal, b, X))
    residual, rising, falling = dual.kkt[:3]
    terms = np.abs(X) @ np.abs(normal[0]) + abs(b)
    terms += np.abs(X) @ (np.abs(net[support]) @ np.abs(X[support] - space.X.mean(axis=0)))
    doubt = problem.per_variable(EPSILON * np.abs(dual.scores) + _CHECKERS_ROUNDING * terms)
    breach = np.maximum(np.where(rising, residual, -np.inf), np.where(falling, -residual, -np.inf))
    return _Candidate(dual, b, epsilon, normal, breach + doubt + 2 * EPSILON * np.abs(problem.p))


def _search(first: _Candidate) -> _Candidate | None:
    if not len(first.dual.free()):  # b alone can move; where its interval has one end, it rounds away from it
        (top, bottom), dual = first.dual.kkt.ends[0], first.dual
        b = first.b + dual.kkt.levels[0]
        b += 2 * math.ulp(b) * (math.isinf(bottom) - math.isinf(top))
        first = _judged(dual.space, dual.problem, dual.beta, b, first.epsilon)
    if first.holds:
        return first
    for reach in _REACHES:
        latest, tight = first, np.zeros(len(first.breach), bool)
        tight[first.dual.free()] = True
        for _ in range(3):
            if not (tight.any() and np.isfinite(latest.dual.scores).all()):
                break
            latest = _stepped(latest, tight.nonzero()[0], reach)
            if latest.holds:
                return latest
            worst = np.where(tight, -np.inf, latest.breach).argmax()
            tight[worst] |= latest.breach[worst] > TOLERANCE
    return None


def _stepped(old: _Candidate, tight: Array, reach: float) -> _Candidate:
    """With the last bits of some β, of b and of ε chosen so that these variables are at their level."""
    dual, problem, X = old.dual, old.dual.problem, old.dual.space.X
    moved = tight[smallest(np.abs(dual.beta[tight]), _MAX_MOVED)]
    watched = tight[evenly(len(tight), _MAX_WATCHED)]
    beta, aim, reach = dual.beta[moved], TOLERANCE / 3, reach * float(np.abs(dual.beta).sum())
    # The unknowns are the moved β, b and ε. Each goes in whole grains, and should stay within its span.
    effects = np.column_stack(
        (
            X[problem.points(watched)] @ X[problem.points(moved)].T,
            np.ones(len(watched)),
            problem.sides[watched],
        )
    )[:, : len(moved) + 1 + bool(old.epsilon)]
    count = effects.shape[1]
    values = np.append(beta, (old.b, old.epsilon or 0.0))[:count]
    below, above = np.maximum(dual.low[moved] - beta, -reach), np.minimum(dual.high[moved] - beta, reach)
    free_span = max(1.0, reach * float(np.abs(effects).max()))
    spans = np.append((above - below) / 2, (free_span, free_span))[:count]
    middles = np.append((above + below) / 2, (0.0, 0.0))[:count]
    unfelt = np.minimum(aim / 64 / np.abs(effects).max(axis=0), spans / 64)
    grains = np.maximum(np.spacing(np.abs(values) + spans), 2 ** np.floor(np.log2(unfelt)))
    excess = math.fsum([*dual.beta.tolist(), -problem.totals[0]])
    rows = np.vstack((effects / aim, np.diag(1 / spans), (np.arange(count) < len(moved)) / reach))
    target = np.concatenate((dual.kkt.residual[watched] / aim, middles / spans, [-excess / reach]))
    change = np.nan_to_num(whole_solution(rows * grains, target) * grains).clip(-_HOPELESS, _HOPELESS)
    values, result = values + change, dual.beta.copy()
    result[moved] = values[: len(moved)].clip(dual.low[moved], dual.high[moved])
    epsilon = old.epsilon and max(float(values[-1]), 0.0)
    if old.epsilon and epsilon is not None:
        problem = replace(problem, p=problem.p - problem.sides * (epsilon - old.epsilon))
    return _judged(dual.space, problem, result, float(values[len(moved)]), epsilon)
