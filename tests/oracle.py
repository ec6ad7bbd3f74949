"""Checks that share no code with the solver: the KKT conditions, and a linear program."""

import itertools
import math

import numpy as np
from scipy.optimize import linprog


def gram(A, B, kernel="linear", gamma=1.0, degree=3, coef0=1.0, **_):
    A, B = np.asarray(A, np.longdouble), np.asarray(B, np.longdouble)
    if kernel == "rbf":
        return np.exp(-gamma * ((A[:, None] - B[None]) ** 2).sum(axis=2))
    return A @ B.T if kernel == "linear" else (gamma * (A @ B.T) + coef0) ** degree


def kkt_breach(X, y, alpha, b, C=1.0, **settings):
    """The largest breach in units of f, from α and b alone; infinite if α is not feasible."""
    if alpha.min() < 0 or alpha.max() > C or abs(math.fsum(alpha * y)) > 1e-10 * alpha.sum():
        return math.inf
    support = alpha > 0
    weights = (alpha * y)[support].astype(np.longdouble)
    X = np.asarray(X, np.longdouble)
    if settings.get("kernel", "linear") == "linear":
        w = weights @ (X[support] - X[0]) + math.fsum(alpha * y) * X[0]
        f = X @ w + b
    else:
        f = gram(X, X[support], **settings) @ weights + b
    excess = y * f - 1
    return float(max((-excess[alpha < C]).max(initial=0), excess[support].max(initial=0)))


def separating_room(X, y, kernel="linear", degree=3, **_):
    """The widest gap that a bounded function of the kernel's kind leaves between the classes."""
    if kernel == "rbf":
        return float(not {tuple(x) for x in X[y > 0]} & {tuple(x) for x in X[y < 0]})
    X = X - X.mean(axis=0)
    X = X / np.where(np.abs(X).max(axis=0) > 0, np.abs(X).max(axis=0), 1)
    top = degree if kernel == "poly" else 1
    powers = [p for p in itertools.product(range(top + 1), repeat=X.shape[1]) if sum(p) <= top]
    terms = np.column_stack([(X**p).prod(axis=1) for p in powers])
    rows = np.column_stack((-y[:, None] * terms, np.ones(len(y))))
    cost = [0] * len(powers) + [-1]
    return -linprog(cost, rows, np.zeros(len(y)), bounds=[(-1, 1)] * len(powers) + [(0, None)]).fun
