"""Put labels on lines where they cover no point and no other label."""

from collections.abc import Sequence

import numpy as np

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
        self._points = viewport.to_pixels(points[:: 1 + len(points) // _MOST_OBSTACLES]) / theme.scale
        self._size = np.array([viewport.width, viewport.height]) / theme.scale
        self._taken: list[tuple[Array, float]] = []
        self.labels: list[Label] = []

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
        spots, half = self._viewport.to_pixels(places) / self._theme.scale, 3.8 * len(text) + 4
        edge = (max(_EDGE[0], half), _EDGE[1])
        free = ((spots > edge) & (spots < self._size - edge)).all(axis=1)
        for spot, other_half in self._taken:
            free &= (np.abs(spots - spot) > (half + other_half + 4, 24)).any(axis=1)
        if not free.any():
            return
        across, up = (np.abs(spots[:, side, None] - self._points[:, side]) for side in (0, 1))
        covered = ((across < half + 12) & (up < 22)).sum(axis=1)
        cost = np.hypot(*(spots - self._size * near).T) + 2000 * covered
        best = np.where(free, cost, np.inf).argmin()
        self.at(places[best], text, color)

    def at(self, place: Array, text: str, color: str) -> None:
        self._taken.append((self._viewport.to_pixels(place) / self._theme.scale, 3.8 * len(text) + 4))
        self.labels.append(Label(place, text, color, background=translucent(self._theme.paper, 0.88)))
