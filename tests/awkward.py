"""Seeded point sets and settings of the kinds that trip solvers up."""

import math

import numpy as np

import svmgui
from tests import oracle

METHODS = ("c-svc", "nu-svc", "epsilon-svr", "nu-svr", "one-class")
SHAPES = ("blobs", "overlap", "duplicates", "twins", "grid", "collinear", "touching", "lonely", "rings")


def points(shape, rng):
    n = int(rng.choice([4, 10, 30, 80, 250]))
    y = np.where(np.arange(n) % 2, 1.0, -1.0)
    X = rng.normal(size=(n, 2)) * 0.5
    if shape == "blobs":
        X += y[:, None] * 1.2
    elif shape == "overlap":
        X += y[:, None] * 0.3
    elif shape == "duplicates":
        chosen = np.append([0, 1], rng.integers(0, max(2, n // 3), n - 2))
        X, y = (X + y[:, None] * 0.7)[chosen], y[chosen]
    elif shape == "twins":
        X += y[:, None]
        X[1] = X[0]
    elif shape == "grid":
        X = np.round((X + y[:, None] * rng.choice([0.3, 1.0])) * 2) / 2
    elif shape == "collinear":
        X = np.outer(np.round((X[:, 0] + y * rng.choice([0.2, 1.2])) * 16) / 16, [1, 0.5])
    elif shape == "touching":
        X[:, 0] = y * (np.abs(X[:, 0]) + 0.1)
        X[:4] = [[0, -1], [0, 0], [0, 1], [0.5, 0]]
    elif shape == "lonely":
        X, y = rng.normal(size=(300, 2)) * 0.6, -np.ones(300)
        X[0], y[0] = X[0] * rng.choice([0.5, 5]), 1
    else:
        angle = rng.uniform(0, 2 * np.pi, n)
        X = X * 0.3 + np.column_stack((np.cos(angle), np.sin(angle))) * (1 + 0.5 * y[:, None])
    return X, y


def case(seed):
    """(X, y, settings) for one seed."""
    rng = np.random.default_rng(seed)
    X, y = points(SHAPES[seed % len(SHAPES)], rng)
    X, settings = _placed(X, rng)
    return X, y, settings


def _placed(X, rng):
    """X at some scale and offset, and settings to match."""
    kernel = str(rng.choice(["linear", "poly", "rbf"]))
    scale = float(rng.choice([1, 1, 1, 1e-6, 1e-3, 1e3, 1e5]))
    offset = float(rng.choice([0, 0, 1e3, 1e6])) if kernel != "poly" and scale >= 1 else 0.0
    settings = {"kernel": kernel, "C": float(rng.choice([1e-3, 0.1, 1, 10, 1e3, 1e6, math.inf, math.inf]))}
    if kernel == "poly":
        settings |= {"degree": int(rng.integers(1, 9)), "gamma": float(rng.choice([0.3, 1])) / scale**2}
    if kernel == "rbf":
        settings["gamma"] = float(rng.choice([0.01, 0.5, 2, 50, 1000])) / scale**2
    return X * scale + offset, settings


def with_features(X, m, rng):
    """The plane's points with m features: cut, turned, or padded with zeros, copies or noise."""
    if m <= 2:
        return X[:, :m]
    match rng.integers(4):
        case 0:
            return X @ np.linalg.qr(rng.normal(size=(m, 2)))[0].T
        case 1:
            return np.pad(X, ((0, 0), (0, m - 2)))
        case 2:
            return X[:, np.arange(m) % 2] / (m / 2) ** 0.5
    places = np.unique(X, axis=0, return_inverse=True)[1].ravel()  # copies stay copies
    return np.column_stack((X, rng.normal(size=(len(X), m - 2))[places] / m**0.5))


def family_case(seed):
    """(method, X, y, settings) for one seed, with 1 to 30 features, and weights in every third."""
    rng = np.random.default_rng([seed, 1])
    method = METHODS[seed % len(METHODS)]
    X, y = points(SHAPES[seed % len(SHAPES)], rng)
    if method.endswith("svr"):  # noisy, exactly linear, on a grid, or two values
        noisy = np.sin(2 * X[:, 0]) + 0.2 * rng.normal(size=len(y))
        y = [noisy, X @ [1, 0.5], np.round(noisy * 2) / 2, y][rng.integers(4)] * rng.choice([1, 1, 1e-3, 100])
    X, settings = _placed(with_features(X, int(rng.choice([1, 2, 2, 3, 5, 11, 30])), rng), rng)
    weights = rng.choice([0, 0.1, 1, 1, 2, 7], len(y)) if rng.random() < 1 / 3 else np.ones(len(y))
    weights[:2] += weights[:2] == 0
    settings["sample_weight"] = weights
    if method != "c-svc" and settings["C"] == math.inf:
        settings["C"] = 1.0
    if method == "epsilon-svr":
        settings["epsilon"] = float(rng.choice([0, 0.01, 0.1, 0.5, 2]) * np.abs(y).max())
    elif method != "c-svc":
        most = (
            2 * min(weights[y > 0].sum(), weights[y < 0].sum()) / weights.sum() if method == "nu-svc" else 1
        )
        settings["nu"] = min(1.0, float(rng.choice([0.02, 0.1, 0.3, 0.5, 0.8, 1, 1.1]) * most))
    if method in ("nu-svc", "one-class"):
        del settings["C"]
    return method, X, y, settings


def ages_and_salaries(seed, n=400):
    """Unscaled columns, and classes that overlap."""
    rng = np.random.default_rng(seed)
    X = np.column_stack((rng.integers(18, 61, n), rng.integers(15, 151, n) * 1000)).astype(float)
    if seed % 2:
        X += rng.random((n, 2)) * [1, 1000]
    return X, np.where((X[:, 0] - 40) / 12 + (X[:, 1] - 80_000) / 40_000 + rng.normal(size=n) > 0, 1.0, -1.0)


def within_doubles(method, X, y, settings):
    """Whether the terms of f must stay below 10¹⁰, so that a double holds its sixth decimal."""
    centred = X - X.mean(axis=0) if settings["kernel"] == "linear" and method != "one-class" else X
    largest = float(max(oracle.gram([x], [x], **settings)[0, 0] for x in centred))
    return settings.get("C", 1) * settings["sample_weight"].sum() * largest < 1e10


def fit(method, X, y, **settings):
    if method == "one-class":
        return svmgui.fit_one_class(X, **settings)
    return (svmgui.fit_regression if method.endswith("svr") else svmgui.fit)(X, y, **settings)


def verdict(method, X, y, settings):
    return oracle.verdict(method, X, y, fit(method, X, y, **settings), settings)
