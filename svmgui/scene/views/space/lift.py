"""The lift as a figure: flat for two coordinates, and a box that can be turned for three."""

from dataclasses import dataclass, replace

import numpy as np

from svmgui.document.screen import Lift, bounds_around, ranges_differ_widely
from svmgui.scene.drawing.marks import marker_radius
from svmgui.scene.drawing.shapes import Axis, Cloud, Figure, Fill, Grid, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.views.plane.contours import segment, strip
from svmgui.scene.views.space.box import MAX_STEMS, Box, box_figure
from svmgui.scene.views.space.camera import Camera
from svmgui.scene.views.space.lifting import Lifted
from svmgui.scene.views.space.subject import legend_of, only_words, side_colors
from svmgui.svm.arrays import Array

_CURVE_STEPS = 300


@dataclass(frozen=True, eq=False)
class LiftedPoints:
    """A lift that is ready to draw. Making one does the slow work, so that turning it is quick."""

    model: Lifted
    box: Box | None = None
    curve: Array | None = None  # (steps, 2): where a single feature's whole line goes

    @classmethod
    def of(cls, model: Lifted) -> "LiftedPoints":
        with np.errstate(all="ignore"):
            if len(model.names) == 3:
                return cls(model, box=Box.of(model))
            if model.names and model.inputs.shape[1] == 1:
                low, high = model.inputs.min(), model.inputs.max()
                line = np.linspace(low, high, _CURVE_STEPS) + np.linspace(-0.1, 0.1, _CURVE_STEPS) * (
                    high - low
                )
                return cls(model, curve=model.place(line[:, None]))
        return cls(model)

    def figure(self, camera: Camera, size: tuple[float, float], theme: Theme, paths: bool = False) -> Figure:
        """With `paths` it is slower, but holds no pixels."""
        model, document = self.model, self.model.solution.document
        if not model.names:
            return only_words(model.caption)
        figure = (
            box_figure(self.box, camera, size, theme, paths) if self.box else self._flat(camera, size, theme)
        )
        places = np.full((len(document), 2), np.nan)
        places[model.shown] = figure.places
        return replace(
            figure, legend=legend_of(model.solution, model.shown, theme), caption=model.caption, places=places
        )

    def _flat(self, camera: Camera, size: tuple[float, float], theme: Theme) -> Figure:
        model, document, raised = self.model, self.model.solution.document, self.model.coordinates
        low, high = raised[:, 1].min(), raised[:, 1].max()
        floor = min(low, *model.levels, 0) if model.plane is not None and not model.plane[0] else low
        floor -= 0.2 * (high - floor or 1)
        feet = np.column_stack((raised[:, 0], np.full(len(raised), floor)))
        extent = np.vstack((raised, feet)) if model.stands else raised
        same_unit = not model.target_axis and model.lift is not Lift.SURFACE
        equal = same_unit and not ranges_differ_widely(extent)
        viewport = Viewport.showing(bounds_around(extent, 0.1), size, equal, theme.scale)

        def risen(places: Array) -> Array:
            return places * [1, camera.risen] + [0, floor * (1 - camera.risen)]

        labels, radius = document.strata[model.shown], marker_radius(len(raised), viewport)
        shapes: list[Shape] = [Grid()]
        if model.plane is not None and camera.cut:
            drop = (1 - camera.cut) * (viewport.bounds[3] - viewport.bounds[2])
            shapes = _street(model, model.plane - [0, 0, model.plane[1] * drop], viewport, theme)
        if self.curve is not None:
            pieces = np.stack((self.curve[:-1], self.curve[1:]), axis=1)
            shapes.append(Stroke(risen(pieces[np.isfinite(pieces).all(axis=(1, 2))]), theme.muted, 1.2))
        if model.stands and not model.target_axis:
            if len(raised) <= MAX_STEMS:
                shapes.append(Stroke(np.stack((feet, risen(raised)), axis=1), translucent(theme.ink, 0.25)))
            line = np.array([[(viewport.bounds[0], floor), (viewport.bounds[1], floor)]])
            shapes += [
                Stroke(line, theme.muted),
                Cloud(feet, labels, np.zeros(len(feet), bool), 0.6 * radius),
            ]
        shapes.append(Cloud(risen(raised), labels, document.held_out[model.shown], radius))
        axes = Axis(model.names[0]), Axis(model.names[1])
        return Figure(viewport.bounds, shapes, axes, places=risen(raised))


def _street(model: Lifted, line: Array, viewport: Viewport, theme: Theme) -> list[Shape]:
    bounds, solution = viewport.bounds, model.solution
    painter = painter_of(solution.document)
    below, above = side_colors(solution, theme)
    shapes: list[Shape] = [
        Fill(strip(bounds, line, low, high), theme.wash(above if sign > 0 else below, theme.tint))
        for low, high, sign in painter.lifted_bands(model.levels)
    ]
    margins = [
        Stroke(segment(bounds, line, level), theme.of_label(painter.margin_label(solution, level)), 1.4, 6)
        for level in model.levels
    ]
    return [*shapes, Grid(), *margins, Stroke(segment(bounds, line), theme.ink, 2)]
