"""Seeded point sets and settings of the kinds that trip solvers up."""

import math

import numpy as np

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
    kernel = str(rng.choice(["linear", "poly", "rbf"]))
    scale = float(rng.choice([1, 1, 1, 1e-6, 1e-3, 1e3, 1e5]))
    offset = float(rng.choice([0, 0, 1e3, 1e6])) if kernel != "poly" and scale >= 1 else 0.0
    settings = {"kernel": kernel, "C": float(rng.choice([1e-3, 0.1, 1, 10, 1e3, 1e6, math.inf, math.inf]))}
    if kernel == "poly":
        settings |= {"degree": int(rng.integers(1, 9)), "gamma": float(rng.choice([0.3, 1])) / scale**2}
    if kernel == "rbf":
        settings["gamma"] = float(rng.choice([0.01, 0.5, 2, 50, 1000])) / scale**2
    return X * scale + offset, y, settings
