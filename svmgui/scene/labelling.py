"""Put labels on lines where they cover no point and no other label."""

import math
from collections.abc import Sequence

import numpy as np

from svmgui.document.model import Point
from svmgui.scene.shapes import Label
from svmgui.scene.theme import Theme, translucent
from svmgui.scene.viewport import Viewport
from svmgui.svm.arrays import Array

_CANDIDATES = 40
_MOST_OBSTACLES = 250
_EDGE = (46, 52)  # clear of the frame, the legend and the notice


class Labeller:
    def __init__(self, viewport: Viewport, points: Array, theme: Theme) -> None:
        self._viewport, self._theme = viewport, theme
        self._points = self._spots(points[:: 1 + len(points) // _MOST_OBSTACLES])
        self._size = np.array([viewport.width, viewport.height]) / theme.scale
        self._taken: list[tuple[Array, float]] = []
        self.labels: list[Label] = []

    def avoid(self, places: Sequence[Point]) -> None:
        self._taken += [(self._spots(np.array(place)), 8) for place in places]

    def along(
        self, lines: Sequence[Array], text: str, color: str, near: tuple[float, float] = (0.8, 0.25)
    ) -> None:
        """At the free spot nearest to this share of the view, so that it stays put during a drag."""
        if not lines:
            return
        if len(lines[0]) == 2:
            places = lines[0][0] + np.outer(np.linspace(0, 1, _CANDIDATES), lines[0][1] - lines[0][0])
        else:
            places = np.concatenate(lines)
            places = places[:: 1 + len(places) // _CANDIDATES]
        distances = np.hypot(*(self._spots(places) - self._size * near).T)
        self._at_best(places, distances, text, color)

    def beside(self, ends: Array, text: str, color: str) -> None:
        """Next to a short segment: past its tip, at either side, or past its tail."""
        tail, tip = self._spots(ends)
        along = (tip - tail) / (math.dist(tail, tip) or 1.0)
        side, middle = np.array([along[1], -along[0]]), (tail + tip) / 2
        ways = ((tip, along), (middle, side), (middle, -side), (tail, -along))
        spots = [start + way * (np.abs(way) @ (_half_width(text) + 6, 17)) for start, way in ways]
        self._at_best(self._viewport.to_data(np.array(spots) * self._theme.scale), np.arange(4), text, color)

    def _spots(self, places: Array) -> Array:
        return self._viewport.to_pixels(places) / self._theme.scale

    def _at_best(self, places: Array, costs: Array, text: str, color: str) -> None:
        spots, half = self._spots(places), _half_width(text)
        edge = (max(_EDGE[0], half), _EDGE[1])
        free = ((spots > edge) & (spots < self._size - edge)).all(axis=1)
        for spot, other_half in self._taken:
            free &= (np.abs(spots - spot) > (half + other_half + 4, 24)).any(axis=1)
        if not free.any():
            return
        across, up = (np.abs(spots[:, side, None] - self._points[:, side]) for side in (0, 1))
        covered = ((across < half + 12) & (up < 22)).sum(axis=1)
        best = np.where(free, costs + 2000 * covered, np.inf).argmin()
        self._taken.append((spots[best], half))
        self.labels.append(Label(places[best], text, color, background=translucent(self._theme.paper, 0.88)))


def _half_width(text: str) -> float:
    return 3.6 * len(text) + 4
