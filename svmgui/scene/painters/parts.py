"""What painters are given by the views, and what they give back."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from svmgui.scene.drawing.shapes import Mark
from svmgui.svm.arrays import Array
from svmgui.svm.methods.result import Fit


@dataclass(frozen=True)
class Line:
    """One line of the result, with its explanation and the mark on the plane that shows it."""

    name: str  # empty if the text stands alone
    text: str
    tip: str = ""
    mark: Mark | None = None
    brief: bool = True  # it always shows; the others wait in the fold-out


class Remark(Enum):
    """A reason why the plane shows less of a boundary than one would expect."""

    MISSED_SLICE = auto()  # the slice does not meet it
    ONE_SIDED = auto()  # f has one sign at every point
    BLANK = auto()  # f is too near 0 for its sign to be known
    ISLANDS = auto()  # its pieces are smaller than the grid's cells


class HeightField(Protocol):
    """A machine's height over the plane: f, or the target minus f."""

    @property
    def line(self) -> Array | None:
        """(3,): the height as a·place + c, if it is flat."""

    def between(self, low: float, high: float) -> list[Array]:
        """Rings around the places with such heights."""

    def beyond(self, level: float, side: int) -> list[Array]:
        """Rings around the places that are surely above (1) or below (−1) the level."""


class PlaneAxes(Protocol):
    """What the places of the plane stand for."""

    @property
    def is_line(self) -> bool:
        """Whether only the horizontal axis has a meaning."""

    @property
    def target_is_up(self) -> bool: ...

    def height_at(self, fit: Fit, places: Array) -> Array | None: ...
