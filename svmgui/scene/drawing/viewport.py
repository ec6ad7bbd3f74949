"""The mapping between data and pixels, with its ticks and its snap grid."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from svmgui.document.document import MAX_COORDINATE
from svmgui.document.screen import Bounds
from svmgui.scene.drawing.shapes import Axis, Ticks
from svmgui.svm.arrays import Array

_TICK_PIXELS = 52
_SNAP_PIXELS = 20


@dataclass(frozen=True)
class Viewport:
    """The part of the data's plane that is in view, and its size in pixels."""

    bounds: Bounds
    width: float
    height: float
    scale: float = 1.0  # the theme's

    @classmethod
    @lru_cache(maxsize=16)
    def showing(
        cls, bounds: Bounds, size: tuple[float, float], equal: bool, scale: float = 1.0
    ) -> "Viewport":
        """All of `bounds`, and more on one axis if the scales are to be equal."""
        width, height = max(size[0], 1), max(size[1], 1)
        left, right, bottom, top = bounds
        across, up = right - left, top - bottom
        if equal:
            unit = max(across / width, up / height)
            across, up = unit * width, unit * height
        x, y = (left + right) / 2, (bottom + top) / 2
        dx, dy = max(across / 2, abs(x) * 1e-11, 1e-110), max(up / 2, abs(y) * 1e-11, 1e-110)
        return cls((x - dx, x + dx, y - dy, y + dy), width, height, scale)

    @cached_property
    def pixel(self) -> Array:
        """One pixel right and down, in data units."""
        left, right, bottom, top = self.bounds
        return np.array([(right - left) / self.width, (bottom - top) / self.height])

    @cached_property
    def _corner(self) -> Array:
        return np.array([self.bounds[0], self.bounds[3]])

    @property
    def corners(self) -> Array:
        return corners_of(self.bounds)

    @property
    def middle(self) -> Array:
        return self.corners.mean(axis=0)

    def to_pixels(self, places: ArrayLike) -> Array:
        places, pixel = np.asarray(places, float), self.pixel
        if places.size < 400:
            return np.minimum(np.maximum((places - self._corner) / pixel, -1e6), 1e6)
        pixels = np.empty(places.shape)  # numpy broadcasts slowly along a short last axis
        pixels[..., 0] = (places[..., 0] - self.bounds[0]) / pixel[0]
        pixels[..., 1] = (places[..., 1] - self.bounds[3]) / pixel[1]
        return pixels.clip(-1e6, 1e6, out=pixels)

    def to_data(self, pixels: ArrayLike) -> Array:
        return np.asarray(pixels) * self.pixel + self._corner

    def holds(self, places: Array) -> Array:
        return within(self.bounds, places)

    def distances(self, places: Array, place: ArrayLike) -> Array:
        """In pixels, at a theme scale of 1."""
        (x, y), unit = np.asarray(place), self.pixel * self.scale
        return np.hypot((places[:, 0] - x) / unit[0], (places[:, 1] - y) / unit[1])

    def nearest(self, places: Array, place: ArrayLike, reach: float = 11) -> int | None:
        """The place within reach; of equals, the last, which is drawn on top."""
        distances = self.distances(places, place)
        near = (distances <= reach).nonzero()[0][::-1]
        return int(near[distances[near].argmin()]) if len(near) else None

    def zoomed(self, factor: float, about: ArrayLike) -> Bounds:
        x, y = np.asarray(about)
        edges = np.array([x, x, y, y]) + (np.array(self.bounds) - [x, x, y, y]) * factor
        return self._if_usable(edges)

    def panned(self, pixels: ArrayLike) -> Bounds:
        return self._if_usable(np.array(self.bounds) - np.repeat(np.asarray(pixels) * self.pixel, 2))

    def _if_usable(self, edges: Array) -> Bounds:
        size = np.abs(edges).reshape(2, 2).max(axis=1)
        if size.max() > MAX_COORDINATE or (edges[1::2] - edges[::2] < size * 1e-10 + 1e-100).any():
            return self.bounds
        left, right, bottom, top = edges.tolist()
        return left, right, bottom, top

    @property
    def snap_steps(self) -> Array:
        return self._steps(_SNAP_PIXELS)

    def _steps(self, pixels: float) -> Array:
        return np.array([_round_step(abs(unit) * pixels, (1, 5, 10)) for unit in self.pixel])

    def snapped(self, place: ArrayLike, pixels: float = _SNAP_PIXELS) -> Array:
        """On a grid of round steps that are at least so many pixels."""
        steps = self._steps(pixels)
        return np.array([float(f"{value:.14g}") for value in np.round(place / steps) * steps]) + 0.0

    def ticks(self, side: int, axis: Axis | None = None) -> Ticks:
        return axis.ticks if axis and axis.ticks is not None else self._round_ticks[side]

    @cached_property
    def _round_ticks(self) -> tuple[Ticks, Ticks]:
        return self._ticks_along(0), self._ticks_along(1)

    def _ticks_along(self, side: int) -> Ticks:
        low, high = self.bounds[2 * side : 2 * side + 2]
        size, unit = max(abs(low), abs(high)), abs(self.pixel[side]) * max(self.scale / 1.7, 1)
        step = _round_step(unit * _TICK_PIXELS, (1, 2, 5, 10))
        digits = max(6, math.ceil(math.log10(size / step)) + 1)
        ticks = [
            (value, f"{value:.{digits}g}".replace("-", "−")) for value in multiples(step, low, high).tolist()
        ]
        crowded = side == 0 and any(
            len(text) * 9 * self.scale > step / abs(self.pixel[0]) for _, text in ticks
        )
        return [tick for tick in ticks if round(tick[0] / step) % 2 == 0] if crowded else ticks


def multiples(step: float, low: float, high: float) -> Array:
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step


def within(bounds: Bounds, places: Array) -> Array:
    left, right, bottom, top = bounds
    x, y = places[..., 0], places[..., 1]
    return (x >= left) & (x <= right) & (y >= bottom) & (y <= top)


def closed(ring: Array) -> Array:
    """The polygon as a line that returns to its start."""
    return np.vstack((ring, ring[:1]))


def corners_of(bounds: Bounds) -> Array:
    left, right, bottom, top = bounds
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])


def _round_step(least: float, choices: tuple[int, ...]) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next((choice * power for choice in choices if choice * power >= least), 10 * power)
