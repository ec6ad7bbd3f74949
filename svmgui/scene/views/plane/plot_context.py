"""What the main picture and its overlays are drawn on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.scene.drawing.labelling import Labeller
from svmgui.scene.drawing.marks import marker_radius
from svmgui.scene.drawing.shapes import Legend, Shape
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.painters.painter import TaskPainter
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.views.plane.fields import FINE, Detail, Function, Mesh, mesh_for
from svmgui.scene.views.plane.hiding import visible_fit, visible_solution
from svmgui.scene.views.plane.levels import Heights, Votes
from svmgui.scene.views.plane.projection import Projection, Section
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.result import Fit

_OVERLAY_COARSENESS = 2  # an overlay's function may be slow, and there may be many


@dataclass(frozen=True, eq=False)
class PlotContext:
    """All that the layers of one picture share: its solution, axes, theme, labels and legend.

    Its methods return nothing for what cannot be drawn truly in this picture.
    """

    solution: Solution
    projection: Projection
    viewport: Viewport
    screen: Screen
    theme: Theme
    detail: Detail = FINE
    checkpoint: Checkpoint = never_cancel
    legend: Legend = field(default_factory=list)

    @cached_property
    def labeller(self) -> Labeller:
        return Labeller(self.viewport, self.places, self.theme)

    @property
    def places(self) -> Array:
        """(n, 2)."""
        return self.projection.places

    @cached_property
    def radius(self) -> float:
        return marker_radius(len(self.places), self.viewport)

    @property
    def painter(self) -> TaskPainter:
        return painter_of(self.solution.document)

    @property
    def revealed(self) -> bool:
        return visible_solution(self.solution, self.screen) is not None

    @property
    def visible_fit(self) -> Fit | None:
        return visible_fit(self.solution, self.screen)

    @property
    def section(self) -> Section | None:
        """The projection, if each of its places stands for an input."""
        return (
            self.projection if isinstance(self.projection, Section) and self.projection.holds_inputs else None
        )

    @property
    def is_input_plane(self) -> bool:
        """Whether the axes are the model's two inputs, in their order."""
        return self.section is not None and self.section.is_input_plane

    def _mesh_for(self, solution: Solution) -> Mesh | None:
        section = self.section
        if section is None or not section.reads_as(solution.document):
            return None
        return mesh_for(solution, section, self.viewport, self.detail, self.checkpoint)

    @cached_property
    def _overlay_mesh(self) -> Mesh | None:
        cell, section = self.detail.cell * _OVERLAY_COARSENESS, self.section
        most = self.detail.budget / max(len(self.solution.document.input_columns), 1)
        return Mesh.over(section, self.viewport, cell, most, self.checkpoint) if section else None

    def sampled(self, function: Function) -> Array | None:
        """On a grid over the viewport's bounds, the bottom row first."""
        return None if self._overlay_mesh is None else np.nan_to_num(self._overlay_mesh.sampled(function))

    def level_lines(self, function: Function, level: float = 0.0) -> list[Array]:
        """Where the function has that value; for regression, where the target is that far above it."""
        if (mesh := self._overlay_mesh) is None:
            return []
        return Heights(self.viewport.bounds, mesh.heights(mesh.sampled(function))).lines(level)

    def heights_of(self, solution: Solution) -> Heights | None:
        fit, painter = solution.fit, painter_of(solution.document)
        comparable = self.projection.reads_as(solution.document)
        if not (comparable and fit.solved and painter.has_level_lines(fit)):
            return None
        if (line := self.projection.line_of(fit)) is not None:
            return Heights.flat(self.viewport.bounds, line)
        if (mesh := self._mesh_for(solution)) is None:
            return None
        doubt = painter.height_doubt(fit)
        return Heights(self.viewport.bounds, mesh.heights(mesh.values(solution)), doubt)

    @cached_property
    def heights(self) -> Heights | None:
        return self.heights_of(self.solution)

    def votes_of(self, solution: Solution) -> Votes | None:
        predictor = solution.predictor
        if not (
            predictor and len(solution.keys) > 1 and solution.solved and (mesh := self._mesh_for(solution))
        ):
            return None
        doubt = max(map(painter_of(solution.document).height_doubt, predictor.machines.values()))
        return Votes(self.viewport.bounds, mesh.all_values(solution), predictor, doubt)

    def lines_at(self, level: float) -> list[Array]:
        """Of the machine in focus."""
        return self.heights.lines(level) if self.heights else []

    def boundary_of(self, other: Solution) -> list[Array]:
        """Its f = 0, the borders between its classes, or its regression curve."""
        if votes := self.votes_of(other):
            return votes.winners.borders
        heights = self.heights_of(other)
        return heights.lines(0.0) if heights else []


Overlay = Callable[[PlotContext], Sequence[Shape]]
"""It runs off the window's thread and in exports. A Picture among its shapes replaces the regions' tint."""
