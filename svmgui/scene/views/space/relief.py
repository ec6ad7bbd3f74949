"""A surface over the floor, lit and with its hidden parts removed.

Each column of the picture sees one vertical slice of the surface. Walking along the slice away
from the eye, a place is visible if it appears above, or below, everything that came before it.
"""

from dataclasses import dataclass

import numpy as np

from svmgui.scene.drawing.shapes import Picture
from svmgui.scene.drawing.theme import channels
from svmgui.scene.views.space.camera import Camera
from svmgui.svm.arrays import Array

_STEPS = 96  # along each slice
_MOST_COLUMNS = 640  # it is drawn smoothly at any size, and the lines over it keep it crisp
_SHADES = 96
_LAMP = np.array([-0.45, 0.62, 0.64])  # right, up and towards the eye
_OPACITY = 205  # of 255, so that points behind it still show
_GRAZING = 0.012  # in the box's units: a place hidden by less than this is on the silhouette


def sampled(grid: Array, places: Array) -> Array:
    """A square grid's (y, x) values over the floor, interpolated at (…, 2) places."""
    cells = len(grid)
    x, y = ((places[..., side] + 1) * ((cells - 1) / 2) for side in (0, 1))
    column, row = (np.clip(at.astype(np.intp), 0, cells - 2) for at in (x, y))
    x, y, corner, flat = x - column, y - row, row * cells + column, grid.ravel()
    near, far = (flat[at] + (flat[at + 1] - flat[at]) * x for at in (corner, corner + cells))
    return near + (far - near) * y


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
class Relief:
    """The slices of a surface, from left to right and each from near to far."""

    camera: Camera
    heights: Array  # (cells, cells)
    across: Array  # (columns,)
    places: Array  # (columns, steps, 2) on the floor
    depths: Array  # (columns, steps)
    highest: Array  # (columns, steps): in the figure, the highest that the slice has come so far
    lowest: Array

    @classmethod
    def of(cls, heights: Array, outline: Array, camera: Camera, pixel: float) -> "Relief":
        """`outline` is a convex ring that runs anticlockwise; `pixel` is one pixel in the figure's units."""
        right = camera.axes[:2, 0]
        away = np.array([-right[1], right[0]])
        ring = np.roll(outline, -(outline @ right).argmin(), axis=0)
        u, v = np.append(ring @ right, ring[0] @ right), np.append(ring @ away, ring[0] @ away)
        turn = u.argmax()
        columns = int(np.clip((u[turn] - u[0]) / pixel, 16, _MOST_COLUMNS))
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

    def pictures(self, values: Array, levels: list[float], colors: list[str], split: int) -> list[Picture]:
        """Coloured by which of the bands between `levels` the grid of `values` lies in.

        Two pictures: of the bands before `split`, and of the rest.
        """
        slope_y, slope_x = np.gradient(self.heights, 2 / (len(self.heights) - 1))
        normals = np.stack((-slope_x, -slope_y, np.ones_like(slope_x)), axis=2)
        facing = normals @ (self.camera.axes @ _LAMP) / np.linalg.norm(normals, axis=2)
        lit, values = sampled(facing, self.places), sampled(values, self.places)
        # From the bottom of a column to its top: the underside, far to near, then the upper side.
        up = np.hstack((self.lowest[:, ::-1], self.highest))
        light = np.hstack((-lit[:, ::-1] * 0.8 - 0.1, lit)) * (_SHADES / 2 - 0.5) + _SHADES / 2
        step, bottom, top = self.across[1] - self.across[0], up.min(), up.max()
        rows = top - (np.arange(int((top - bottom) / step) + 1) + 0.5) * step
        inside = (rows[::-1] > up[:, :1]) & (rows[::-1] < up[:, -1:])
        apart = np.arange(len(up))[:, None] * (top - bottom + 1)  # makes all the columns one rising curve
        both = light + 1j * np.hstack((values[:, ::-1], values))
        seen = np.interp((rows[::-1] + apart)[inside], (up + apart).ravel(), both.ravel())
        band = sum((seen.imag > level for level in levels), np.zeros(len(seen), np.intp))
        shaded = _shades(colors)[band * _SHADES + seen.real.astype(np.intp).clip(0, _SHADES - 1)]
        bounds = (self.across[0] - step / 2, self.across[-1] + step / 2, top - len(rows) * step, top)
        pictures = []
        for part in (band < split, band >= split):
            pixels = np.zeros(inside.shape, np.uint32)
            pixels[inside] = shaded * part
            upright = np.ascontiguousarray(pixels.T[::-1])
            pictures.append(Picture(upright.view(np.uint8).reshape(*upright.shape, 4), bounds, smooth=True))
        return pictures


def _shades(colors: list[str]) -> Array:
    """Each colour from its darkest to its lightest, as packed RGBA."""
    light = np.linspace(-1, 1, _SHADES)[:, None]
    plain = np.array([channels(color) for color in colors], float)[:, None]
    # A power deepens the colour in the shade, where a product would turn it grey.
    lit = 255 * (plain / 255) ** (1.3 - 0.45 * light) * (0.94 + 0.06 * light)
    lit += (255 - lit) * 0.3 * light.clip(0) ** 8
    rgba = np.concatenate((lit, np.full((*lit.shape[:2], 1), _OPACITY)), axis=2)
    return rgba.astype(np.uint8).view(np.uint32).ravel()
