"""The linear hard margin as many course notes state it, with b penalized too.

min ½(‖w‖² + b²)   with   yᵢ(w·xᵢ + b) ≥ 1
"""

import math
from functools import partial

import numpy as np

from svmgui.svm.arrays import EPSILON, Array
from svmgui.svm.methods.result import Decision, Fit, Status
from svmgui.svm.solver.certificate import TOLERANCE, largest_breach
from svmgui.svm.solver.quadratic import NoSolution, minimize
from svmgui.svm.solver.spaces import EXTENDED_EPSILON


def fit_penalized(X: Array, y: Array, labels: Array) -> Fit:
    """Solve it for points that are known to be separable."""
    n, m = X.shape
    rows = np.column_stack((X, np.ones(n))) * y[:, None]
    try:
        # Unequal hairs of leeway keep quadprog from cycling among tied constraints.
        z = np.ones(n) - 1e-11 * np.random.default_rng(0).random(n)
        _, alpha, _ = minimize(np.eye(m + 1), np.zeros(m + 1), rows, z)
    except NoSolution:
        return Fit.unsolved(Status.INEXACT, n, m)
    alpha = np.where(alpha > 1e-9 * min(alpha.max(), 1 / np.square(rows).max()), alpha, 0)
    support = alpha.nonzero()[0]
    active = rows[support].astype(np.longdouble)
    inverse = np.linalg.pinv(rows[support])
    for _ in range(3):
        shortfall = (1 - active @ (alpha[support] @ active)).astype(float)
        alpha[support] = np.maximum(alpha[support] + inverse.T @ (inverse @ shortfall), 0)
    omega = (alpha[support] @ active).astype(float)
    w, b = omega[:-1], float(omega[-1])
    excess = rows @ omega - 1
    breach = largest_breach(alpha, excess, math.inf)
    sizes = np.abs(rows)
    doubt = float((sizes @ (EXTENDED_EPSILON * (alpha @ sizes) + EPSILON * np.abs(omega))).max())
    primal = float(omega @ omega) / 2
    dual = float(alpha.sum()) - primal
    return Fit(
        status=Status.OPTIMAL if breach + doubt <= TOLERANCE else Status.INEXACT,
        alpha=alpha,
        b=b,
        w=w,
        support=alpha.nonzero()[0],
        margin=1 / float(np.linalg.norm(w)) if w.any() else math.inf,
        slack=np.zeros(n),
        primal=primal,
        dual=dual,
        gap=primal - dual,
        kkt_violation=breach,
        b_interval=(b, b),
        values=y * (excess + 1),
        _decision=Decision(partial(np.inner, w), b, m, labels),
    )
