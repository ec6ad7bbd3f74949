"""Where a search for the best parameters looks: the grid of Hsu, Chang and Lin's practical guide."""

import math

import numpy as np

from svmgui.svm.analysis.grid_search import usual_range
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.model import Model
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.ranges import Range

# Exponents of two. The first two are the guide's, for classes and features of about unit size.
_C, _GAMMA = (-5, 15), (-15, 3)
_REGRESSION_C, _EPSILON = (-5, 9), (-9, 1)  # in units of the target's spread
_USUAL_KERNEL = 5  # kernel values between 2⁻⁵ and 2⁵ do not move the range of C
_WIDEST = 800  # a range that is moved further would overflow
_MAX_VALUES, _OTHER_VALUES, _WHOLE_VALUES = 16, 7, 8
_MIN_OCTAVES = 4


def search_range(name: str, model: Model, X: Array, target: Array, scaled: bool) -> Range:
    """The guide's range, moved to the size of the features and the target. `scaled` features need no move."""
    spread = _even_exponent(model.task.error_scale(target))
    if name == "C":
        kernel = _even_exponent(_kernel_size(model, X))
        shift = -kernel if abs(kernel) > _USUAL_KERNEL else 0
        ends, shift = (_C, shift) if model.task.error_unit else (_REGRESSION_C, shift + spread)
    elif name == "gamma":
        ends, shift = _GAMMA, 0 if scaled else _gamma_shift(model, X)
    elif name == "epsilon":
        ends, shift = _EPSILON, spread
    else:
        return usual_range(name, model, X, target)
    shift = min(max(shift, -_WIDEST), _WIDEST)
    return Range(name, 2.0 ** (ends[0] + shift), 2.0 ** (ends[1] + shift))


def _kernel_size(model: Model, X: Array) -> float:
    """The mean of k(x, x) at the kernel's default parameters, so that the search does not move its grid."""
    for name in model.kernel.parameters:
        model = model.having(name, PARAMETERS[name].default)
    if not X.size:
        return 1.0
    with np.errstate(all="ignore"):
        return float(np.abs(model.kernel.diagonal(X - X.mean(axis=0) if model.kernel.linear else X)).mean())


def _gamma_shift(model: Model, X: Array) -> int:
    """So that the largest γ is about 32 over the mean square of the vectors that γ multiplies."""
    if model.kernel.reads is not Reads.NUMBERS or not X.size or 0.5 < np.abs(X).max() <= 1:
        return 0  # points that fill [−1, 1] were scaled elsewhere
    vectors = X if model.kernel.gaussian_gamma is None else X - X.mean(axis=0)
    return 2 - _even_exponent(float(np.square(vectors).sum(axis=1).mean()))


def _even_exponent(size: float) -> int:
    return 2 * round(math.log2(size) / 2) if 0 < size < math.inf else 0


def power_of_two(value: float) -> int | None:
    """Its exponent, if the value is a power of two to within the digits that a field shows."""
    exponent = math.log2(value) if value > 0 else 0.5
    return round(exponent) if abs(exponent - round(exponent)) < 0.005 else None


def coarse_values(span: Range) -> tuple[float, ...]:
    """By factors of 4 between two powers of two. Any other range is divided into round values."""
    parameter, low, high = PARAMETERS[span.name], power_of_two(span.low), power_of_two(span.high)
    if not parameter.logarithmic or low is None or high is None or high - low < _MIN_OCTAVES:
        return span.values(_WHOLE_VALUES if parameter.whole else _OTHER_VALUES)
    step = max(2, math.ceil((high - low) / (_MAX_VALUES - 1)))
    return tuple(2.0 ** min(exponent, 1023) for exponent in (*range(low, high, step), high))


def fine_values(span: Range, grid: tuple[float, ...], value: float) -> tuple[float, ...]:
    """This value of the grid, and those halfway to its neighbours."""
    at = grid.index(value)

    def halfway(other: float) -> float:
        exponents = power_of_two(value), power_of_two(other)
        if PARAMETERS[span.name].logarithmic and exponents[0] is not None and exponents[1] is not None:
            return float(2.0 ** ((exponents[0] + exponents[1]) // 2))
        return span.at((span.place(value) + span.place(other)) / 2)

    return tuple(
        sorted({value, *(halfway(other) for other in grid[max(at - 1, 0) : at + 2] if other != value)})
    )
