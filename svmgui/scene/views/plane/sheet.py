"""What an overlay draws on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from svmgui.document.solution import Solution
from svmgui.document.view import Layer, View
from svmgui.scene.drawing.labelling import Labeller
from svmgui.scene.drawing.marks import marker_radius
from svmgui.scene.drawing.shapes import Legend, Shape
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.plane.contours import grid_over, grid_points, traced
from svmgui.svm.arrays import Array

Function = Callable[[Array], Array]
"""From inputs (k, m) to values (k,)."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """Whatever cannot be drawn truly in this picture comes back empty."""

    solution: Solution
    viewport: Viewport
    view: View
    theme: Theme
    labeller: Labeller
    legend: Legend
    cells: int

    @property
    def places(self) -> Array:
        return self.solution.document.X

    @property
    def radius(self) -> float:
        return marker_radius(len(self.places), self.viewport)

    @property
    def revealed(self) -> bool:
        return Layer.SOLUTION in self.view.layers

    @property
    def is_input_plane(self) -> bool:
        return True

    def sampled(self, function: Function) -> Array | None:
        xs, ys = grid_over(self.viewport.bounds, self.cells)
        return np.nan_to_num(function(grid_points(xs, ys))).reshape(len(ys), len(xs))

    def level_lines(self, function: Function, level: float = 0.0) -> list[Array]:
        values = self.sampled(function)
        assert values is not None
        return traced(*grid_over(self.viewport.bounds, self.cells), values - level, filled=False).lines[1]

    def lines_at(self, level: float) -> list[Array]:
        return self.level_lines(self.solution.fit.sketch, level) if self.solution.has_boundary else []

    def boundary_of(self, other: Solution) -> list[Array]:
        return self.level_lines(other.fit.sketch) if other.has_boundary else []


Overlay = Callable[[Sheet], Sequence[Shape]]
"""It runs off the window's thread and in exports. A Picture among its shapes replaces the regions' tint."""
