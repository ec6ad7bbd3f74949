"""Points raised into a third dimension, where a flat plane divides them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product

import numpy as np

from svmgui.document.solution import Solution, line_of
from svmgui.document.view import Bounds, Lift, bounds_around
from svmgui.scene.drawing.marks import class_legend, marker_radius
from svmgui.scene.drawing.shapes import Cloud, Figure, Fill, Label, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport, closed, corners_of
from svmgui.scene.text.words import counted, number
from svmgui.scene.views.plane.contours import LEVELS, field, grid_over, grid_points, traced
from svmgui.svm.analysis.tuning import stratified_sample
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.result import Status
from svmgui.svm.methods.solve import fit
from svmgui.svm.solver.certificate import misclassified

HEIGHT_NAMES = {Lift.RADIUS: "x₁² + x₂²", Lift.PRODUCT: "x₁x₂", Lift.SURFACE: "f(x)"}
_MOST_SHOWN = 1_000
_MOST_STEMS = 120
_CELLS = 73
_MESH_EVERY = 4
_BOX_HEIGHT = 1.5  # the floor is 2 × 2


@dataclass(frozen=True)
class Camera:
    turn: float = -0.5  # radians about the vertical
    tilt: float = 0.38  # radians above the floor
    rise: float = 1.0  # 0 is flat on the floor

    def dragged(self, right: float, down: float) -> "Camera":
        return replace(self, turn=self.turn + right / 120, tilt=min(max(self.tilt + down / 160, 0.0), 1.5))


@dataclass(frozen=True, eq=False)
class Lifted:
    """All that does not depend on the camera."""

    solution: Solution
    lift: Lift
    floor: Bounds
    caption: str
    heights: Array  # (n,)
    span: tuple[float, float] = (0.0, 1.0)  # of the heights in the box
    plane: Array | None = None  # a·(x₁, x₂, height, 1) = 0
    cuts: tuple[list[Array], ...] = ([], [], [])  # on the floor, at −1, 0 and +1
    surface: Array | None = None

    @cached_property
    def shown(self) -> Array:
        return stratified_sample(self.solution.document.y, _MOST_SHOWN)


def lifted(solution: Solution, lift: Lift, checkpoint: Checkpoint = never_cancel) -> Lifted:
    document, floor = solution.document, bounds_around(solution.document.X, 0.1)
    xs, ys = grid_over(floor, _CELLS)
    lift = lift if lift in HEIGHT_NAMES else Lift.RADIUS
    if lift is Lift.SURFACE:
        if not solution.fit.solved:
            return Lifted(solution, lift, floor, "There is no f(x) to show yet.", np.zeros(len(document)))
        heights, surface = np.nan_to_num(solution.values), field(solution, xs, ys)
        reach = min(max(1.15 * float(np.abs(heights).max()), 1.5), 1e100)
        caption = (
            "Height: the fitted f(x), cut at 0 and ±1. This is one direction in the kernel's feature space."
        )
        caption += "" if solution.fit.status is Status.OPTIMAL else " Not a certified optimum."
        cuts = tuple(traced(xs, ys, surface, filled=False).lines)
        return Lifted(
            solution, lift, floor, caption, heights, (-reach, reach), np.array([0, 0, 1.0, 0]), cuts, surface
        )
    raised, train = _raise(document.X, lift), ~document.held_out
    result = fit(raised[train], document.y[train], C=document.settings.price, checkpoint=checkpoint)
    heights = raised[:, 2]
    low, high = (float(heights.min()), float(heights.max())) if len(heights) else (0.0, 1.0)
    room = (high - low) or abs(high) or 1.0
    caption = f"Map (x₁, x₂, {HEIGHT_NAMES[lift]}), with its own linear SVM: "
    flat = Lifted(solution, lift, floor, caption, heights, (low - 0.2 * room, high + 0.08 * room))
    if result.status is not Status.OPTIMAL or result.margin == math.inf or result.w is None:
        verdict = {
            Status.NEEDS_BOTH_CLASSES: "it needs both classes.",
            Status.NOT_SEPARABLE: "no plane separates the points.",
            Status.INEXACT: "it cannot be certified; standardize the points.",
            Status.OPTIMAL: "w = 0, so there is no plane.",
        }[result.status]
        return replace(flat, caption=caption + verdict)
    errors = int(misclassified(document.y[train], result.values).sum())
    verdict = f"its plane misses {counted(errors, 'point')}." if errors else "a plane separates the points."
    values = result.decision_function(_raise(grid_points(xs, ys), lift)).reshape(_CELLS, _CELLS)
    cuts = tuple(traced(xs, ys, values, filled=False).lines)
    caption += f"{verdict} Margin {number(result.margin)}."
    return replace(flat, caption=caption, plane=line_of(result), cuts=cuts)


def _raise(X: Array, lift: Lift) -> Array:
    return np.column_stack((X, np.square(X).sum(axis=1) if lift is Lift.RADIUS else X[:, 0] * X[:, 1]))


class _Projection:
    def __init__(self, model: Lifted, camera: Camera) -> None:
        left, right, bottom, top = model.floor
        self.base, ceiling = model.span
        self._origin = np.array([(left + right) / 2, (bottom + top) / 2, self.base])
        self._unit = np.array([2 / (right - left), 2 / (top - bottom), _BOX_HEIGHT / (ceiling - self.base)])
        self._rise = np.array([1, 1, camera.rise])
        cos = math.cos(camera.turn)
        sin = math.sin(camera.turn)
        lean = math.sin(camera.tilt)
        lift = math.cos(camera.tilt)
        self._screen = np.array([[cos, sin * lean], [-sin, cos * lean], [0, lift]])
        self.towards_eye = np.array([-sin * lift, -cos * lift, lean]) / self._unit
        self.bounds = (-1.55, 1.55, -1.42 * lean - 0.16, 1.42 * lean + _BOX_HEIGHT * lift + 0.16)

    def __call__(self, places: Array, heights: Array | float) -> Array:
        solid = np.column_stack((places, np.broadcast_to(heights, len(places))))
        return ((solid - self._origin) * self._unit * self._rise) @ self._screen


def lift_figure(model: Lifted, camera: Camera, size: tuple[float, float], theme: Theme) -> Figure:
    document, project = model.solution.document, _Projection(model, camera)
    shown = model.shown
    X, y, heights = document.X[shown], document.y[shown], model.heights[shown]
    places = np.full((len(document), 2), np.nan)
    places[shown] = project(X, heights)
    shapes = _floor(model, project, theme)
    if len(shown) <= _MOST_STEMS:
        stems = np.stack((project(X, project.base), places[shown]), axis=1)
        shapes += [Stroke(stems[y == sign], translucent(theme.of_class(sign), 0.4), 1) for sign in (1, -1)]
    behind = np.zeros(len(shown), bool)
    cutting: list[Shape] = []
    if model.plane is not None and camera.rise == 1:
        sides = np.column_stack((X, heights)) @ model.plane[:3] + model.plane[3]
        behind = sides * np.sign(project.towards_eye @ model.plane[:3]) < 0
        cutting = _cutting_plane(model, model.plane, project, theme)
    if model.surface is not None:
        shapes += _mesh(model, model.surface, project, theme)
    viewport = Viewport.showing(project.bounds, size, equal=True, scale=theme.scale)
    radius = marker_radius(len(shown), viewport)
    far, near = (
        Cloud(places[shown[part]], y[part], document.held_out[shown[part]], radius)
        for part in (behind, ~behind)
    )
    sampled = f" Showing {len(shown):,} of {len(document):,} points." if len(shown) < len(document) else ""
    return Figure(
        viewport.bounds,
        [*shapes, far, *cutting, near],
        legend=class_legend(document, theme),
        caption=model.caption + sampled,
        places=places,
    )


def _floor(model: Lifted, project: _Projection, theme: Theme) -> list[Shape]:
    corners = corners_of(model.floor)
    floor = project(corners, project.base)
    leftmost = floor[:, 0].argmin()
    post = np.vstack((floor[leftmost], project(corners[[leftmost]], model.span[1])))
    middles = (floor + np.roll(floor, -1, axis=0)) / 2
    shapes: list[Shape] = [
        Fill([floor], theme.wash(theme.ink, 0.05)),
        Stroke([closed(floor), post], theme.wash(theme.ink, 0.45), 1),
        Label(post[1], HEIGHT_NAMES[model.lift], theme.muted, anchor=(0.4, 1)),
        Stroke([project(line, project.base) for line in model.cuts[1]], theme.ink, 2),
    ]
    for name, edges in (("x₁", middles[::2]), ("x₂", middles[1::2])):
        shapes.append(Label(edges[edges[:, 1].argmin()], name, theme.muted, anchor=(0.5, -0.2)))
    return shapes


def _cutting_plane(model: Lifted, plane: Array, project: _Projection, theme: Theme) -> list[Shape]:
    """The polygon in which the plane meets the box."""
    box = np.array(list(product(model.floor[:2], model.floor[2:], model.span)))
    sides = box @ plane[:3] + plane[3]
    edges = [
        (i, j)
        for i, j in combinations(range(8), 2)
        if i ^ j in (1, 2, 4) and (sides[i] < 0) != (sides[j] < 0)
    ]
    if not edges:
        return []
    crossings = np.array([box[i] + (box[j] - box[i]) * (sides[i] / (sides[i] - sides[j])) for i, j in edges])
    polygon = project(crossings[:, :2], crossings[:, 2])
    polygon = polygon[np.arctan2(*(polygon - polygon.mean(axis=0)).T).argsort()]
    shapes: list[Shape] = [
        Fill([polygon], translucent(theme.accent, 0.2)),
        Stroke([closed(polygon)], theme.accent, 1.3),
    ]
    if model.surface is not None:
        for level, lines, color in zip(
            LEVELS, model.cuts, (theme.negative, theme.ink, theme.positive), strict=True
        ):
            shapes.append(
                Stroke([project(line, level) for line in lines], color, 1.8, dash=5 if level else 0)
            )
    return shapes


def _mesh(model: Lifted, surface: Array, project: _Projection, theme: Theme) -> list[Shape]:
    nodes = project(grid_points(*grid_over(model.floor, _CELLS)), surface.clip(*model.span).ravel())
    nodes = nodes.reshape(_CELLS, _CELLS, 2)
    wires = np.concatenate((nodes[::_MESH_EVERY], nodes.swapaxes(0, 1)[::_MESH_EVERY]))[:, ::2]
    heights = np.concatenate((surface[::_MESH_EVERY], surface.T[::_MESH_EVERY]))[:, ::2]
    segments = np.stack((wires[:, :-1], wires[:, 1:]), axis=2)
    middles = (heights[:, :-1] + heights[:, 1:]) / 2
    inside = np.abs(middles) < model.span[1]
    return [
        Stroke(segments[inside & (middles * sign > 0)], theme.wash(theme.of_class(sign), 0.4), 0.7)
        for sign in (-1, 1)
    ]
