"""Checks that share no code with the solver: the KKT conditions, and linear programs."""

import itertools
import math
from fractions import Fraction

import numpy as np
from scipy.optimize import linprog

LONG = np.longdouble


def gram(A, B, kernel="linear", gamma=1.0, degree=3, coef0=1.0, **_):
    A, B = np.asarray(A, LONG), np.asarray(B, LONG)
    if kernel == "rbf":
        return np.exp(-gamma * ((A[:, None] - B[None]) ** 2).sum(axis=2))
    if kernel == "sigmoid":
        return np.tanh(gamma * (A @ B.T) + coef0)
    return A @ B.T if kernel == "linear" else (gamma * (A @ B.T) + coef0) ** degree


def _exact_linear(X, support, beta, b):
    """In whole numbers over one power of two, since even a long double loses f among terms of 10¹³."""
    (points, unit), (terms, scale) = _whole(X), _whole(beta[support])
    scores = points @ (terms @ points[support])
    return np.array([float(Fraction(score, unit**2 * scale) + Fraction(b)) for score in scores.tolist()])


def _whole(values):
    ratios = [value.as_integer_ratio() for value in values.ravel().tolist()]
    unit = max((below for _, below in ratios), default=1)
    return np.array([above * (unit // below) for above, below in ratios], object).reshape(values.shape), unit


def rebuilt(X, beta, b, **settings):
    """f at the training points, from β and b alone."""
    support = beta != 0
    if settings.get("kernel", "linear") == "linear":
        return _exact_linear(np.asarray(X, float), support, beta, b)
    X = np.asarray(X, LONG)
    return gram(X, X[support], **settings) @ beta[support].astype(LONG) + b


def monomials(X, degree=3, gamma=1.0, coef0=1.0, **_):
    """(n, features): the polynomial kernel's φ without its constant, lowest degree first."""
    X, columns = np.asarray(X, LONG), []
    for power in range(1, degree + 1):
        for factors in itertools.combinations_with_replacement(range(X.shape[1]), power):
            repeats = [degree - power, *map(factors.count, set(factors))]
            count = math.factorial(degree) // math.prod(map(math.factorial, repeats))
            size = count * LONG(gamma) ** power * LONG(coef0) ** (degree - power)
            columns.append(np.sqrt(size) * X[:, factors].prod(axis=1))
    return np.column_stack(columns)


def from_w(X, beta, b, w, **settings):
    """f at the training points from w and b. None unless each part of w is Σβφ to 10⁻¹² of Σ|βφ|."""
    linear = settings.get("kernel", "linear") == "linear"
    phi, terms = np.asarray(X, LONG) if linear else monomials(X, **settings), beta.astype(LONG)
    if (np.abs(terms @ phi - w) > 1e-12 * (np.abs(terms) @ np.abs(phi))).any():
        return None
    return phi @ w.astype(LONG) + b


def _breach(alpha, upper, excess):
    """α below its bound needs an excess ≥ 0, and α > 0 one ≤ 0."""
    if (alpha < 0).any() or (alpha > upper).any():
        return math.inf
    return float(max((-excess[alpha < upper]).max(initial=0), excess[alpha > 0].max(initial=0)))


def kkt_breach(X, y, alpha, b, C=1.0, **settings):
    """The C-SVC's largest breach in units of f; infinite if α is not feasible."""
    return method_breach("c-svc", X, y, alpha * y, b, C=C, **settings)


def method_breach(method, X, y, beta, b, C=1.0, epsilon=0.1, nu=None, sample_weight=None, w=None, **settings):
    """The same for any method, by its own conditions. A method with ν is given the C or ε that it found.

    f comes from w if that is given, and otherwise from β.
    """
    weights = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, float)
    upper = np.where(weights > 0, C, 0) * weights
    f = rebuilt(X, beta, b, **settings) if w is None else from_w(X, beta, b, w, **settings)
    size = np.abs(beta).sum()
    if f is None:
        return math.inf
    if w is not None and method == "one-class" and settings.get("kernel") == "poly":  # φ's constant part
        f += LONG(settings.get("coef0", 1.0)) ** settings.get("degree", 3) * math.fsum(beta)
    budget = size if nu is None else nu * upper.sum()
    total = budget if method == "one-class" else 0
    spent = size <= budget * (1 + 1e-9) if epsilon == 0 else math.isclose(size, budget, rel_tol=1e-6)
    if abs(math.fsum(beta) - total) > 1e-10 * size or not spent or epsilon < 0:
        return math.inf
    if method == "one-class":
        return _breach(beta, upper, f)
    if method.endswith("svc"):
        return _breach(beta * y, upper, y * f - 1)
    above, below = np.maximum(beta, 0), np.maximum(-beta, 0)
    return max(_breach(above, upper, epsilon - (y - f)), _breach(below, upper, epsilon + (y - f)))


def verdict(method, X, y, fit, settings):
    """ "right" if what the fit claims is true, "unsure" if it claims nothing, and otherwise "wrong"."""
    weights = np.asarray(settings.get("sample_weight", np.ones(len(y))), float)
    match fit.status:
        case "inexact":
            return "unsure"
        case "optimal" | "stationary":
            found = {"nu-svc": {"C": fit.C}, "nu-svr": {"epsilon": fit.epsilon}}.get(method, {})
            right = any(
                method_breach(method, X, y, fit.beta, fit.b, w=w, **settings | found) <= 1e-6
                for w in (fit.feature_weights, None)  # the conditions for f from β alone say even more
            )
        case "not_separable":
            live = weights > 0
            right = settings["C"] == math.inf and _hulls_meet(X, y, fit.witness, live, settings)
            if X.shape[1] <= 2:
                right = right and separating_room(X[live], y[live], **settings) < 1e-7
        case "nu_too_small":
            most = weights / (settings["nu"] * weights.sum() / 2) * (1 + 1e-9)
            right = _hulls_meet(X, y, fit.witness, most, settings)
        case "nu_too_large":
            right = settings["nu"] * weights.sum() > 2 * min(weights[y > 0].sum(), weights[y < 0].sum())
        case _:
            right = not (weights[y > 0].any() and weights[y < 0].any())
    return "right" if right else "wrong"


def _hulls_meet(X, y, shares, most, settings):
    """Whether these shares, of at most `most`, give each class the same mean in feature space."""
    if not np.allclose([shares[y > 0].sum(), shares[y < 0].sum()], 1) or (shares > most + 1e-12).any():
        return False
    centred = X - X.mean(axis=0) if settings.get("kernel", "linear") == "linear" else X
    K = gram(centred, centred, **settings)
    return shares.min() >= 0 and (shares * y) @ K @ (shares * y) <= 1e-11 * np.abs(K).max()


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
