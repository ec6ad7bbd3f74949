import math
import subprocess
import sys

import pytest

from svmgui.document.typed_numbers import number_or_nan, readings, typed_number
from svmgui.errors import UserError
from svmgui.lessons.questions import NumberQuestion

NUMBERS = {
    "1.250": 1.25,
    "0,2": 0.2,
    "0,250": 0.25,
    ",5": 0.5,
    "1e-3": 0.001,
    "1,250.5": 1250.5,
    "1.250,5": 1250.5,
    "1,000,000": 1e6,
    "1 000": 1000,
    "1\u202f000": 1000,
    "–2": -2,
    "１２": 12,
    "1/2": 0.5,
    "4/9": 4 / 9,
    " −1,5 / 3 ": -0.5,
    "1.250/0,5": 2.5,
    "1e3/2": 500,
    "sqrt(2)": math.sqrt(2),
    "1/√2": 1 / math.sqrt(2),
    "√(0,25)": 0.5,
    "(2)": 2,
    "2^-3": 0.125,
    "max(1, 2) * pi": 2 * math.pi,
}
NO_NUMBERS = ["", "1/0", "1 1/2", "1 100/3", "1,2,3", "nan", "inf", "two", "1/", "sqrt(-1)", "9^9^9"]
NO_NUMBERS += ["x", "x1", "gamma", "rbf", "1e999", "(" * 400, "1+" * 9_000 + "1"]


@pytest.mark.parametrize(("text", "value"), NUMBERS.items())
def test_a_field_and_an_answer_read_a_number_alike(text, value):
    assert typed_number(text) == value
    assert NumberQuestion(text="?", answer=value, tolerance=0).is_right(text)
    assert not NumberQuestion(text="?", answer=value + 1, tolerance=0).is_right(text)


@pytest.mark.parametrize("text", NO_NUMBERS, ids=lambda text: text[:12])
def test_what_is_no_number(text):
    assert math.isnan(number_or_nan(text))
    with pytest.raises(UserError, match="is not a number"):
        typed_number(text)


def test_a_comma_before_three_digits_is_either_for_an_answer_and_neither_for_a_field():
    assert (readings("1,250"), number_or_nan("1,250")) == ((1.25, 1250), 1.25)
    marks = [NumberQuestion(text="?", answer=answer).is_right("1,000") for answer in (1, 100, 1000)]
    assert marks == [True, False, True]
    with pytest.raises(UserError, match='"1,000" could be 1 or 1000'):
        typed_number("1,000")


def test_a_plain_number_does_not_load_the_parser_of_formulas():
    code = "import sys, svmgui.document.typed_numbers as t; t.typed_number('0,5'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=True
    ).stdout
    assert "formula.syntax" not in loaded
