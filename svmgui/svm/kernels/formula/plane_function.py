"""A formula in x1 and x2 as a function on the plane, with its exact gradient."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.formula.error import FormulaError
from svmgui.svm.kernels.formula.evaluation import Pairs
from svmgui.svm.kernels.formula.operations import OPERATIONS
from svmgui.svm.kernels.formula.syntax import NAMES_HINT, PARAMETER_NAMES, Node, parse
from svmgui.svm.kernels.formula.writing import written
from svmgui.svm.kernels.registry import KERNELS

_VARIABLES = "the variables are x1 and x2"


def _step(a: Array) -> Array:
    """0 below zero and 1 above it. At a corner there is no derivative."""
    return np.heaviside(a, np.nan)


# The derivatives of each operation's `compute`, by each of its arguments.
PARTIALS: dict[str, Callable[..., tuple[Any, ...]]] = {
    "+": lambda a, b: (1, 1),
    "-": lambda a, b: (1, -1),
    "*": lambda a, b: (b, a),
    "/": lambda a, b: (1 / b, -a / b**2),
    "negative": lambda a: (-1,),
    "^": lambda a, b: (b * a ** (b - 1), a**b * np.log(a)),
    "dot": lambda a, b: (b, a),
    "dist": lambda a, b: (2 * (a - b), 2 * (b - a)),
    "sum": lambda a: (1,),
    "min": lambda a, b: (_step(b - a), _step(a - b)),
    "max": lambda a, b: (_step(a - b), _step(b - a)),
    "abs": lambda a: (2 * _step(a) - 1,),
    "sqrt": lambda a: (0.5 / np.sqrt(a),),
    "exp": lambda a: (np.exp(a),),
    "log": lambda a: (1 / a,),
    "tanh": lambda a: (np.cosh(a) ** -2.0,),
    "cos": lambda a: (-np.sin(a),),
    "sin": lambda a: (np.cos(a),),
}


class PlaneFunction:
    """A typed function of (x1, x2). Places have the shape (..., 2), and NaN stands for no value."""

    def __init__(self, name: str, source: str) -> None:
        """A `FormulaError` tells of a mistake, and calls the formula by `name`."""
        try:
            self._tree = _checked(source)
        except FormulaError as error:
            problem = error.problem.replace(NAMES_HINT, _VARIABLES)
            message = f"{name}, at character {error.position + 1}: {problem}"
            raise FormulaError(message, error.position, error.end, placed=False) from error

    @property
    def text(self) -> str:
        return written(self._tree, "text")

    def __call__(self, places: Array) -> Array:
        values = Pairs({}, places.reshape(-1, 2)).matrix(self._tree).reshape(places.shape[:-1])
        return np.where(np.isfinite(values), values, np.nan)

    def with_gradient(self, places: Array) -> tuple[Array, Array]:
        points = places.reshape(-1, 2).T
        with np.errstate(all="ignore"):
            value, gradient = _differentiated(self._tree, points)
        values = np.broadcast_to(value, (1, points.shape[1])).reshape(places.shape[:-1])
        gradients = np.broadcast_to(gradient[:, 0], points.shape).T.reshape(places.shape)
        defined = np.isfinite(values)
        smooth = defined & np.isfinite(gradients).all(axis=-1)
        return np.where(defined, values, np.nan), np.where(smooth[..., None], gradients, np.nan)

    def gradient(self, places: Array) -> Array:
        return self.with_gradient(places)[1]


def _checked(source: str) -> Node:
    (tree,) = parse(source)
    for node in tree.walk():
        beyond = node.name == "x" and node.value > 2
        if beyond or node.name in ("z", *PARAMETER_NAMES, *KERNELS):
            raise FormulaError(f"“{source[slice(*node.span)]}” cannot be used here; {_VARIABLES}", *node.span)
    if tree.is_vector:
        raise FormulaError("x stands for both variables; use x1 and x2, or sum(…)", 0, len(source))
    return tree


def _differentiated(node: Node, points: Array) -> tuple[Array, Array]:
    """By the chain rule: values that broadcast to (coordinates, n), and gradients to (2, coordinates, n)."""
    if node.name == "x":
        chosen = [int(node.value) - 1] if node.value else [0, 1]
        return points[chosen], np.eye(2)[:, chosen, None]
    if not node.arguments:
        return np.asarray(node.value, float), np.zeros((2, 1, 1))
    if _is_square_of_dist(node):  # smooth even where the distance is not
        return _chained(node.arguments[0], points)
    value, gradient = _chained(node, points)
    return (np.sqrt(value), gradient / (2 * np.sqrt(value))) if node.name == "dist" else (value, gradient)


def _is_square_of_dist(node: Node) -> bool:
    return (
        node.name == "^" and node.arguments[0].name == "dist" and node.arguments[1] == Node("number", value=2)
    )


def _chained(node: Node, points: Array) -> tuple[Array, Array]:
    """The operation, and any sum over the coordinates, without its `finish`."""
    operation = OPERATIONS[node.name]
    values, gradients = zip(*(_differentiated(part, points) for part in node.arguments), strict=True)
    value = np.asarray(operation.compute(*values))
    gradient = np.zeros((2, *np.atleast_2d(value).shape))
    for part, partial, inner in zip(node.arguments, PARTIALS[node.name](*values), gradients, strict=True):
        if part.sides:
            gradient = gradient + partial * inner
    if operation.finish and value.ndim:
        return value.sum(axis=0, keepdims=True), gradient.sum(axis=1, keepdims=True)
    return value, gradient
