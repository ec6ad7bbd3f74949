"""Numbers and names as people read them."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.methods.result import Fit
from svmgui.svm.subscripts import SUBSCRIPTS

_RELATION = re.compile(r"(?<=[^\s>*-]) ([=≈≠≤≥<>]) (?=\S)")  # but not a quotation's > in Markdown
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 4, decimals: int | None = None) -> str:
    """Trailing zeros are dropped only from a value that is exact: 0.25, but 0.2910."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    power = int(f"{value:.{digits - 1}e}".partition("e")[2])
    if not -4 <= power < 7:
        mantissa = number(float(Decimal(value).scaleb(-power)), min(digits, 3))
        return power_of_ten(power) if mantissa == "1" else f"{mantissa}×{power_of_ten(power)}"
    if decimals is None or not -2 <= power < 3:
        decimals = max(digits - 1 - power, 0)
    text = f"{value:.{decimals}f}"
    if decimals and abs(float(text) - value) <= 1e-8 * abs(value):
        text = text.rstrip("0").rstrip(".")
    return text.replace("-", "−")


def power_of_ten(exponent: int) -> str:
    return f"10{superscript(exponent)}"


def vector(values: Iterable[float], decimals: int | None = None) -> str:
    return f"({', '.join(number(value, decimals=decimals) for value in values)})"


def superscript(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def subscript(index: int) -> str:
    return str(index).translate(SUBSCRIPTS)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def unbroken(text: str) -> str:
    """With no-break spaces around each relation, so that λ ≥ 0 stays on one line."""
    return _RELATION.sub("\xa0\\1\xa0", text)


def enumerated(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def shortened(name: str, most: int = 28) -> str:
    """A user's name on one line, without the control characters that would break an SVG."""
    name = "".join(filter(str.isprintable, " ".join(name.split())))
    return name if len(name) <= most else name[: most - 1] + "…"


def tidy_coefficients(fit: Fit, X: Array) -> tuple[Array, float]:
    """w and b, without terms that are only rounding."""
    assert fit.w is not None
    noise = np.abs(fit.w) * np.abs(X[fit.support[:50]]).max(axis=0, initial=0) < 1e-9
    return np.where(noise, 0.0, fit.w), tidy(fit.b)


def tidy(value: float) -> float:
    """A value in units of f, without rounding noise."""
    return 0.0 if abs(value) < 1e-8 else value


def signed_sum(
    terms: Iterable[tuple[float | Fraction, str]],
    decimals: int | None = None,
    write: Callable[..., str] = number,
) -> str:
    parts = [
        f"{'−' if factor < 0 else '+'}\xa0{write(abs(factor), decimals=decimals)}\xa0{name}".rstrip()
        for factor, name in terms
        if factor
    ]
    text = re.sub("\xa01\xa0(?=\\S)", "\xa0", " ".join(parts)) or "+\xa00"
    return ("−" if text[0] == "−" else "") + text[2:]
