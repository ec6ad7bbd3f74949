"""The linear hard margin as many course notes state it, with b penalized too.

min ½(‖w‖² + b²)   with   yᵢ(w·xᵢ + b) ≥ 1
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from svmgui.svm.arrays import EPSILON, Array
from svmgui.svm.methods.machine import EXPLANATIONS
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.solver.accurate import accurate_product
from svmgui.svm.solver.certificate import TOLERANCE, near_expansion
from svmgui.svm.solver.least_norm import TIE, shortest
from svmgui.svm.solver.quadratic import NoSolution, leeway, minimize
from svmgui.svm.solver.working_set import MAX_SHORTENED


def fit_penalized(X: Array, plain: Fit) -> Fit:
    """The rival of a solved linear hard margin on X, (n, m)."""
    (n, m), y, live = X.shape, plain.y, plain.weights > 0
    rows = np.column_stack((X, np.ones(n))) * y[:, None]
    alpha = np.zeros(n)
    try:
        omega, alpha[live], _ = minimize(np.eye(m + 1), np.zeros(m + 1), rows[live], 1 - leeway(live.sum()))
    except NoSolution:
        return Fit.unsolved(Status.INEXACT, n, m, explanation=EXPLANATIONS[Status.INEXACT])
    alpha = np.where(alpha > 1e-9 * min(alpha.max(), 1 / np.square(rows).max()), alpha, 0)
    tight = (live & ((alpha > 0) | (np.abs(rows @ omega - 1) <= TIE))).nonzero()[0]
    unique = False
    if len(tight) <= MAX_SHORTENED:
        scaled = rows[tight].T / np.abs(rows).max(axis=0).clip(1e-300)[:, None]
        alpha[tight], unique = shortest(
            scaled, alpha[tight], np.zeros(len(tight)), np.full(len(tight), np.inf)
        )
    support = alpha.nonzero()[0]
    active, inverse = rows[support], np.linalg.pinv(rows[support])
    for _ in range(3):  # iterative refinement, with (w, b) as a variable beside α
        mismatch = accurate_product(active.T, alpha[support]) - omega
        correction = inverse @ (1 - accurate_product(active, omega) - active @ mismatch)
        omega = omega + mismatch + correction
        alpha[support] = np.maximum(alpha[support] + inverse.T @ correction, 0)
    omega = near_expansion(omega, active.T, alpha[support])
    w, b = omega[:-1], float(omega[-1])
    excess = rows @ omega - 1
    breach = float(np.maximum(-excess * live, excess * (alpha > 0)).max(initial=0.0))
    doubt = 2 * EPSILON * float((np.abs(rows) @ np.abs(omega)).max())
    status = Status.OPTIMAL if breach + doubt <= TOLERANCE else Status.INEXACT
    scorer = partial(np.inner, w)
    return replace(
        plain,
        status=status,
        beta=alpha * y + 0.0,
        values=y * (excess + 1),
        b=b,
        w=w,
        feature_weights=w,
        margin=1 / float(np.linalg.norm(w)) if w.any() else math.inf,
        kkt_violation=breach,
        b_interval=(b, b),
        unique=unique,
        explanation=EXPLANATIONS[status],
        w_norm_squared=float(omega @ omega),
        _decision=plain._require_decision()._replace(scorer=scorer, rough=scorer, offset=b),
        _memory=None,
    )
