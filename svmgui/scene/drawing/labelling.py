"""Put labels on lines where they cover no point and no other label."""

import math
from bisect import bisect
from collections.abc import Sequence

import numpy as np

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
_CORNERS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1)])
_WAYS = np.array([(1, 0), (-1, 0), *_CORNERS, (0, -1), (0, 1)])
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
        self._taken += [(*self._spots(np.array(place)), 8, 8) for place in places]

    def along(
        self, lines: Sequence[Array], text: str, color: str, near: tuple[float, float] = (0.8, 0.25)
    ) -> None:
        """At the free spot nearest to this share of the view, so that it stays put during a drag."""
        if not lines:
            return
        if len(lines) == 1 and len(lines[0]) == 2:
            places = lines[0][0] + _SHARES * (lines[0][1] - lines[0][0])
        else:
            places = np.concatenate(lines)
            places = places[:: 1 + len(places) // _CANDIDATES]
        distances = np.hypot(*(self._spots(places) - np.multiply(self._size, near)).T)
        self._at_best(places, distances, text, color)

    def beside(self, ends: Array, text: str, color: str, past_tip: bool = True) -> None:
        """Next to a short segment: at either side, or past an end."""
        tail, tip = self._spots(ends)
        along = (tip - tail) / (math.dist(tail, tip) or 1.0)
        side, middle = np.array([along[1], -along[0]]), (tail + tip) / 2
        ways = [(middle, side), (middle, -side), (tail, -along)]
        ways.insert(0 if past_tip else 2, (tip, along))
        spots = [start + way * (np.abs(way) @ (_half_width(text) + 6, 17)) for start, way in ways]
        self._at_best(self._viewport.to_data(np.array(spots) * self._theme.scale), np.arange(4), text, color)

    def name(self, place: Array, text: str, color: str, reach: float) -> None:
        """At a corner of the mark that reaches this far from the place."""
        spots = self._spots(place) + _CORNERS * (0.7 * reach + _half_width(text), 0.7 * reach + 8)
        places = self._viewport.to_data(spots * self._theme.scale)
        if not self._at_best(places, np.arange(len(places)), text, color, (2,), backed=False):
            self.labels.append(Label(places[0], text, color))

    def room_beside(self, place: Array, half: float, reach: float) -> Array | None:
        """The middle of a free square near the place, which is then taken."""
        for distance in (half + reach + 4, 2.2 * half + reach + 12):
            for spot in (self._spots(place) + _WAYS * distance).tolist():
                if self._is_free(spot, half, 5, half):
                    self._taken.append((*spot, half, half))
                    return self._viewport.to_data(np.array(spot) * self._theme.scale)
        return None

    def _spots(self, places: Array) -> Array:
        return self._viewport.to_pixels(places) / self._theme.scale

    def _at_best(
        self,
        places: Array,
        costs: Array,
        text: str,
        color: str,
        clearances: Sequence[float] = _CLEARANCES,
        backed: bool = True,
    ) -> bool:
        """At the cheapest free place. A label that would hide a point is left out."""
        spots, half = self._spots(places).tolist(), _half_width(text)
        for clearance in clearances:
            for at in costs.argsort().tolist():
                if self._is_free(spots[at], half, clearance):
                    self._taken.append((*spots[at], half, _HALF_HEIGHT))
                    background = translucent(self._theme.paper, 0.88) if backed else None
                    self.labels.append(Label(places[at], text, color, background=background))
                    return True
        return False

    def _is_free(self, spot: Point, half: float, clearance: float, tall: float = _HALF_HEIGHT) -> bool:
        (x, y), (width, height) = spot, self._size
        inside = half + _EDGE < x < width - half - _EDGE and tall + _EDGE < y < height - tall - _EDGE
        apart = (
            abs(x - a) > half + wide + 4 or abs(y - b) > tall + high + 4 for a, b, wide, high in self._taken
        )
        if not (inside and all(apart)):
            return False
        first, last = (bisect(self._across, x + way * (half + clearance)) for way in (-1, 1))
        return all(abs(up - y) >= tall + clearance for up in self._up[first:last])


def _half_width(text: str) -> float:
    return 3.6 * len(text) + 4
