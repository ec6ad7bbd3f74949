"""The whitelist: every operator and function, with how it is computed and written."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from svmgui.svm.arrays import Array

SUM, PRODUCT, SIGN, POWER, ATOM = range(5)  # how tightly each binds
# exp is several times slower where it underflows, and so are later products of its result.
_LOWEST_EXPONENT = -600.0
_MAX_PRODUCTS = 8  # up to here, multiplying out is quicker than pow


@dataclass(frozen=True)
class Operation:
    """An operator or function of the formula language: its computation, and its form in each language."""

    arguments: int
    compute: Callable[..., Array]  # coordinate by coordinate
    text: str
    latex: str
    py: str
    R: str
    binds: int = ATOM
    finish: Callable[[Array], Array] | None = None  # if set, it is summed over the coordinates, then this


def _power(base: Array, exponent: Array) -> Array:
    if np.ndim(exponent) == 0 and float(exponent) in range(2, _MAX_PRODUCTS + 1):
        return reduce(np.multiply, [base] * int(exponent))
    return np.power(base, exponent)


def _function(name: str, compute: Callable[[Array], Array]) -> Operation:
    return Operation(
        1, compute, f"{name}({{}})", rf"\{name}\left({{}}\right)", f"np.{name}({{}})", f"{name}({{}})"
    )


def _extreme(name: str, compute: Callable[[Array, Array], Array]) -> Operation:
    pair = "({}, {})"
    return Operation(2, compute, name + pair, rf"\{name}{pair}", f"np.{name}imum{pair}", f"p{name}{pair}")


OPERATORS = {
    "+": Operation(2, np.add, "{} + {}", "{} + {}", "{} + {}", "{} + {}", SUM),
    "-": Operation(2, np.subtract, "{} − {}", "{} - {}", "{} - {}", "{} - {}", SUM),
    "*": Operation(2, np.multiply, "{} {}", r"{} \, {}", "{} * {}", "{} * {}", PRODUCT),
    "/": Operation(2, np.divide, "{} / {}", "{} / {}", "{} / {}", "{} / {}", PRODUCT),
    "negative": Operation(1, np.negative, "−{}", "-{}", "-{}", "-{}", SIGN),
    "^": Operation(2, _power, "{}^{}", "{{{}}}^{{{}}}", "{} ** {}", "{}^{}", POWER),
}
FUNCTIONS = {
    "dot": Operation(
        2, np.multiply, "⟨{}, {}⟩", r"\langle {}, {} \rangle", "total(({}) * ({}))", "sum(({}) * ({}))",
        finish=np.asarray,
    ),
    "dist": Operation(
        2, lambda a, b: np.square(a - b), "‖{} − {}‖", r"\Vert {} - {} \Vert",
        "np.sqrt(total(({} - {}) ** 2))", "sqrt(sum(({} - {})^2))", finish=np.sqrt,
    ),
    "sum": Operation(
        1, np.asarray, "Σ({})", r"\Sigma\left({}\right)", "total({})", "sum({})", finish=np.asarray
    ),
    "min": _extreme("min", np.minimum),
    "max": _extreme("max", np.maximum),
    "abs": Operation(1, np.abs, "|{}|", r"\left| {} \right|", "np.abs({})", "abs({})"),
    "sqrt": Operation(1, np.sqrt, "√({})", r"\sqrt{{{}}}", "np.sqrt({})", "sqrt({})"),
    "exp": _function("exp", lambda a: np.exp(np.maximum(a, _LOWEST_EXPONENT))),
    "log": _function("log", np.log),
    "tanh": _function("tanh", np.tanh),
    "cos": _function("cos", np.cos),
    "sin": _function("sin", np.sin),
}  # fmt: skip
OPERATIONS = OPERATORS | FUNCTIONS
