"""Functions of the inputs, sampled on a grid over a section."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmgui.document.screen import Bounds
from svmgui.document.solution import Solution
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.plane.contours import grid_points
from svmgui.scene.views.plane.projection import Section
from svmgui.svm.arrays import Array, Checkpoint, chunks
from svmgui.svm.kernels.gaussian import LOWEST_EXPONENT

Function = Callable[[Array], Array]
"""From inputs (k, m) to values (k,), or (k, several)."""


@dataclass(frozen=True)
class Detail:
    """How finely a picture is sampled, and how much that may cost."""

    cell: float  # pixels between the grid's nodes, where f is smooth
    finest: float  # and where a narrow kernel bends it
    budget: float  # kernel values that a grid may cost, at about 15 ns each


DRAFT, FINE = Detail(12.0, 4.0, 5e5), Detail(2.5, 0.8, 4e7)
_CELLS_PER_BEND = 6  # across an RBF's width 1/√γ, so that a contour of that size looks round
_FEWEST_NODES = 1_200
_MAX_VALUES = 2_500_000  # of all machines together
_MAX_TABLE_CELLS = 400_000
_TABLE_SPEEDUP = 150  # a multiplication in a matrix product, against a kernel value


@dataclass(frozen=True, eq=False)
class Mesh:
    """A grid of nodes over a section, at which functions are sampled."""

    section: Section
    xs: Array
    ys: Array
    checkpoint: Checkpoint

    @classmethod
    def over(
        cls, section: Section, viewport: Viewport, cell: float, most: float, check: Checkpoint
    ) -> "Mesh":
        """Two nodes are enough along an axis that no input follows, and the other then has one a pixel."""
        varies = [row.any() for row in section.embedding[:2, : len(section.document.input_columns)]]
        width, height = viewport.width, viewport.height
        cell = (
            max(cell, math.sqrt(width * height / max(most, _FEWEST_NODES))) if all(varies) else min(cell, 1)
        )
        counts = [
            max(math.ceil(size / cell) + 1, 3) if each else 2
            for size, each in zip((width, height), varies, strict=True)
        ]
        return cls(section, *_nodes_over(viewport.bounds, *counts), check)

    def sampled(self, function: Function) -> Array:
        """(rows, columns, …), the bottom row first. What is not finite is NaN."""
        places, parts = grid_points(self.xs, self.ys), []
        with np.errstate(all="ignore"):
            for rows in chunks(len(places), max(len(self.section.document.input_columns), 32)):
                self.checkpoint()
                parts.append(function(self.section.inputs_at(places[rows])))
        values = np.concatenate(parts).astype(float, copy=False)
        values[np.isinf(values)] = math.nan
        return values.reshape(len(self.ys), len(self.xs), *values.shape[1:])

    def heights(self, f: Array) -> Array:
        return self.section.heights(f, self.xs, self.ys[:, None])

    def values(self, solution: Solution) -> Array:
        """(rows, columns): f of the machine in focus."""
        fit, gamma = solution.fit, solution.document.kernel.gaussian_gamma
        if gamma is None or self.section.plane.offset is not None:
            return self.sampled(fit.sketch)
        # RBF factors into a table for each axis, and a number for the columns out of sight.
        centres, beta = solution.training[0][fit.support], fit.beta[fit.support]
        *directions, origin = self.section.embedding[:, : centres.shape[1]]
        hidden = np.square((centres - origin) * (directions[0] + directions[1] == 0)).sum(axis=1)
        beta = beta * _bump(gamma * hidden)
        values = np.full((len(self.ys), len(self.xs)), fit.b)
        step = _MAX_TABLE_CELLS // max(len(self.xs), len(self.ys))
        for part in (slice(first, first + step) for first in range(0, len(beta), step)):
            self.checkpoint()
            across, up = (
                _bump(gamma * np.square((centres[part] @ direction)[:, None] - axis * direction.any()))
                for direction, axis in zip(directions, (self.xs, self.ys), strict=True)
            )
            values += (up.T * beta[part]) @ across
        return values

    def all_values(self, solution: Solution) -> Array:
        """(rows, columns, machines)."""
        assert solution.predictor
        if solution.document.kernel.gaussian_gamma is None:
            return self.sampled(solution.predictor.sketch)
        return np.stack([self.values(solution.focused(at)) for at in range(len(solution.keys))], axis=-1)


@lru_cache(maxsize=4)
def _nodes_over(bounds: Bounds, columns: int, rows: int) -> tuple[Array, Array]:
    return np.linspace(*bounds[:2], columns), np.linspace(*bounds[2:], rows)


def _bump(exponent: Array) -> Array:
    return np.exp(np.maximum(-exponent, LOWEST_EXPONENT))


def mesh_for(
    solution: Solution, section: Section, viewport: Viewport, detail: Detail, check: Checkpoint
) -> Mesh:
    """As fine as the kernel needs, and as the budget allows."""
    kernel, width = solution.document.kernel, len(solution.document.input_columns)
    machines = list(solution.predictor.machines.values()) if solution.predictor else []
    cell, cost = detail.cell, sum(len(fit.support) for fit in machines) * (1 + width / 20)
    if kernel.gaussian_gamma:
        bend = 1 / math.sqrt(kernel.gaussian_gamma) / np.abs(viewport.pixel).max()
        cell, cost = min(max(bend / _CELLS_PER_BEND, detail.finest), cell), cost / _TABLE_SPEEDUP
    elif kernel.has_few_features(width):
        cost = len(machines) * kernel.feature_count(width) / 20
    most = min(detail.budget / max(cost, 1), _MAX_VALUES / max(len(machines), 1) ** 1.1)
    return Mesh.over(section, viewport, cell, most, check)


def patches(flags: Array) -> Array:
    """The flagged nodes that cover an area, and not just a line that a contour happens to run through."""
    cells = flags[1:, 1:] & flags[:-1, 1:] & flags[1:, :-1] & flags[:-1, :-1]
    rows, columns = flags.shape
    padded = np.pad(cells, 2)
    upright = padded[:rows] | padded[1 : rows + 1] | padded[2 : rows + 2] | padded[3:]
    return flags & (upright[:, :columns] | upright[:, 1:-2] | upright[:, 2:-1] | upright[:, 3:])


def known(values: Array, level: float, doubt: float) -> Array:
    """The same values, but NaN wherever their side of the level is unknown."""
    close = np.abs(values - level) < doubt
    return np.where(patches(close), math.nan, values) if np.count_nonzero(close) > 3 else values
