"""A surface over the floor, lit and with its hidden parts removed.

Each column of the picture sees one vertical slice of the surface. Walking along the slice away
from the eye, a place is visible if it appears above, or below, everything that came before it.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from svmgui.document.screen import Bounds
from svmgui.scene.drawing.shapes import Fill, Picture, Shape
from svmgui.scene.drawing.theme import channels, translucent
from svmgui.scene.drawing.tracing import Tracer, interpolated
from svmgui.scene.views.space.camera import FLOOR, Camera
from svmgui.svm.arrays import Array

_STEPS = 96  # along each slice
_MAX_COLUMNS = 640  # it is drawn smoothly at any size, and the lines over it keep it crisp
_SHADES = 96
_LAMP = np.array([-0.45, 0.62, 0.64])  # right, up and towards the eye
_LAYERS = 20
_OPACITY = 0.8  # so that points behind it still show
_GRAZING = 0.012  # in the box's units: a place hidden by less than this is on the silhouette


def sampled(grid: Array, places: Array) -> Array:
    """A grid's values over the floor, at (…, 2) places."""
    return interpolated(grid, FLOOR, places.reshape(-1, 2)).reshape(places.shape[:-1])


def outline_around(places: Array, room: float) -> Array:
    """A ring `room` beyond the places: a circle, or as much squarer as it must be to stay on the floor."""
    for power in (2, 3, 4, 8):
        reach = np.linalg.norm(places, power, axis=1).max() + room
        if reach <= 1:
            break
    angles = np.linspace(0, 2 * np.pi, 144, endpoint=False)
    ways = np.column_stack((np.cos(angles), np.sin(angles)))
    return ways * (max(reach, 0.5) / np.linalg.norm(ways, power, axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Surface:
    """The slices of a surface, from left to right and each from near to far."""

    camera: Camera
    heights: Array  # (cells, cells)
    across: Array  # (columns,)
    places: Array  # (columns, steps, 2) on the floor
    depths: Array  # (columns, steps)
    highest: Array  # (columns, steps): in the figure, the highest that the slice has come so far
    lowest: Array

    @classmethod
    def of(cls, heights: Array, outline: Array, camera: Camera, pixel: float) -> "Surface":
        """`outline` is a convex ring that runs anticlockwise; `pixel` is one pixel in the figure's units."""
        right = camera.axes[:2, 0]
        away = np.array([-right[1], right[0]])
        ring = np.roll(outline, -(outline @ right).argmin(), axis=0)
        u, v = np.append(ring @ right, ring[0] @ right), np.append(ring @ away, ring[0] @ away)
        turn = u.argmax()
        columns = int(np.clip((u[turn] - u[0]) / pixel, 16, _MAX_COLUMNS))
        across = u[0] + (np.arange(columns) + 0.5) * (u[turn] - u[0]) / columns
        near, far = np.interp(across, u[: turn + 1], v[: turn + 1]), np.interp(-across, -u[turn:], v[turn:])
        depths = np.linspace(near, far, _STEPS, axis=1)
        places = np.stack([across[:, None] * right[side] + depths * away[side] for side in (0, 1)], axis=2)
        up = depths * np.sin(camera.tilt) + sampled(heights, places) * np.cos(camera.tilt)
        extremes = (extreme.accumulate(up, axis=1) for extreme in (np.maximum, np.minimum))
        return cls(camera, heights, across, places, depths, *extremes)

    def shows(self, solid: Array) -> Array:
        """(n,): whether each of (n, 3) places is in front of the surface, on it in view, or beside it."""
        (u, up), right = self.camera(solid).T, self.camera.axes[:2, 0]
        column = np.searchsorted(self.across, u).clip(max=len(self.across) - 1)
        near, far = self.depths[column, 0], self.depths[column, -1]
        share = (solid[:, :2] @ [-right[1], right[0]] - near) / np.maximum(far - near, 1e-9)
        step = (share * (_STEPS - 1) - 1).astype(np.intp).clip(0, _STEPS - 1)
        return (up > self.highest[column, step] - _GRAZING) | (up < self.lowest[column, step] + _GRAZING)

    def seen(self, values: Array) -> "Seen":
        """What each pixel shows of the light on the surface, and of a grid of values over the floor."""
        slope_y, slope_x = np.gradient(self.heights, 2 / (len(self.heights) - 1))
        normals = np.stack((-slope_x, -slope_y, np.ones_like(slope_x)), axis=2)
        facing = normals @ (self.camera.axes @ _LAMP) / np.linalg.norm(normals, axis=2)
        upper = sampled(facing + 1j * values, self.places)  # complex, to interpolate both in one pass
        under = upper - 1.8 * upper.real - 0.1
        # From the bottom of a column to its top: the underside, far to near, then the upper side.
        up, both = np.hstack((self.lowest[:, ::-1], self.highest)), np.hstack((under[:, ::-1], upper))
        step, low, high = self.across[1] - self.across[0], up[:, :1], up[:, -1:]
        rows = np.arange(low.min() - step, high.max() + 2 * step, step)
        apart = np.arange(len(up))[:, None] * (np.ptp(rows) + 1)  # makes all the columns one rising curve
        both = np.interp(rows.clip(low, high) + apart, (up + apart).ravel(), both.ravel()).T
        bounds = (self.across[0], self.across[-1], rows[0], rows[-1])
        return Seen(bounds, both.real, both.imag, (np.minimum(rows - low, high - rows) / step).T)


@dataclass(frozen=True, eq=False)
class Seen:
    """The visible part of a surface, as grids of (rows, columns) from the bottom."""

    bounds: Bounds
    light: Array  # from −1 to 1
    values: Array
    depth: Array  # how many pixels inside the surface's silhouette

    def pictures(self, levels: list[float], colors: list[str]) -> list[list[Shape]]:
        """Images of the side below 0 and the side above. `colors` are of the bands between the `levels`."""
        band = sum((self.values > level for level in levels), np.zeros(self.values.shape, np.intp))
        shade = ((self.light + 1) * (_SHADES / 2)).astype(np.intp).clip(0, _SHADES - 1)
        rgba = np.zeros((len(colors), _SHADES, 4), np.uint8)
        rgba[..., :3] = [_lit(color, np.linspace(-1, 1, _SHADES)[:, None]) for color in colors]
        rgba[..., 3] = 255 * _OPACITY
        pixels = rgba.view(np.uint32).ravel()[band * _SHADES + shade] * (self.depth > 0)
        sides = (np.ascontiguousarray((pixels * side)[::-1]) for side in (self.values <= 0, self.values > 0))
        return [[Picture(side[..., None].view(np.uint8), self.bounds, smooth=True)] for side in sides]

    def fills(self, levels: list[float], colors: list[str]) -> list[list[Shape]]:
        """The same two sides as paths, for exports: each band at its lightest, under layers of shade."""
        unit = np.ptp(self.values) / len(self.values) or 1.0  # about a pixel's worth
        sides: list[list[Shape]] = [[], []]

        def between(low: float, high: float) -> Array:
            return np.minimum(np.minimum(self.values - low, high - self.values) / unit, self.depth)

        def fill(region: Array, color: Array, opacity: float) -> Fill:
            color_text = translucent("#" + color.astype(np.uint8).tobytes().hex(), opacity)
            return Fill([ring[::2] for ring in Tracer(region, self.bounds).between(0)], color_text)

        for (low, high), color in zip(pairwise([-np.inf, *levels, np.inf]), colors, strict=True):
            sides[1 if low >= 0 else 0].append(fill(between(low, high), _lit(color, np.array(0.9)), _OPACITY))
        for side, band, color in ((0, (-np.inf, 0), colors[0]), (1, (0, np.inf), colors[-1])):
            region, dark = between(*band), _lit(color, np.array(-3.0))
            for light in np.linspace(-0.8, 0.9, _LAYERS):
                sides[side].append(fill(np.minimum(region, (light - self.light) * 200), dark, 0.5 / _LAYERS))
        return sides


def _lit(color: str, light: Array) -> Array:
    """A power deepens the colour in the shade, where a product would turn it grey."""
    lit = 255 * (np.array(channels(color)) / 255) ** (1.3 - 0.45 * light) * (0.94 + 0.06 * light)
    return lit + (255 - lit) * 0.2 * light.clip(0) ** 8
