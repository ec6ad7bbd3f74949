"""The one parser of the numbers that people type: in fields, in cells, as options and as answers.

It takes every spelling of `numerals`, and arithmetic such as 4/9 or 1/sqrt(2), in any locale. A lone point
is always a decimal mark, as the program itself writes it. A lone comma before three digits reads two ways.
"""

import math
import re

import numpy as np

from svmgui.document.numerals import PLAIN_CHARACTERS, number
from svmgui.errors import UserError
from svmgui.svm.kernels.formula.error import FormulaError

_MAX_LENGTH = 500
_MAX_QUOTED = 28  # characters of the text, in a message
_NUMERAL = re.compile(r"(?<![\w.,])[.,]?\d(?:[\d.,]*\d)?\.?(?:[eE][-+]?\d+)?")
_ROOT_SIGN = re.compile(rf"√\s*({_NUMERAL.pattern})")


def readings(text: str) -> tuple[float, ...]:
    """Each finite value that the text can mean: none, one, or two for 1,250, which are 1.25 and 1250."""
    if len(text) > _MAX_LENGTH:
        return ()
    text = text.translate(PLAIN_CHARACTERS).strip()
    values = [_value(text, comma_is_decimal=True)]
    if "," in text:
        values.append(_value(text, comma_is_decimal=False))
    return tuple(dict.fromkeys(filter(math.isfinite, values)))


def typed_number(text: str) -> float:
    """The value of a field. A text that has no value, or two, is refused."""
    values = readings(text)
    if not values:
        raise UserError(f'"{_quoted(text)}" is not a number')
    if len(values) > 1:
        raise UserError(f'"{_quoted(text)}" could be {values[0]:.10g} or {values[1]:.10g}; type one of these')
    return values[0]


def number_or_nan(text: str) -> float:
    """The first of its readings, in which a lone comma is the decimal mark."""
    return next(iter(readings(text)), math.nan)


def _value(text: str, comma_is_decimal: bool) -> float:
    def read(numeral: str) -> float:
        return number(numeral, "," if comma_is_decimal and "," in numeral else ".")

    # Brackets are arithmetic here, and not an accountant's minus sign.
    if "(" not in text and not math.isnan(value := read(text)):
        return value
    text = _ROOT_SIGN.sub(r"√(\1)", text).replace("√", "sqrt")
    return _arithmetic(_NUMERAL.sub(lambda numeral: f" {read(numeral[0])!r} ", text))


def _arithmetic(formula: str) -> float:
    """The value of a formula of the kernels' language that holds only numbers; else NaN."""
    from svmgui.svm.kernels.formula.evaluation import Pairs  # slow to import, and seldom needed
    from svmgui.svm.kernels.formula.syntax import parse

    try:
        (tree,) = parse(formula)
    except FormulaError:
        return math.nan
    if any(node.name != "number" for node in tree.walk() if not node.arguments):
        return math.nan
    return float(Pairs({}, np.zeros((1, 1))).matrix(tree)[0, 0])


def _quoted(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= _MAX_QUOTED else line[: _MAX_QUOTED - 1] + "…"
