"""A machine's height over the picture, and its level lines: exact where it is flat, and otherwise traced."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svmgui.document.screen import Bounds
from svmgui.scene.drawing.tracing import Tracer
from svmgui.scene.drawing.viewport import corners_of
from svmgui.scene.views.plane.contours import segment, strip
from svmgui.scene.views.plane.fields import known, patches
from svmgui.svm.arrays import Array
from svmgui.svm.methods.predictor import Predictor

_HALVINGS = 5  # of a cell, in search of a border: that is within a tenth of a pixel


@dataclass(frozen=True, eq=False)
class Heights:
    """A machine's height on a grid over the picture: f, or the target minus f."""

    bounds: Bounds
    grid: Array  # (rows, columns), the bottom row first
    doubt: float = 0.0
    line: Array | None = None  # (3,), if it is flat
    _tracers: dict[float, Tracer] = field(default_factory=dict, init=False)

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

    def _tracer_at(self, level: float) -> Tracer:
        """It leaves out the places whose side of this level is unknown."""
        if level not in self._tracers:
            sure = known(self.grid, level, self.doubt) if level else self.signed
            self._tracers[level] = self._tracer if sure is self.grid else Tracer(sure, self.bounds)
        return self._tracers[level]

    def lines(self, level: float) -> list[Array]:
        if self.line is not None:
            return segment(self.bounds, self.line, level)
        return self._tracer_at(level).lines(level)

    def beyond(self, level: float, side: int) -> list[Array]:
        low, high = (level, math.inf) if side > 0 else (-math.inf, level)
        return self._tracer_at(level).between(low, high) if self.line is None else self.between(low, high)

    def between(self, low: float, high: float = math.inf) -> list[Array]:
        return (
            self._tracer.between(low, high) if self.line is None else strip(self.bounds, self.line, low, high)
        )


class Outcomes:
    """The regions in which a rule, such as a vote, gives each of its answers."""

    def __init__(self, bounds: Bounds, grid: Array, rule: Callable[[Array], Array], blank: Array) -> None:
        """`grid` is (rows, columns, machines), `rule` takes (k, machines), and `blank` marks nodes."""
        self._bounds, self._blank = bounds, blank
        self.answers = rule(grid.reshape(-1, grid.shape[2])).reshape(blank.shape)
        # How far right of each node, and how far above it, the answer changes.
        self._shares = np.zeros((2, *blank.shape))
        for shares, (right, up) in zip(self._shares, ((1, 0), (0, 1)), strict=True):
            rows, columns = np.diff(self.answers, axis=right).nonzero()
            start, own = grid[rows, columns], self.answers[rows, columns]
            change, share = grid[rows + up, columns + right] - start, np.full(len(rows), 0.5)
            for step in 0.5 ** np.arange(2, 2 + _HALVINGS):
                share += np.where(rule(start + share[:, None] * change) == own, step, -step)
            shares[rows, columns] = share

    def _adjusted(self, vertices: Array) -> Array:
        """Move traced vertices, which lie halfway between two nodes, to where the answer changes."""
        nodes = (vertices + 0.25).astype(int)
        return nodes + (vertices - nodes > 0.25) * self._shares[:, nodes[:, 1], nodes[:, 0]].T

    @cached_property
    def regions(self) -> dict[int, Tracer]:
        """Each is positive where that is the answer."""
        present = np.bincount(self.answers[~self._blank]).nonzero()[0].tolist()
        signs = (np.where(self._blank, math.nan, (self.answers == answer) - 0.5) for answer in present)
        return {
            answer: Tracer(each, self._bounds, self._adjusted)
            for answer, each in zip(present, signs, strict=True)
        }

    @cached_property
    def borders(self) -> list[Array]:
        """Each is traced from both its sides, so the last region adds nothing."""
        return [line for tracer in list(self.regions.values())[:-1] for line in tracer.lines(0.0)]


class Votes:
    """The regions in which each class wins the vote of several machines."""

    def __init__(self, bounds: Bounds, grid: Array, predictor: Predictor, doubt: float) -> None:
        self._bounds, self._grid, self._predictor = bounds, grid, predictor
        values = grid.reshape(-1, grid.shape[2])
        # Where f is too near 0, the winner is known only if it stays when the doubt goes either way.
        self._nudge = doubt * np.linspace(2, 1, values.shape[1])
        near = (
            np.abs(values).min(axis=1) < self._nudge[0] if predictor.by_pairs else np.ones(len(values), bool)
        )
        unsure = np.isnan(values.sum(axis=1))
        unsure[near] |= np.not_equal(*(predictor.decide(values[near] + way * self._nudge) for way in (1, -1)))
        self.blank = patches(unsure.reshape(grid.shape[:2]))
        self.winners = Outcomes(bounds, grid, predictor.decide, self.blank)

    @property
    def ties(self) -> list[Array]:
        """Rings around the places where the vote is tied."""

        def tied(values: Array) -> Array:
            found = self._predictor.tied(values)
            for way in (1, -1):
                found[found] = self._predictor.tied(values[found] + way * self._nudge)
            return found.astype(int)

        tracer = (
            Outcomes(self._bounds, self._grid, tied, self.blank).regions.get(1)
            if self._predictor.by_pairs
            else None
        )
        return tracer.between(0.0) if tracer else []
