"""All that is drawn of F and G wherever the user's point is, and where that point may go."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from svmgui.document.lagrange import LagrangeSettings
from svmgui.errors import UserError
from svmgui.scene.drawing.tracing import Tracer
from svmgui.scene.drawing.viewport import Viewport
from svmgui.svm.analysis.lagrange import Problem, Reading, length
from svmgui.svm.arrays import Array, Checkpoint
from svmgui.svm.kernels.formula.plane_function import PlaneFunction

_NODES = 241  # along each side of the grid
_OVERHANG = 2  # the grid is this many times as wide as the extent, to fill a plot that is not square
_LEVELS = 12
_MAX_VERTICES = 12_000  # of all the contours, and of the constraint; more would slow a drag
_REACH = 10  # pixels: the step of an arrow key, and the distance from which a special place catches the point


@dataclass(frozen=True, eq=False)
class Landscape:
    """F's contours, the constraint, and the special places that were found on it."""

    problem: Problem
    extent: float
    heights: Tracer  # of F
    has_gaps: bool  # whether F lacks a value somewhere within the extent
    contours: list[Array]
    bands: list[list[Array]]  # the rings between one contour and the next, from the lowest
    curves: list[Array]  # G = 0
    forbidden: list[Array]  # the rings around G > 0, for an inequality
    samples: Array  # (k, 2): allowed places, of which the first `on_curves` have G = 0
    sample_heights: Array
    on_curves: int
    special: list[Reading]

    def viewport(self, size: tuple[float, float], scale: float) -> Viewport:
        half = min(self.extent, self.extent * _OVERHANG * min(size) / max(*size, 1))
        return Viewport.showing((-half, half, -half, half), size, True, scale)

    def special_in(self, viewport: Viewport) -> list[Reading]:
        return [each for each in self.special if viewport.holds(each.place)]

    def lowest_in(self, viewport: Viewport) -> float:
        """The least F of the allowed samples."""
        return float(np.fmin.reduce(self.sample_heights[viewport.holds(self.samples)], initial=np.inf))

    def allowed_near(self, place: Array, viewport: Viewport) -> Array | None:
        """The nearest allowed place in view, if there is one."""
        problem = self.problem
        place = place.clip(*viewport.corners[::2])
        if any((each.place == place).all() for each in self.special):
            return place
        if problem.inequality and problem.G(place) <= 0:
            return place
        candidates = self.samples[: self.on_curves]
        if not viewport.holds(candidates).any():
            candidates = self.samples
        if not len(candidates := candidates[viewport.holds(candidates)]):
            return None
        if length(problem.projected(place) - place) < 1e-7 * problem.cell:
            return place
        vertex = candidates[length(candidates - place).argmin()]
        tangent = problem.tangent(vertex)
        slid = problem.projected(
            vertex + tangent * np.clip((place - vertex) @ tangent, -problem.cell, problem.cell)
        )
        return slid if viewport.holds(slid) else vertex

    def dragged_to(self, pointer: Array, viewport: Viewport) -> Array | None:
        """As `allowed_near`, but a special place catches it, and so does the edge of the allowed side."""
        if (place := self.allowed_near(pointer, viewport)) is None:
            return None
        special = self._special_places(viewport)
        for near in (pointer, place):
            if (at := viewport.nearest(special, near, _REACH)) is not None:
                return special[at]
        edge = self.samples[: self.on_curves]
        if self.problem.inequality and (at := viewport.nearest(edge, place, _REACH / 2)) is not None:
            return edge[at]
        return place

    def stepped(self, start: Array, direction: Array, viewport: Viewport) -> Array | None:
        """One step of an arrow key. It stops at a special place on its way."""
        if (place := self.allowed_near(start, viewport)) is None:
            return None
        tangent = self.problem.tangent(place)
        if not self.problem.inequality and abs(lean := tangent @ direction) > 1e-9:
            direction = tangent * np.sign(lean)
        special = self._special_places(viewport)
        ahead = special[(special - place) @ direction > 1e-6 * self.problem.cell]
        if (at := viewport.nearest(ahead, place, 1.2 * _REACH)) is not None:
            return ahead[at]
        return self.allowed_near(place + direction * _REACH * viewport.pixel[0] * viewport.scale, viewport)

    def _special_places(self, viewport: Viewport) -> Array:
        return np.array([each.place for each in self.special_in(viewport)]).reshape(-1, 2)


def landscape_of(settings: LagrangeSettings, checkpoint: Checkpoint) -> Landscape:
    F, G = PlaneFunction("F", settings.objective), PlaneFunction("G", settings.constraint)
    half = _OVERHANG * settings.extent
    bounds, side = (-half, half, -half, half), np.linspace(-1, 1, _NODES) * half
    grid = np.stack(np.meshgrid(side, side), axis=-1)
    problem = Problem(F, G, settings.inequality, 2 * half / (_NODES - 1))
    f, g = F(grid), G(grid)
    central = np.abs(grid).max(axis=-1) <= settings.extent
    for name, values in (("F", f), ("G", g)):
        if np.isnan(values[central]).all():
            raise UserError(f"{name} has no value in this range, or is too large to compute with")
    sides = Tracer(g, bounds)
    traced = sides.lines(0.0)
    if sum(map(len, traced)) > _MAX_VERTICES:
        raise UserError("G changes its sign too often to be drawn; choose a smaller range")
    curves = _on_constraint(problem, traced)
    checkpoint()
    heights = Tracer(f, bounds)
    levels = _levels(f[central], heights)
    on_curves = np.vstack([np.zeros((0, 2)), *curves])
    samples = np.vstack((on_curves, grid[g < 0])) if settings.inequality else on_curves
    return Landscape(
        problem,
        settings.extent,
        heights,
        has_gaps=bool(np.isnan(f[central]).any()),
        contours=[line for level in levels for line in heights.lines(level)],
        bands=[heights.between(*pair) for pair in pairwise([-np.inf, *levels, np.inf])],
        curves=curves,
        forbidden=sides.between(0.0) if settings.inequality else [],
        samples=samples,
        sample_heights=F(samples),
        on_curves=len(on_curves),
        special=problem.special_places(grid, curves, checkpoint),
    )


def _on_constraint(problem: Problem, lines: list[Array]) -> list[Array]:
    """The traced lines moved onto G = 0, without the parts where G only jumps from one sign to the other."""
    if not lines:
        return []
    curves = []
    for line in np.split(problem.projected(np.vstack(lines)), np.cumsum(list(map(len, lines)))[:-1]):
        is_repeated = length(np.diff(line, axis=0, prepend=np.inf)) < 1e-6 * problem.cell
        distinct = line[~is_repeated]
        for piece in np.split(distinct, np.isnan(distinct[:, 0]).nonzero()[0]):
            if len(kept := piece[~np.isnan(piece[:, 0])]) > 1:
                curves.append(kept)
    return curves


def _levels(values: Array, heights: Tracer) -> list[float]:
    """Heights whose contours are about evenly spread in the picture; fewer if those would be too long."""
    shares = np.linspace(0, 1, _LEVELS + 1)[1:] ** 1.6 * 0.985
    levels = np.unique(np.nanquantile(values.clip(-1e100, 1e100), shares)).tolist()
    while sum(len(line) for level in levels for line in heights.lines(level)) > _MAX_VERTICES:
        levels = levels[1::2]
    return levels
