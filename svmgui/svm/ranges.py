"""A range of one parameter's values, for a slider, a curve or a grid search."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.parameters import PARAMETERS


@dataclass(frozen=True)
class Range:
    """An interval of the values of one row of `PARAMETERS`."""

    name: str
    low: float
    high: float

    def __post_init__(self) -> None:
        if self.name not in PARAMETERS:
            raise UserError(f"a range needs the name of a parameter: {', '.join(PARAMETERS)}")
        parameter = PARAMETERS[self.name]
        if not parameter.checked(self.low) < parameter.checked(self.high):
            raise UserError(f"the range of {parameter.symbol} must run from a lower value to a higher one")
        if parameter.logarithmic and self.low <= 0:
            raise UserError(f"the range of {parameter.symbol} is on a log scale, so it must start above 0")

    def place(self, value: float) -> float:
        """From 0 at `low` to 1 at `high`."""
        low, high, here = np.array([self.low, self.high, value], float)
        if PARAMETERS[self.name].logarithmic:
            low, high, here = np.log([low, high, max(here, 1e-300)])
        return float((here - low) / (high - low))

    def at(self, place: float) -> float:
        """The round value nearest to this place."""
        parameter, place = PARAMETERS[self.name], min(max(place, 0.0), 1.0)
        if parameter.logarithmic:
            value = self.low ** (1 - place) * self.high**place
            digits = 2 + max(0, -math.floor(math.log10(math.log10(self.high) - math.log10(self.low))))
            value = float(f"{value:.{digits}g}")
        else:
            decimals = 0 if parameter.whole else 2 - round(math.log10(self.high - self.low))
            value = round(self.low + place * (self.high - self.low), decimals)
        return parameter.checked(min(max(value, self.low), self.high))

    def values(self, count: int) -> tuple[float, ...]:
        """At most so many, evenly spread."""
        return tuple(sorted({self.at(place) for place in np.linspace(0, 1, count).tolist()}))
