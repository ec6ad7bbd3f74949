"""A machine's height over the picture, and its level lines: exact where it is flat, and otherwise traced."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.document.view import Bounds
from svmgui.scene.drawing.tracing import Tracer
from svmgui.scene.drawing.viewport import corners_of
from svmgui.scene.views.plane.contours import segment, strip
from svmgui.scene.views.plane.fields import known
from svmgui.svm.arrays import Array


@dataclass(frozen=True, eq=False)
class Heights:
    bounds: Bounds
    grid: Array  # (rows, columns), the bottom row first
    doubt: float = 0.0
    line: Array | None = None  # (3,), if it is flat

    @classmethod
    def flat(cls, bounds: Bounds, line: Array) -> "Heights":
        return cls(bounds, (corners_of(bounds) @ line[:2] + line[2])[[[0, 1], [3, 2]]], line=line)

    @cached_property
    def signed(self) -> Array:
        """The grid, with NaN where its sign is unknown."""
        return known(self.grid, 0.0, self.doubt)

    @cached_property
    def _tracer(self) -> Tracer:
        return Tracer(self.grid, self.bounds)

    def lines(self, level: float) -> list[Array]:
        if self.line is not None:
            return segment(self.bounds, self.line, level)
        sure = known(self.grid, level, self.doubt) if level else self.signed
        return (self._tracer if sure is self.grid else Tracer(sure, self.bounds)).lines(level)

    def between(self, low: float, high: float = math.inf) -> list[Array]:
        return (
            self._tracer.between(low, high) if self.line is None else strip(self.bounds, self.line, low, high)
        )


@dataclass(frozen=True, eq=False)
class Votes:
    """Which class wins where."""

    bounds: Bounds
    winners: Array  # (rows, columns) labels
    tied: Array
    gaps: Array  # how far the nearest change of the outcome may be, in units of f; NaN where it is unknown

    def region(self, chosen: Array) -> Tracer:
        """Positive at the chosen nodes. Its zero line is that of whichever machine decides there."""
        return Tracer(np.where(chosen, self.gaps, -self.gaps), self.bounds)

    @cached_property
    def regions(self) -> dict[int, Tracer]:
        present = np.bincount(self.winners.ravel()).nonzero()[0].tolist()
        return {label: self.region(self.winners == label) for label in present}

    @cached_property
    def borders(self) -> list[Array]:
        """Each is traced from both its sides, so the last region adds nothing."""
        return [line for tracer in list(self.regions.values())[:-1] for line in tracer.lines(0.0)]
