"""What a step can ask. Each kind is also its schema in the lesson file, where things count from 1."""

import math
from string import ascii_uppercase
from typing import get_args

from msgspec import Struct

from svmgui.document.typed_numbers import readings
from svmgui.errors import UserError

MAX_CHOICES = 6  # as many buttons as fit on the card
_USUAL_TOLERANCE = 0.01  # of the answer: enough for three significant digits


class _Question(
    Struct, tag_field="kind", frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    """What all questions share. Each kind has `key`, the right response, and `stated`, that in words."""

    text: str
    explanation: str = ""  # shown once the answer is right


class NumberQuestion(_Question, tag="number", frozen=True, kw_only=True):
    """A question whose answer is a number, within a tolerance."""

    answer: float
    tolerance: float | None = None

    def __post_init__(self) -> None:
        if not (math.isfinite(self.answer) and 0 <= self.allowance < math.inf):
            raise UserError("its answer must be finite, and its tolerance finite and at least 0")

    @property
    def allowance(self) -> float:
        return _USUAL_TOLERANCE * abs(self.answer) if self.tolerance is None else self.tolerance

    @property
    def key(self) -> str:
        return f"{self.answer:.10g}"

    @property
    def stated(self) -> str:
        return self.key.replace("-", "−")

    def is_right(self, response: str) -> bool:
        """A response that reads two ways, such as 1,000, is right if either reading is."""
        # The last term lets 0.3 be within 0.1 of 0.4, despite rounding.
        allowance = self.allowance + 1e-12 * abs(self.answer)
        return any(abs(value - self.answer) <= allowance for value in readings(response))


class ChoiceQuestion(_Question, tag="choice", frozen=True, kw_only=True):
    """A multiple-choice question. A response is the letter of a choice."""

    choices: tuple[str, ...]
    answer: int

    def __post_init__(self) -> None:
        if not 2 <= len(self.choices) <= MAX_CHOICES:
            raise UserError(f"it needs from 2 to {MAX_CHOICES} choices")
        if not 1 <= self.answer <= len(self.choices):
            raise UserError(f"its answer must be one of its {len(self.choices)} choices")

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


Question = NumberQuestion | ChoiceQuestion | PointsQuestion
KINDS = [kind.__struct_config__.tag for kind in get_args(Question)]


def listed(points: tuple[int, ...] | list[int]) -> str:
    """A set of points' numbers as a response."""
    return ", ".join(map(str, sorted(set(points))))
