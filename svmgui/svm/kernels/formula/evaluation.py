"""The values of a formula's tree for pairs of points.

A number has the shape (len(A), len(B)) and a vector (coordinates, len(A), len(B)), with 1 along
any axis that it does not depend on. Sums take a few coordinates at a time, which bounds the memory.
"""

import numpy as np

from svmgui.svm.arrays import Array, chunks
from svmgui.svm.kernels.formula.operations import OPERATIONS, OPERATORS
from svmgui.svm.kernels.formula.syntax import Node
from svmgui.svm.kernels.gaussian import squared_distances
from svmgui.svm.kernels.registry import KERNELS, built_in

_ALL = slice(None)
_BY_PRODUCT = {"dot": lambda U, V: U @ V.T, "dist": lambda U, V: np.sqrt(squared_distances(U, V))}


class Pairs:
    """An evaluator of formulas on pairs of points: each a in A with each b in B, or with no B, itself."""

    def __init__(self, values: dict[str, float], A: Array, B: Array | None = None) -> None:
        self.values = values
        self.points = {"x": A, "z": A if B is None else B}
        self.crossed = B is not None
        self.shape = (len(A), 1 if B is None else len(B))
        self._numbers: dict[Node, Array] = {}  # kept, since every round of a sum asks for them again

    def value(self, node: Node) -> Array:
        """NaN or infinity where the formula has no value."""
        with np.errstate(all="ignore"):
            return self._value(node, _ALL)

    def matrix(self, node: Node) -> Array:
        """An array of `shape`. A vector must have one coordinate."""
        value = self.value(node)
        value = value[0] if node.is_vector else value
        return value if value.shape == self.shape else np.broadcast_to(value, self.shape)

    def rows(self, node: Node) -> Array:
        """(points, 1 or coordinates): the values of a tree that does not depend on both x and z."""
        points = self.points[min(node.sides, default="x")]
        if node.is_vector and not node.arguments:
            return points
        value = self.value(node)
        if not node.sides:
            return np.full((len(points), 1), value)
        return value.reshape(points.shape[1] if node.is_vector else 1, len(points)).T

    def _value(self, node: Node, coordinates: slice) -> Array:
        name = node.name
        if name in self.points:
            chosen = self.points[name].T[int(node.value) - 1 if node.value else coordinates]
            chosen = np.ascontiguousarray(chosen)
            return chosen[..., None, :] if name == "z" and self.crossed else chosen[..., None]
        if not node.arguments:
            return np.asarray(self.values.get(name, node.value), float)
        if (
            name in ("sin", "cos")
            and min(self.shape) > 1
            and (angles := self._apart(node.arguments[0], coordinates))
        ):
            # The sum formulas need a sine for each point, rather than one for each pair.
            x, z = sorted(angles, key=lambda angle: angle.shape[-1])
            waves = (np.sin(x), np.cos(x)) if name == "sin" else (np.cos(x), -np.sin(x))
            return np.concatenate(waves, -1) @ np.concatenate((np.cos(z), np.sin(z)), -2)
        if self.crossed and node.is_squared_distance:  # with no root to take and undo
            return squared_distances(*self._both_rows(node.arguments[0]))
        if name in OPERATIONS and not OPERATIONS[name].finish:
            return self._computed(node, coordinates)
        if node not in self._numbers:
            self._numbers[node] = self._compared(node) if name in KERNELS else self._summed(node)
        return self._numbers[node]

    def _apart(self, node: Node, coordinates: slice) -> list[Array] | None:
        """Two terms that sum to it and depend on one point each, if it is a multiple of g(x) − g(z)."""
        if node.name == "-" and node.is_paired:
            first, second = (self._value(part, coordinates) for part in node.arguments)
            return [first, -second]
        if node.name not in ("*", "/"):
            return None
        inner, factor = node.arguments
        if node.name == "*" and factor.sides:
            inner, factor = factor, inner
        if factor.sides or not (terms := self._apart(inner, coordinates)):
            return None
        return [OPERATIONS[node.name].compute(term, self._value(factor, coordinates)) for term in terms]

    def _computed(self, node: Node, coordinates: slice) -> Array:
        compute = OPERATIONS[node.name].compute
        values = [self._value(part, coordinates) for part in node.arguments]
        if isinstance(compute, np.ufunc) and all(value.ndim <= 2 for value in values):
            # Overwrite the result of an earlier step, since fresh memory costs more than the arithmetic.
            for part, value in zip(node.arguments, values, strict=True):
                if part.name in OPERATORS and value.shape == self.shape and value.dtype == float:
                    return compute(*values, out=value)
        return compute(*values)

    def _both_rows(self, node: Node) -> list[Array]:
        """Those of the argument in x, and then of the one in z."""
        first, second = node.arguments if "x" in node.arguments[0].sides else node.arguments[::-1]
        return [self.rows(first), self.rows(second)]

    def _compared(self, node: Node) -> Array:
        kernel, (U, V) = built_in(node.name, self.values), self._both_rows(node)
        return kernel(U, V) if self.crossed else kernel.diagonal(U)[:, None]

    def _summed(self, node: Node) -> Array:
        if self.crossed and node.is_paired:
            return _BY_PRODUCT[node.name](*self._both_rows(node))
        if any(part.is_vector for part in node.arguments):
            rounds = chunks(self.points["x"].shape[1], self.shape[0] * self.shape[1])
            terms = (self._computed(node, coordinates) for coordinates in rounds)
            total = np.asarray(sum(term[0] if len(term) == 1 else term.sum(axis=0) for term in terms))
        else:
            total = self._computed(node, _ALL)
        finish = OPERATIONS[node.name].finish
        assert finish
        return finish(total)
