"""Put labels on lines where they cover no point and no other label."""

import math
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate, tee

import numpy as np
from numpy.typing import ArrayLike

from svmgui.document.model import Point
from svmgui.scene.drawing.shapes import Label
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport
from svmgui.svm.arrays import Array

_CANDIDATES = 40
_SHARES = np.linspace(0, 1, _CANDIDATES)[:, None]
_MOST_OBSTACLES = 1_500
_EDGE = 4
_HALF_HEIGHT = 9
_FEW_STRAIGHT = 12  # more two-point lines than this are specks of a traced curve
_WAYS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)])
_DIRECTIONS = _WAYS / np.hypot(*_WAYS.T)[:, None]
_NAME_DISTANCES = (0, 14, 28, 44)
_CLEARANCES = (14, 5)  # from a point's centre: clear of its ring, or else of its marker


class Labeller:
    def __init__(self, viewport: Viewport, points: Array, theme: Theme) -> None:
        self._viewport, self._theme = viewport, theme
        spots = self._spots(points[:: 1 + len(points) // _MOST_OBSTACLES])
        self._across, self._up = spots[spots[:, 0].argsort()].T.tolist()  # from the left
        self._size = (viewport.width / theme.scale, viewport.height / theme.scale)
        self._taken: list[tuple[float, ...]] = []  # x, y, and half the width and the height
        self.labels: list[Label] = []

    def avoid(self, places: Sequence[Point]) -> None:
        for place in places:
            self._take(self._spots(np.array(place)).tolist(), 8, 8)

    def along(
        self,
        lines: Sequence[Array],
        text: str,
        color: str,
        near: tuple[float, float] = (0.8, 0.25),
        side: int = 0,
    ) -> None:
        """At the free spot nearest to this share of the view, so that it stays put during a drag.

        It lies on the line, or else to its left (1) or right (−1).
        """
        if not lines:
            return
        if len(lines) <= _FEW_STRAIGHT and all(len(line) == 2 for line in lines):
            lines = [start + _SHARES * (end - start) for start, end in lines]
        places, half = np.concatenate(lines), _half_width(text)
        lasts = set(accumulate((len(line) for line in lines), initial=-1))
        spots, stride = self._spots(places), 1 + len(places) // (_CANDIDATES + 1)
        offsets = spots[::stride] - (self._size[0] * near[0], self._size[1] * near[1])
        order = (np.hypot(offsets[:, 0], offsets[:, 1]).argsort() * stride).tolist()

        def spot_at(at: int) -> Point:
            first = at - (at in lasts)
            (x, y), (next_x, next_y) = spots[first : first + 2].tolist()
            right, down = side * (next_y - y), side * (x - next_x)
            reach = (abs(right) * (half + 3) + abs(down) * (_HALF_HEIGHT + 3)) / (right**2 + down**2 or 1)
            return x + right * reach, y + down * reach

        self._at_first_free(map(spot_at, order), text, color)

    def beside(self, ends: Array, text: str, color: str, past_tip: bool = True) -> bool:
        """Next to a short segment: at either side, or past an end. False if there is no room."""
        tail, tip = self._spots(ends)
        along = (tip - tail) / (math.dist(tail, tip) or 1.0)
        side, middle = np.array([along[1], -along[0]]), (tail + tip) / 2
        ways = [(middle, side), (middle, -side), (tail, -along)]
        ways.insert(0 if past_tip else 2, (tip, along))
        spots = (start + way * (np.abs(way) @ (_half_width(text) + 6, 17)) for start, way in ways)
        return self._at_first_free((spot.tolist() for spot in spots), text, color)

    def name(self, place: Array, text: str, color: str, reach: float) -> list[Array] | None:
        """Beside the mark that reaches this far from the place; None if there is no room.

        A name that must stand further off gets a line to its place, which is returned.
        """
        centre, size = self._spots(place), (_half_width(text), _HALF_HEIGHT - 2)
        for further in _NAME_DISTANCES:
            ends = centre + _DIRECTIONS * (reach + further)
            for end, spot in zip(ends, (ends + _WAYS * size).tolist(), strict=True):
                if self._is_free(spot, size[0] - 2, _CLEARANCES[-1], size[1]):
                    self._take(spot, size[0] - 2, size[1] - 2)
                    self.labels.append(Label(self._place(spot), text, color))
                    return [np.array([place, self._place(end)])] if further else []
        return None

    def room_beside(self, place: Array, half: float, reach: float) -> Array | None:
        """The middle of a free square near the place, which is then taken."""
        for distance in (half + reach + 4, 2.2 * half + reach + 12):
            for spot in (self._spots(place) + np.roll(_WAYS, 4, axis=0) * distance).tolist():
                if self._is_free(spot, half, 5, half):
                    self._take(spot, half, half)
                    return self._place(spot)
        return None

    def _spots(self, places: Array) -> Array:
        return self._viewport.to_pixels(places) / self._theme.scale

    def _place(self, spot: ArrayLike) -> Array:
        return self._viewport.to_data(np.multiply(spot, self._theme.scale))

    def _take(self, spot: Point, half: float, tall: float) -> None:
        self._taken.append((*spot, half + _EDGE, tall + _EDGE))

    def _at_first_free(self, spots: Iterable[Point], text: str, color: str) -> bool:
        """A label that would hide a point is left out."""
        half = _half_width(text)
        for clearance, tried in zip(_CLEARANCES, tee(spots), strict=True):
            for spot in tried:
                if self._is_free(spot, half, clearance):
                    self._take(spot, half, _HALF_HEIGHT)
                    background = translucent(self._theme.paper, 0.88)
                    self.labels.append(Label(self._place(spot), text, color, background=background))
                    return True
        return False

    def _is_free(self, spot: Point, half: float, clearance: float, tall: float = _HALF_HEIGHT) -> bool:
        (x, y), (width, height) = spot, self._size
        if not (half + _EDGE < x < width - half - _EDGE and tall + _EDGE < y < height - tall - _EDGE):
            return False
        if any(abs(x - a) <= half + wide and abs(y - b) <= tall + high for a, b, wide, high in self._taken):
            return False
        first, last = bisect(self._across, x - half - clearance), bisect(self._across, x + half + clearance)
        low, high = y - tall - clearance, y + tall + clearance
        return not any(low < up < high for up in self._up[first:last])


def _half_width(text: str) -> float:
    return 3.6 * len(text) + 4
