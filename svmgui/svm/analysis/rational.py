"""Numbers and kernel values as exact fractions. What is not rational raises `Irrational`."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, singledispatch
from typing import Any

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.formula.custom import Custom, FeatureMap, Formula
from svmgui.svm.kernels.formula.operations import OPERATIONS
from svmgui.svm.kernels.formula.syntax import Node
from svmgui.svm.kernels.given import Given
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.kernels.registry import KERNELS, built_in

LARGEST_DENOMINATOR = 10**6  # a double that nobody typed passes for such a fraction once in a thousand
_ROUNDINGS = 2  # in last bits: a balanced weight is a quotient times a weight
_MAX_BITS = 512  # of a formula's values, so that a tower of powers cannot fill the memory


class Irrational(ArithmeticError):
    """A sign that a value is not known to be a fraction."""


@lru_cache(maxsize=4096)
def rational(value: float) -> Fraction:
    """The number that was typed: 1/10 for 0.1, and 1/3 for its nearest double."""
    if math.isfinite(value):
        fraction = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
        if abs(fraction - Fraction(value)) <= _ROUNDINGS * math.ulp(value):
            return fraction
    raise Irrational


def rationals(values: Array) -> Array:
    """An array of the same shape, of Fractions."""
    if values.dtype == object:  # texts
        raise Irrational
    return np.array([rational(value) for value in values.ravel().tolist()], object).reshape(values.shape)


@singledispatch
def exact_features(kernel: Kernel, X: Array) -> Array | None:
    """(n, features): φ(x), if the kernel is given by its map."""
    return None


@exact_features.register
def _(kernel: Linear, X: Array) -> Array:
    return rationals(X)


@exact_features.register
def _(kernel: FeatureMap, X: Array) -> Array:
    return np.array([np.hstack([_value(tree, kernel, x, x) for tree in kernel.trees]) for x in rationals(X)])


@singledispatch
def exact_matrix(kernel: Kernel, A: Array, B: Array) -> Array:
    """(len(A), len(B)): k(a, b)."""
    left, right = exact_features(kernel, A), exact_features(kernel, B)
    if left is None or right is None:
        raise Irrational
    return left @ right.T


@exact_matrix.register
def _(kernel: Polynomial, A: Array, B: Array) -> Array:
    exact: dict[str, Any] = {"gamma": rational(kernel.gamma), "coef0": rational(kernel.coef0)}
    return replace(kernel, **exact)(rationals(A), rationals(B))


@exact_matrix.register
def _(kernel: Given, A: Array, B: Array) -> Array:
    return rationals(kernel(A, B))


@exact_matrix.register
def _(kernel: Formula, A: Array, B: Array) -> Array:
    others = rationals(B)
    values = [np.sum(_value(kernel.trees[0], kernel, x, z)) for x in rationals(A) for z in others]
    return np.array(values, object).reshape(len(A), len(B))


def _value(node: Node, kernel: Custom, x: Array, z: Array) -> Any:
    """A Fraction, or one for each coordinate."""
    if node.name in ("x", "z"):
        point = x if node.name == "x" else z
        return point[int(node.value) - 1] if node.value else point
    if not node.arguments:
        return rational(node.value if node.name == "number" else getattr(kernel, node.name))
    parts = [_value(part, kernel, x, z) for part in node.arguments]
    if node.name in KERNELS:
        inner = built_in(node.name, {name: getattr(kernel, name) for name in kernel.parameters})
        return exact_matrix(inner, *map(_as_point, parts))[0, 0]
    if node.name == "^" and np.max(np.abs(parts[1])) > _MAX_BITS:
        raise Irrational
    operation = OPERATIONS[node.name]
    try:
        value = operation.compute(*parts)
        value = operation.finish(np.sum(value)) if operation.finish else value
    except (TypeError, ZeroDivisionError):  # numpy has no exp, sqrt or cos of a Fraction
        raise Irrational from None
    for each in np.ravel(value):
        if not isinstance(each, Fraction) or max(abs(each.numerator), each.denominator) >> _MAX_BITS:
            raise Irrational
    return np.asarray(value)[()]


def _as_point(value: Any) -> Array:
    """(1, m) doubles that stand for exactly these fractions."""
    point = np.atleast_2d(value).astype(float)
    if (rationals(point) != value).any():
        raise Irrational
    return point
