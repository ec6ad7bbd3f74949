"""φ part by part, for the kernels whose φ is short enough to read."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.formula.custom import FeatureMap
from svmgui.svm.kernels.formula.writing import SUBSCRIPTS
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.kernels.protocol import Kernel, Reads

_MAX_SQUARED_FEATURES = 64  # 2,145 parts
_FAR = 2.0**200  # here the square outweighs the other terms by more than a double can tell


@dataclass(frozen=True, eq=False)
class WrittenMap:
    """A feature map with named parts, for which k(x, z) = φ(x)·φ(z) exactly."""

    names: list[str]
    parts: Callable[[Array], Array]  # (n, m) points to (n, len(names))
    rows: list[int] | None = None  # for the first parts, their rows in `kernel.features`; a constant has none


def feature_map(kernel: Kernel, X: Array) -> WrittenMap | None:
    """For a user's map, and for any kernel that is a polynomial of degree 2 in x·z."""
    if kernel.reads != Reads.NUMBERS or not X.size:
        return None
    m = X.shape[1]
    if isinstance(kernel, FeatureMap):
        names = kernel.part_names(m)
        return WrittenMap(names, lambda points: kernel.features(points).T, list(range(len(names))))
    if m > _MAX_SQUARED_FEATURES or not (coefficients := _as_quadratic(kernel, X)):
        return None
    a, b, c = coefficients
    # Column m is a column of ones.
    terms = [(i, j, a if i == j else 2 * a) for i, j in combinations_with_replacement(range(m), 2)]
    terms += [(i, m, b) for i in range(m) if b]
    if c:
        terms.append((m, m, c))
    first, second, squares = map(np.array, zip(*terms, strict=True))
    symbols = [f"x{i + 1}".translate(SUBSCRIPTS) for i in range(m)] if m > 1 else ["x"]
    symbols.append("")

    def parts(points: Array) -> Array:
        padded = np.column_stack((points, np.ones(len(points))))
        return padded[:, first] * padded[:, second] * np.sqrt(squares)

    monomials = (symbols[i] + ("²" if i == j < m else symbols[j]) for i, j, _ in terms)
    products = m * (m + 1) // 2  # the polynomial kernel lists them after the coordinates
    rows = [*range(m, m + products), *range(m if b else 0)] if isinstance(kernel, Polynomial) else None
    return WrittenMap(list(map(_times_root, monomials, squares)), parts, rows)


def _as_quadratic(kernel: Kernel, X: Array) -> tuple[float, float, float] | None:
    """(a, b, c) with k = a t² + b t + c, t = x·z: each read off where its term shows best, then tried."""
    first = np.eye(1, X.shape[1])

    def at(t: float) -> float:
        return kernel(first, first * t)[0, 0]

    with np.errstate(all="ignore"):
        a, c = at(_FAR) / _FAR**2, at(0)
        if not (0 < a < math.inf and c >= 0 and math.isclose(a, at(-2 * _FAR) / (2 * _FAR) ** 2)):
            return None
        t = math.sqrt(c / a) or 1.0
        b = (at(t) - at(-t)) / (2 * t)
        scattered = np.random.default_rng(0).normal(size=(12, X.shape[1])) * t**0.5
        for points in (X[:: 1 + len(X) // 30], scattered):
            K = kernel(points, points)
            if not np.abs(K - np.polyval([a, b, c], points @ points.T)).max() <= 1e-12 * K.max():
                return None
    return (a, b, c) if b >= 0 else None


def _times_root(monomial: str, square: float) -> str:
    root = math.sqrt(square)
    is_surd = square < 1000 and math.isclose(square, round(square)) and not math.isclose(root, round(root))
    factor = f"√{round(square)}" if is_surd else f"{root:.4g}"
    return monomial if factor == "1" and monomial else f"{factor} {monomial}".rstrip()
