"""F's contours, the constraint, and the two gradients at the user's point."""

import numpy as np

from svmgui.scene.drawing.marks import NOWHERE, arrows, hatching
from svmgui.scene.drawing.shapes import Axis, Figure, Fill, Label, Legend, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import number
from svmgui.scene.views.lagrange.landscape import Landscape
from svmgui.scene.views.lagrange.words import caption, has_wrong_sign
from svmgui.scene.views.view import Size
from svmgui.svm.analysis.lagrange import Condition, Reading, length
from svmgui.svm.arrays import Array

_LONGEST_ARROW = 0.22  # of the plot's shorter side
_SHORTEST_ARROW = 0.3  # of the longer arrow, so that its direction can still be seen


def handle(place: Array, theme: Theme) -> list[Shape]:
    """A point that the user can drag."""
    return [
        Markers(place[None], "circle", 12, translucent(theme.own, 0.18)),
        Markers(place[None], "circle", 6, theme.own, theme.paper, 1.5),
    ]


def landscape_figure(
    landscape: Landscape, point: Array, theme: Theme, size: Size, on_paper: bool = False
) -> Figure:
    viewport = landscape.viewport(size, theme.scale)
    place = landscape.allowed_near(point, viewport)
    reading = None if place is None else landscape.problem.read(place)
    contours = Stroke(landscape.contours, translucent(theme.heat, 0.35), 0.8)
    constraint = Stroke(landscape.curves, theme.ink, 2.2)
    legend: Legend = [(Stroke([], theme.heat, 1.4), "F (strong colour is low)"), (constraint, "G = 0")]
    shapes: list[Shape] = [*_bands(landscape, theme), contours]
    if landscape.forbidden:
        shapes.append(Fill(landscape.forbidden, translucent(theme.paper, 0.6)))
        shapes.append(Stroke(hatching(landscape.forbidden, viewport), translucent(theme.muted, 0.35), 0.8))
        legend.append((Markers(NOWHERE, "hatch", 6, None, theme.muted), "not allowed"))
    if landscape.has_gaps:
        legend.append((Markers(NOWHERE, "square", 5, None, theme.muted), "no value of F"))
    if reading and np.isfinite(reading.f) and landscape.contours:
        shapes.append(Stroke(landscape.heights.lines(reading.f), theme.heat, 1.6))
    shapes.append(constraint)
    for each in landscape.special_in(viewport):
        color = theme.warning if each.condition is Condition.SINGULAR else theme.ink
        shapes.append(Markers(each.place[None], "circle", 5, theme.paper, color, 1.6))
    if reading:
        shapes += _point_shapes(reading, landscape.problem.inequality, viewport, theme)
    return Figure(
        viewport.bounds,
        shapes,
        (Axis("x₁"), Axis("x₂")),
        legend,
        caption(landscape, reading, viewport, on_paper),
    )


def _bands(landscape: Landscape, theme: Theme) -> list[Fill]:
    strengths = np.linspace(0.38, 0.06, len(landscape.bands)).tolist()
    return [
        Fill(rings, theme.wash(theme.heat, strength))
        for rings, strength in zip(landscape.bands, strengths, strict=True)
        if rings
    ]


def _point_shapes(reading: Reading, inequality: bool, viewport: Viewport, theme: Theme) -> list[Shape]:
    gradients = [(reading.f_gradient, "∇F", theme.heat, 1)]
    if reading.g == 0:
        gradients.append((reading.g_gradient, "∇G", theme.ink, -1))
    gradients = sorted((each for each in gradients if length(each[0]) > 0), key=lambda each: -length(each[0]))
    longest = _LONGEST_ARROW * min(viewport.width, viewport.height) * viewport.pixel[0]
    room = min((_room(reading.place, each[0] / length(each[0]), viewport) for each in gradients), default=0)
    longest = min(longest, max(0.85 * room, longest / 2))  # so that the heads stay in view
    turn = -1 if len(gradients) == 2 and _turns_left(reading.f_gradient, reading.g_gradient) else 1
    shapes: list[Shape] = []
    away = np.zeros(2)  # from the arrows, in pixels right and down
    for gradient, name, color, side in gradients:
        way = gradient / length(gradient)
        tip = reading.place + way * longest * max(length(gradient) / length(gradients[0][0]), _SHORTEST_ARROW)
        lines = arrows(reading.place[None], tip[None], viewport)
        # Each name is on the side of its arrow that is away from the other arrow.
        right, down = (-17 * side * turn * way[::-1]).tolist()
        shapes += [Stroke(lines, theme.paper, 5), Stroke(lines, color, 2.6)]
        shapes.append(Label(tip, name, color, offset=(right, down), size=1.1))
        away += way * (-1, 1)
    shapes += handle(reading.place, theme)
    if reading.multiplier is not None:
        if length(away) < 0.5:  # opposite arrows leave room only at their sides
            away = gradients[0][0][::-1] / length(gradients[0][0]) if gradients else np.array([0.0, 1.0])
        right, down = (away / np.abs(away).max()).tolist()
        color = theme.warning if has_wrong_sign(reading, inequality) else theme.good
        text = f"λ = {number(reading.multiplier)}"
        anchor, offset = ((1 - right) / 2, (1 - down) / 2), (13 * right, 13 * down)
        shapes.append(Label(reading.place, text, color, anchor, offset, theme.paper, color, size=1.1))
    return shapes


def _room(place: Array, way: Array, viewport: Viewport) -> float:
    """How far the plot's edge is from a place, along a unit vector."""
    left, right, bottom, top = viewport.bounds
    edges, moves = np.where(way > 0, (right, top), (left, bottom)), np.abs(way) > 1e-9
    return float(((edges - place)[moves] / way[moves]).min(initial=np.inf))


def _turns_left(a: Array, b: Array) -> bool:
    a, b = a / length(a), b / length(b)
    return bool(a[0] * b[1] - a[1] * b[0] > 1e-6)
