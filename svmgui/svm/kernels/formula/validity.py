"""Proofs from its form that a formula is a valid kernel, which spare every fit a look at the matrix.

Sums, products and whole powers of kernels are kernels. If d is a squared distance in some space,
so are sums of such and dᵖ for p ≤ 1, while exp(−d) and (c + d)⁻ᵖ are kernels (Schoenberg).
Every test here may say no to a formula that is valid, and never says yes to one that is not.
"""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.svm.kernels.formula.evaluation import Pairs
from svmgui.svm.kernels.formula.syntax import Node, parse
from svmgui.svm.kernels.registry import KERNELS, built_in


@dataclass(frozen=True)
class Proof:
    """A prover of facts about formulas, at these values of their parameters."""

    values: dict[str, float]

    def is_kernel(self, node: Node) -> bool:
        if not node.sides:
            return self._constant(node) >= 0
        if node.name in KERNELS:
            return bool(built_in(node.name, self.values).definite)
        match node.name, node.arguments:
            case "dot" | "*", [_, _] if node.is_paired:
                return True
            case "+" | "*", [a, b]:
                return self.is_kernel(a) and self.is_kernel(b)
            case "/", [a, b]:
                return self.is_kernel(a) and self._is_raised_distance(b)
            case "^", [a, b] if self._constant(b) < 0:
                return self._is_raised_distance(a)
            case "^", [a, b]:
                return self._constant(b) % 1 == 0 and self.is_kernel(a)
            case "sum", [a]:
                return self.is_kernel(a)
            case "exp", [a]:
                return self._is_exponent(a, 1)
            case "cos", [a]:
                return self._is_lag(a)
        return False

    def gaussian_gamma(self, node: Node) -> float | None:
        """γ, if it is exp(−γ‖x − z‖²)."""
        if node.name in KERNELS and all(part.is_vector and not part.arguments for part in node.arguments):
            return built_in(node.name, self.values).gaussian_gamma
        if node.name == "exp":
            factor, rest = self._scaled(node.arguments[0])
            if -math.inf < factor < 0 and rest in parse("dist(x, z)^2, sum((x - z)^2)", several=True):
                return -factor
        return None

    def _constant(self, node: Node) -> float:
        """NaN, which fails every comparison, if it depends on the points."""
        return math.nan if node.sides else float(Pairs(self.values, np.zeros((1, 1))).matrix(node)[0, 0])

    def _scaled(self, node: Node) -> tuple[float, Node]:
        """(c, a) with node = c a."""
        match node.name, node.arguments:
            case "negative", [a]:
                factor = -1.0
            case "*", [c, a] if not c.sides:
                factor = self._constant(c)
            case "*", [a, c] if not c.sides:
                factor = self._constant(c)
            case "/", [a, c] if not c.sides and self._constant(c):
                factor = 1 / self._constant(c)
            case _:
                return 1.0, node
        inner, rest = self._scaled(a)
        return factor * inner, rest

    def _is_lag(self, node: Node) -> bool:
        """Whether it is g(x) − g(z)."""
        _, node = self._scaled(node)
        return node.name == "-" and node.is_paired

    def _is_distance(self, node: Node, power: float = 1) -> bool:
        """Whether node^power is a squared distance."""
        factor, node = self._scaled(node)
        if not (factor >= 0 and power > 0):
            return False
        match node.name, node.arguments:
            case "dist", [_, _]:
                return node.is_paired and power <= 2
            case "abs", [a]:
                return self._is_lag(a) and power <= 2
            case "^", [a, b] if self._constant(b) == 2 and power <= 1 and self._is_wave(a):
                return True
            case "^", [a, b]:
                return self._is_distance(a, power * self._constant(b))
            case "sqrt", [a]:
                return self._is_distance(a, power / 2)
            case "+" | "sum", terms:
                return power <= 1 and all(map(self._is_distance, terms))
        return False

    def _is_wave(self, node: Node) -> bool:
        """Whether it is a lag or the sine of one, whose squares are squared distances."""
        return self._is_lag(node.arguments[0] if node.name == "sin" else node)

    def _is_raised_distance(self, node: Node) -> bool:
        """Whether it is c + d with c > 0, where d may be absent."""
        terms = node.arguments if node.name == "+" else (node,)
        raised = [self._constant(term) > 0 for term in terms]
        return any(raised) and all(
            up or self._is_distance(term) for up, term in zip(raised, terms, strict=True)
        )

    def _is_exponent(self, node: Node, sign: float) -> bool:
        """Whether exp(sign × node) is a kernel."""
        factor, node = self._scaled(node)
        sign *= factor
        match node.name, node.arguments:
            case _ if not node.sides:
                return True
            case "+" | "sum", terms:
                return all(self._is_exponent(term, sign) for term in terms)
            case "-", [a, b]:
                return self._is_exponent(a, sign) and self._is_exponent(b, -sign)
        return self.is_kernel(node) if sign >= 0 else sign < 0 and self._is_distance(node)
