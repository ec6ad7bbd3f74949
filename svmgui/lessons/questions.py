"""What a step can ask. Each kind is also its schema in the lesson file, where things count from 1."""

import math
import re
from string import ascii_uppercase
from typing import get_args

from msgspec import Struct, field

from svmgui.document.schema import check_names
from svmgui.document.typed_numbers import readings
from svmgui.errors import UserError
from svmgui.lessons.goals import MEASURES

MAX_CHOICES = 6  # as many buttons as fit on the card
MAX_WRITTEN = 2_000  # characters, in a written answer
VECTOR_MEASURES = ("w", "alpha")
_USUAL_TOLERANCE = 0.01  # of the answer: enough for three significant digits


class _Question(
    Struct, tag_field="kind", frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    """What all questions share. Each kind has `key`, the right response, and `stated`, that in words."""

    text: str
    explanation: str = ""  # shown once the answer is right

    @property
    def texts(self) -> tuple[str, ...]:
        return self.text, self.explanation


class NumberQuestion(_Question, tag="number", frozen=True, kw_only=True):
    """A question whose answer is a number, within a tolerance."""

    answer: float | str  # or the name of a measure; nothing is right until its value takes its place
    tolerance: float | None = None

    def __post_init__(self) -> None:
        if isinstance(self.answer, str):
            check_names([self.answer], MEASURES, "measure")
        _check_finite(() if isinstance(self.answer, str) else (self.answer,), self.tolerance)

    @property
    def key(self) -> str:
        return self.answer if isinstance(self.answer, str) else f"{self.answer:.10g}"

    @property
    def stated(self) -> str:
        if isinstance(self.answer, str):
            return self.answer
        return _short(self.answer, _allowance(self.tolerance, abs(self.answer)))

    def is_right(self, response: str) -> bool:
        """A response that reads two ways, such as 1,000, is right if either reading is."""
        if isinstance(self.answer, str):
            return False
        return _is_near(response, self.answer, _allowance(self.tolerance, abs(self.answer)))


class VectorQuestion(_Question, tag="vector", frozen=True, kw_only=True):
    """A question whose answer is a list of numbers, each within a tolerance."""

    answer: tuple[float, ...] | str  # or the name of a measure, as in a question for a number
    tolerance: float | None = None  # usually a share of the largest entry

    def __post_init__(self) -> None:
        if isinstance(self.answer, str):
            check_names([self.answer], VECTOR_MEASURES, "vector")
        elif not self.answer:
            raise UserError("its answer must list at least one number")
        _check_finite(() if isinstance(self.answer, str) else self.answer, self.tolerance)

    @property
    def key(self) -> str:
        if isinstance(self.answer, str):
            return self.answer
        return f"({', '.join(f'{entry:.10g}' for entry in self.answer)})"

    @property
    def stated(self) -> str:
        if isinstance(self.answer, str):
            return self.answer
        allowance = _allowance(self.tolerance, max(map(abs, self.answer)))
        return f"({', '.join(_short(entry, allowance) for entry in self.answer)})"

    def is_right(self, response: str) -> bool:
        if isinstance(self.answer, str):
            return False
        allowance = _allowance(self.tolerance, max(map(abs, self.answer)))
        return any(
            len(entries) == len(self.answer)
            and all(
                _is_near(entry, value, allowance) for entry, value in zip(entries, self.answer, strict=True)
            )
            for entries in vector_readings(response)
        )


class TextQuestion(_Question, tag="text", frozen=True, kw_only=True):
    """A question that is answered in a few written lines, which go to the teacher unmarked."""

    @property
    def key(self) -> str:
        return ""

    @property
    def stated(self) -> str:
        return ""

    def is_right(self, response: str) -> bool:
        return False


class ChoiceQuestion(_Question, tag="choice", frozen=True, kw_only=True):
    """A multiple-choice question. A response is the letter of a choice."""

    choices: tuple[str, ...]
    answer: int
    hints: tuple[str, ...] = ()  # one for each choice, shown to whoever wrongly takes it

    def __post_init__(self) -> None:
        if not 2 <= len(self.choices) <= MAX_CHOICES:
            raise UserError(f"it needs from 2 to {MAX_CHOICES} choices")
        if not 1 <= self.answer <= len(self.choices):
            raise UserError(f"its answer must be one of its {len(self.choices)} choices")
        if self.hints and len(self.hints) != len(self.choices):
            raise UserError(
                f'it needs one hint for each of its {len(self.choices)} choices; a hint may be ""'
            )

    @property
    def texts(self) -> tuple[str, ...]:
        return self.text, *self.choices, *self.hints, self.explanation

    def hint_for(self, response: str) -> str:
        return dict(zip(ascii_uppercase, self.hints, strict=False)).get(response, "")

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip(ascii_uppercase, self.choices, strict=False))

    @property
    def key(self) -> str:
        return ascii_uppercase[self.answer - 1]

    @property
    def stated(self) -> str:
        return f"({self.key}) {self.lettered[self.key]}"

    def is_right(self, response: str) -> bool:
        return response == self.key


class Prediction(ChoiceQuestion, tag="prediction", frozen=True, kw_only=True):
    """A choice that is made before trying something, and explained after it. It carries no mark."""

    to_try: str = field(name="try", default="")  # what to do to find out

    @property
    def texts(self) -> tuple[str, ...]:
        return self.text, *self.choices, self.to_try, *self.hints, self.explanation


class PointsQuestion(_Question, tag="points", frozen=True, kw_only=True):
    """A question that is answered by selecting points."""

    answer: tuple[int, ...]

    def __post_init__(self) -> None:
        if min(self.answer, default=0) < 1:
            raise UserError("its answer must list at least one point, by numbers from 1")

    @property
    def key(self) -> str:
        return listed(self.answer)

    @property
    def stated(self) -> str:
        return f"points {self.key}" if len(self.answer) > 1 else f"point {self.key}"

    def is_right(self, response: str) -> bool:
        return response == self.key


Question = NumberQuestion | ChoiceQuestion | PointsQuestion | VectorQuestion | TextQuestion
KINDS = [kind.__struct_config__.tag for kind in get_args(Question)]


def _check_finite(answer: tuple[float, ...], tolerance: float | None) -> None:
    if not (all(map(math.isfinite, answer)) and 0 <= (tolerance or 0) < math.inf):
        raise UserError("its answer must be finite, and its tolerance finite and at least 0")


def _short(value: float, allowance: float) -> str:
    """To four digits like the window's results, or to more if the whole part or the allowance needs them."""
    least = max(4, len(f"{abs(value):.0f}"))
    texts = (f"{value:.{digits}g}" for digits in range(least, 10))
    text = next((each for each in texts if abs(float(each) - value) <= allowance / 10), f"{value:.10g}")
    return text.replace("-", "−")


def _allowance(tolerance: float | None, size: float) -> float:
    """The last term lets 0.3 be within 0.1 of 0.4, despite rounding."""
    return (_USUAL_TOLERANCE * size if tolerance is None else tolerance) + 1e-12 * size


def _is_near(typed: str, answer: float, allowance: float) -> bool:
    return any(abs(value - answer) <= allowance for value in readings(typed))


def vector_readings(response: str) -> list[list[str]]:
    """Each way to split a typed vector into numbers: "(1/2, -1)", "0,5; -1" and "0.5 -1" all have one."""
    text = response.strip()
    bodies = [text[1:-1], text] if text[:1] + text[-1:] in ("()", "[]") else [text]
    splits = (re.split(between, body.strip()) for body in bodies for between in (";", r",\s", ",", r"\s+"))
    return [entries for entries in splits if all(map(readings, entries))]


def listed(points: tuple[int, ...] | list[int]) -> str:
    """A set of points' numbers as a response."""
    return ", ".join(map(str, sorted(set(points))))
