"""Every number that sets a model. The table feeds the controls, the flags, the saved formats and lessons.

A parameter applies where the method or the kernel lists it among its `parameters`.
"""

import math
from dataclasses import dataclass
from typing import Any

from svmgui.errors import UserError


@dataclass(frozen=True)
class Parameter:
    """One number that sets a model: its names, its allowed values and its usual range."""

    name: str
    symbol: str
    tip: str
    default: float
    low: float = 0.0
    high: float = math.inf  # allowed itself, if it is finite
    takes_low: bool = False
    whole: bool = False
    usual: tuple[float, float] | None = None  # the range of its slider and its curve
    logarithmic: bool = False
    ends: tuple[str, str] = ("", "")  # what the two ends of that range mean

    def checked(self, value: Any) -> float:
        """The value as a plain number, or a UserError that names the parameter."""
        number = as_number(self.name, value)
        inside = (self.low < number or (self.takes_low and number == self.low)) and number <= self.high
        if not (inside and math.isfinite(number)) or (self.whole and number % 1):
            raise UserError(f"{self.name} must be {self._allowed}, not {value!r}")
        return int(number) if self.whole else number

    @property
    def _allowed(self) -> str:
        if self.whole:
            return f"a whole number from {self.low:g} to {self.high:g}"
        if self.low == -math.inf:
            return "finite"
        low = f"{'at least' if self.takes_low else 'greater than'} {self.low:g}"
        return f"{low} and finite" if self.high == math.inf else f"{low} and at most {self.high:g}"


def as_number(name: str, value: Any) -> float:
    try:
        if isinstance(value, str | bool):
            raise TypeError
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise UserError(f"{name} must be a number, not {value!r}") from None


_ROWS = (
    Parameter(
        "C",
        "C",
        "The price of slack: a larger C allows fewer violations",
        1.0,
        usual=(1e-3, 1e6),
        logarithmic=True,
        ends=("forgiving", "strict"),
    ),
    Parameter(
        "nu",
        "ν",
        "Counted by weight, at most this share of points are margin errors, and at least this share are "
        "support vectors",
        0.5,
        high=1,
        usual=(0.01, 1),
        ends=("few", "many"),
    ),
    Parameter(
        "epsilon",
        "ε",
        "Half the tube's height: a smaller error costs nothing",
        0.1,
        takes_low=True,
        usual=(1e-3, 1e2),
        logarithmic=True,
        ends=("narrow", "wide"),
    ),
    Parameter(
        "gamma",
        "γ",
        "The kernel's scale: a larger γ bends the boundary more",
        1.0,
        usual=(1e-3, 1e3),
        logarithmic=True,
        ends=("smooth", "wiggly"),
    ),
    Parameter(
        "degree",
        "Degree",
        "The polynomial's degree",
        3,
        low=1,
        high=20,
        takes_low=True,
        whole=True,
        usual=(1, 8),
    ),
    Parameter("coef0", "c₀", "The kernel's constant, coef0", 1.0, low=-math.inf),
    Parameter(
        "k",
        "k",
        "The size of what is counted: the letters in a run, or the steps around each node of a graph",
        3,
        low=1,
        high=12,
        takes_low=True,
        whole=True,
        usual=(1, 8),
    ),
)
PARAMETERS = {row.name: row for row in _ROWS}
