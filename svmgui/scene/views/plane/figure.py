"""The main picture: points, boundary, margins and support vectors."""

import numpy as np

from svmgui.document.model import Document
from svmgui.document.solution import Solution
from svmgui.document.view import Layer, View
from svmgui.scene.drawing.labelling import Labeller
from svmgui.scene.drawing.marks import MOST_FULL_MARKERS, NOWHERE, class_legend, cloud_of, marker_radius
from svmgui.scene.drawing.shapes import Axis, Figure, Fill, Grid, Legend, Markers, Shape, Stroke, Symbol
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.results import notice_of
from svmgui.scene.text.words import subscript
from svmgui.scene.views.plane.contours import Contours, contours_of
from svmgui.scene.views.plane.overlays import Extras, Overlays
from svmgui.scene.views.plane.sheet import Sheet
from svmgui.svm.arrays import Array
from svmgui.svm.methods.result import Status

DRAFT_CELLS, FINE_CELLS = 96, 360
# Past these, marks would bury the points.
_MOST_MARKED = 900
_MOST_SLACKS = 120


def axes_of(document: Document) -> tuple[Axis, Axis]:
    return Axis(document.axes[0]), Axis(document.axes[1])


def points_figure(document: Document, viewport: Viewport, theme: Theme) -> Figure:
    """The points alone, before there is a fit."""
    shapes: list[Shape] = [Grid(), cloud_of(document, viewport)]
    return Figure(viewport.bounds, shapes, axes_of(document), class_legend(document, theme))


def plane_figure(
    solution: Solution, viewport: Viewport, view: View, theme: Theme, extras: Extras, cells: int = FINE_CELLS
) -> Figure:
    document, layers = solution.document, view.layers
    labeller = Labeller(viewport, document.X, theme)
    labeller.avoid(document.line or ())
    overlays = Overlays(solution, viewport, theme, labeller)
    shown = Layer.SOLUTION in layers and solution.fit.solved
    legend: Legend = [*class_legend(document, theme)]
    under: list[Shape] = []
    lines: list[Shape] = []
    marks: list[Shape] = []
    on_top: list[Shape] = []
    if probing := extras.probe is not None and extras.probe < len(document):
        under += overlays.kernel_shade(extras.probe)
        legend.append((Markers(NOWHERE, "square", 6, theme.accent), f"k(x{subscript(extras.probe + 1)}, ·)"))
    overlapping = solution.fit.status is Status.NOT_SEPARABLE and Layer.SOLUTION in layers
    if Layer.HULLS in layers or (overlapping and document.settings.linear):
        lines += overlays.hulls(with_gap=shown)
    if overlapping:
        marks += overlays.culprits()
        legend.append((Markers(NOWHERE, "circle", 6, None, theme.accent, 2), "at fault"))
    if shown and Layer.SUPPORT in layers:
        marks += _support_marks(solution, viewport, theme, legend)
    if shown and solution.has_boundary:
        tinted = Layer.REGIONS in layers and not probing
        contours = contours_of(solution, viewport.bounds, cells, filled=tinted)
        under += _regions(contours, theme)
        if Layer.NORMAL in layers:
            marks += overlays.normal()
        if Layer.SLACK in layers:
            lines += _slacks(solution, contours, viewport, theme, legend)
        level_lines = _level_lines(solution, contours, Layer.MARGINS in layers, theme, labeller)
        crowded = marker_radius(len(document), viewport) < 4  # so many points would bury the lines
        (on_top if crowded else lines).extend(level_lines)
    if Layer.SOLUTION in layers:
        lines = overlays.ghost(extras.ghost if Layer.GHOST in layers else None) + lines + overlays.penalized()
    lines += overlays.perceptrons(extras) + overlays.your_line()
    sheet = Sheet(solution, viewport, view, theme, labeller, legend, cells)
    lines += [shape for overlay in extras.overlays for shape in overlay(sheet)]
    growth = (
        0.6 + 1.3 * np.sqrt(solution.alpha / solution.alpha.max())
        if shown and Layer.ALPHA in layers
        else None
    )
    notice = notice_of(solution)
    return Figure(
        viewport.bounds,
        [*under, Grid(), *lines, cloud_of(document, viewport, growth), *marks, *on_top, *labeller.labels],
        axes_of(document),
        legend,
        notice.text if notice else "",
    )


def _regions(contours: Contours, theme: Theme) -> list[Shape]:
    """The street is paler than the sure ground on each side of it."""
    tints = ((theme.negative, 1.0), (theme.negative, 0.36), (theme.positive, 0.36), (theme.positive, 1.0))
    pairs = zip(contours.bands, tints, strict=False)
    return [Fill(rings, theme.wash(color, theme.tint * strength)) for rings, (color, strength) in pairs]


def _level_lines(
    solution: Solution, contours: Contours, margins: bool, theme: Theme, labeller: Labeller
) -> list[Shape]:
    below, middle, above = contours.lines
    if solution.fit.status is not Status.OPTIMAL:
        labeller.along(middle, "not certified", theme.muted)
        return [Stroke(middle, theme.muted, 1.6, dash=2)]
    shapes: list[Shape] = []
    if margins:
        labeller.along(middle, "f = 0", theme.ink)
        for lines, text, color in ((above, "f = +1", theme.positive), (below, "f = −1", theme.negative)):
            packed = len(solution.document) > MOST_FULL_MARKERS  # a class's colour is lost on its own points
            shapes.append(Stroke(lines, theme.ink if packed else color, 1.6, dash=7))
            labeller.along(lines, text, color)
    return [*shapes, Stroke(middle, theme.ink, 2.4)]


def _support_marks(solution: Solution, viewport: Viewport, theme: Theme, legend: Legend) -> list[Shape]:
    document, radius = solution.document, marker_radius(len(solution.document), viewport)
    free, thin = (solution.alpha > 0) & ~solution.at_bound, max(radius / 5.5, 0.6) / theme.weight
    free_name = "support vector" if document.settings.hard else "0 < α < C"
    kinds: list[tuple[Array, Symbol, float, float, str]] = [
        (
            free,
            "circle",
            2.1 * radius + 4 * (radius < 2),
            1.7 if np.count_nonzero(free) <= 10 else thin,
            free_name,
        ),
        (solution.at_bound, "square", 1.75 * radius, thin, "α = C"),
    ]
    shapes: list[Shape] = []
    for chosen, symbol, size, width, name in kinds:
        count = np.count_nonzero(chosen)
        if count > _MOST_MARKED:
            name += f" ({count:,}, too many to mark)"
        elif count:
            shapes.append(Markers(document.X[chosen], symbol, size, None, theme.ink, width))
        if count:
            legend.append((Markers(NOWHERE, symbol, 5.5, None, theme.ink, 1.3), name))
    return shapes


def _slacks(
    solution: Solution, contours: Contours, viewport: Viewport, theme: Theme, legend: Legend
) -> list[Shape]:
    """From each point with slack to the nearest place on its own margin."""
    document, fit = solution.document, solution.fit
    points = (solution.slack > 1e-6).nonzero()[0]
    points = points[viewport.holds(document.X[points])]
    if not 0 < len(points) <= _MOST_SLACKS:
        return []
    shapes: list[Shape] = []
    for sign, margin in ((-1, contours.lines[0]), (1, contours.lines[2])):
        own = points[document.y[points] == sign]
        starts = document.X[own]
        if fit.w is not None:
            ends = starts + np.outer(sign * solution.slack[own], fit.w * fit.margin**2)
        elif margin:
            curve = np.concatenate(margin)
            curve = curve[:: 1 + len(curve) // 1500]
            squares = np.square(starts[:, :1] - curve[:, 0]) + np.square(starts[:, 1:] - curve[:, 1])
            ends = curve[squares.argmin(axis=1)]
        else:
            continue
        shapes.append(Stroke(np.stack((starts, ends), axis=1), theme.of_class(sign), 1.0))
    legend += [(Stroke([], theme.muted), "slack")] if shapes else []
    return shapes
