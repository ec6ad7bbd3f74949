"""Lagrange's method in two variables: minimize F subject to G = 0 or G ≤ 0, with L = F + λG.

L is stationary where ∇F + λ∇G = 0. Such places are sought numerically, starting from a grid, so those that
are closer together than its cells can be missed.
"""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from svmgui.svm.arrays import Array, Checkpoint
from svmgui.svm.kernels.formula.plane_function import PlaneFunction

_TOLERANCE = 1e-6  # of the sine of an angle, of a distance in cells, or of a gradient beside those around it
_MAX_STARTS = 100  # of each search
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_RING = np.column_stack((np.cos(_ANGLES), np.sin(_ANGLES)))
_SHARES = np.linspace(0, 1, 17)[:, None]


class Condition(Enum):
    """How a place stands with ∇F + λ∇G = 0."""

    UNDEFINED = auto()  # F or G has no value
    CORNER = auto()  # F or G has no gradient
    SINGULAR = auto()  # G = 0 and ∇G = 0
    CROSSING = auto()  # G = 0, and the gradients are not parallel
    PARALLEL = auto()  # G = 0, and some λ meets the equation
    SLOPING = auto()  # G < 0 and ∇F ≠ 0
    LEVEL = auto()  # G < 0 and ∇F = 0, so λ = 0 meets the equation


class Extremum(Enum):
    """What F has at a stationary place, judged by its values close by."""

    MINIMUM = auto()
    MAXIMUM = auto()
    NEITHER = auto()
    CONSTANT = auto()


@dataclass(frozen=True, eq=False)
class Reading:
    """F, G and their gradients at one place. What is zero but for rounding is exactly zero."""

    place: Array
    f: float
    g: float
    f_gradient: Array
    g_gradient: Array
    condition: Condition
    multiplier: float | None = None  # λ, if L is stationary
    extremum: Extremum | None = None  # along the constraint where G = 0, and otherwise in the plane


def length(vectors: Array) -> Array:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def _unit(vectors: Array) -> Array:
    with np.errstate(all="ignore"):
        return vectors / length(vectors)[..., None]


def _cross(a: Array, b: Array) -> Array:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


@dataclass(frozen=True)
class Problem:
    """An objective F and a constraint G, studied on a grid with cells of the width `cell`."""

    F: PlaneFunction
    G: PlaneFunction
    inequality: bool
    cell: float

    @np.errstate(all="ignore")
    def projected(self, places: Array, steps: int = 8) -> Array:
        """Moved onto G = 0 by Newton's method; NaN where that fails, as it does at a pole of G."""
        moved = places
        for _ in range(steps):
            g, gradient = self.G.with_gradient(moved)
            distance = np.where(g == 0, 0, g / length(gradient))
            moved = moved - np.where(g[..., None] == 0, 0, distance[..., None] * _unit(gradient))
            if not (np.abs(distance) > 1e-12 * self.cell).any():
                break
        arrived = (np.abs(distance) < _TOLERANCE * self.cell) & (length(moved - places) < 2 * self.cell)
        return np.where(arrived[..., None], moved, np.nan)

    def tangent(self, place: Array) -> Array:
        """A unit vector along the constraint."""
        return _unit(self.G.gradient(place))[::-1] * (1, -1)

    @np.errstate(all="ignore")
    def read(self, place: Array) -> Reading:
        (f, df), (g, dg) = self._tidied(self.F, place), self._tidied(self.G, place)
        multiplier, around = None, None
        if np.isnan([f, g]).any():
            condition = Condition.UNDEFINED
        elif np.isnan(df).any() or (g == 0 and np.isnan(dg).any()):
            condition = Condition.CORNER
        elif g != 0 and df.any():
            condition = Condition.SLOPING
        elif g != 0:
            condition, multiplier, around = Condition.LEVEL, 0.0, place + self.cell / 4 * _RING
        elif not dg.any():
            condition = Condition.SINGULAR
        elif abs(_cross(_unit(df), _unit(dg))) > _TOLERANCE:
            condition = Condition.CROSSING
        else:
            condition, multiplier = Condition.PARALLEL, float(-df @ _unit(dg) / length(dg)) + 0.0
            around = self.projected(place + np.outer((-1, 1), self.cell / 4 * self.tangent(place)))
        extremum = None if around is None else self._extremum(place, around, float(length(df)))
        return Reading(place, f, g, df, dg, condition, multiplier, extremum)

    def _tidied(self, function: PlaneFunction, place: Array) -> tuple[float, Array]:
        values, gradients = function.with_gradient(np.vstack((place, place + self.cell * _RING)))
        noise = _TOLERANCE * np.nan_to_num(length(gradients)).max()
        value = 0.0 if abs(values[0]) <= noise * self.cell else float(values[0])
        return value, np.where(np.abs(gradients[0]) <= noise, 0.0, gradients[0])

    def _extremum(self, place: Array, around: Array, slope: float) -> Extremum:
        f = self.F(place)
        rises, noise = self.F(around) - f, 1e-14 * abs(f) + 1e-10 * slope * self.cell
        if (np.abs(rises) <= noise).all():
            return Extremum.CONSTANT
        if (rises >= -noise).all():
            return Extremum.MINIMUM
        return Extremum.MAXIMUM if (rises <= noise).all() else Extremum.NEITHER

    @np.errstate(all="ignore")
    def special_places(self, grid: Array, curves: list[Array], checkpoint: Checkpoint) -> list[Reading]:
        """Where L is stationary or ∇G = 0 on the constraint. `curves` are polylines on G = 0."""
        places = [*self._level_places(self.G, grid, checkpoint)]
        places = [place for place in places if self.read(place).condition is Condition.SINGULAR]
        places += [*self._turning_places(curves, checkpoint)]
        if self.inequality:
            level = self._level_places(self.F, grid, checkpoint)
            places += [*level[self.G(level) < 0]]
        found: list[Reading] = []
        for place in places:
            checkpoint()
            if np.isnan(place).any() or any(length(place - each.place) < self.cell / 2 for each in found):
                continue
            reading = self.read(place.round(9 - int(np.log10(self.cell))) + 0.0)
            is_stationary = reading.extremum not in (None, Extremum.CONSTANT)
            if is_stationary or reading.condition is Condition.SINGULAR:
                found.append(reading)
        return found

    def _slopes(self, places: Array) -> Array:
        """Of F along the constraint."""
        return _cross(self.F.gradient(places), _unit(self.G.gradient(places)))

    def _turning_places(self, curves: list[Array], checkpoint: Checkpoint) -> Array:
        """Where F's slope along the constraint changes its sign or is least, by narrowing brackets."""
        brackets = []
        for curve in curves:
            if length(curve[0] - curve[-1]) < _TOLERANCE * self.cell:  # a loop has no ends
                curve = np.vstack((curve, curve[1:2]))
            slopes = self._slopes(curve)
            size = np.abs(slopes)
            turns = np.sign(slopes[:-1]) * np.sign(slopes[1:]) < 0
            dips = (
                (size[1:-1] < size[:-2])
                & (size[1:-1] <= size[2:])
                & (size[1:-1] < 0.5 * size[:-2] + 0.4 * size[2:])
            )
            brackets += [curve[[at, at + 1]] for at in turns.nonzero()[0]]
            brackets += [curve[[at, at + 2]] for at in (dips & ~turns[:-1] & ~turns[1:]).nonzero()[0]]
        if not brackets:
            return np.zeros((0, 2))
        ends = np.array(sorted(brackets, key=lambda pair: float(length(pair[0])))[:_MAX_STARTS])
        rows = np.arange(len(ends))[:, None]
        for _ in range(12):
            checkpoint()
            tried = self.projected(ends[:, :1] + _SHARES * (ends[:, 1:] - ends[:, :1]))
            best = np.nan_to_num(np.abs(self._slopes(tried)), nan=np.inf).argmin(axis=1)[:, None]
            ends = tried[rows, (best + np.array([-1, 1])).clip(0, len(_SHARES) - 1)]
        return tried[rows, best][:, 0]

    def _level_places(self, function: PlaneFunction, grid: Array, checkpoint: Checkpoint) -> Array:
        """Candidates for a zero gradient: Newton's method, from the nodes where the gradient is least."""
        size = length(function.gradient(grid))
        middle = size[1:-1, 1:-1]
        around = np.lib.stride_tricks.sliding_window_view(size, (3, 3)).transpose(2, 3, 0, 1)
        least = (middle <= around.min(axis=(0, 1))) & (middle < 0.9 * around.max(axis=(0, 1)))
        places = grid[1:-1, 1:-1][least]
        places = places[length(places).argsort()[:_MAX_STARTS]]
        nudges = 1e-4 * self.cell * np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])
        for _ in range(40 if len(places) else 0):
            checkpoint()
            gradients = np.nan_to_num(function.gradient(places[:, None] + nudges))
            hessians = np.nan_to_num((gradients[:, 1:3] - gradients[:, 3:]) / (2 * nudges[1, 0]))
            steps = np.nan_to_num(np.linalg.pinv(hessians.clip(-1e150, 1e150)) @ gradients[:, 0, :, None])[
                ..., 0
            ]
            places = places - steps.clip(-self.cell, self.cell)
            if length(steps).max() < 1e-12 * self.cell:
                break
        return places
