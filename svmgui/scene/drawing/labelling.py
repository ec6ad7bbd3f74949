"""Put labels on lines where they cover no point and no other label."""

import math
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import product, starmap, tee

import numpy as np

from svmgui.document.document import Point
from svmgui.scene.drawing.shapes import Label
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport
from svmgui.svm.arrays import Array

USUAL_PLACE = (0.8, 0.25)  # of a line's label, in shares of the view from its top left
_CANDIDATES = 40
_SHARES = np.linspace(0, 1, _CANDIDATES)[:, None]
_MAX_OBSTACLES = 1_500
_EDGE = 4
_HALF_HEIGHT = 9
_RULER_STEP = 16  # between the places at which a ruler is checked for room
_FEW_STRAIGHT = 12  # more two-point lines than this are specks of a traced curve
_WAYS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)])
_DIRECTIONS = _WAYS / np.hypot(*_WAYS.T)[:, None]
_NAME_DISTANCES = (0, 14, 28, 44)
_CLEARANCES = (14, 5)  # from a point's centre: clear of its ring, or else of its marker


class Labeller:
    """The labels of one picture, each placed where it covers no point and no other label."""

    def __init__(self, viewport: Viewport, points: Array, theme: Theme) -> None:
        self._viewport, self._theme = viewport, theme
        self._obstacles = np.empty((0, 2))
        self.keep_clear_of(points)
        self._size = (viewport.width / theme.scale, viewport.height / theme.scale)
        self._unit = (viewport.pixel * theme.scale).tolist()
        self._taken: list[tuple[float, ...]] = []  # x, y, and half the width and the height
        self.labels: list[Label] = []

    def keep_clear_of(self, places: Array) -> None:
        """As of the points. Unlike `avoid`, it stays quick with thousands of places."""
        spots = np.vstack((self._obstacles, self._spots(places[:: 1 + len(places) // _MAX_OBSTACLES])))
        self._obstacles = spots[spots[:, 0].argsort()]  # from the left
        self._across, self._up = self._obstacles.T.tolist()

    def avoid(self, places: Sequence[Point]) -> None:
        for place in places:
            self._take(self._spots(np.array(place)).tolist(), 8, 8)

    def along(
        self,
        lines: Sequence[Array],
        text: str,
        color: str,
        near: tuple[float, float] = USUAL_PLACE,
        side: int = 0,
    ) -> None:
        """At the free spot nearest to this share of the view, so that it stays put during a drag.

        It lies on the line, or else to its left (1) or right (−1).
        """
        if not lines:
            return
        if len(lines) <= _FEW_STRAIGHT and all(len(line) == 2 for line in lines):
            lines = [start + _SHARES * (end - start) for start, end in lines]
        half, stride = _half_width(text), 1 + sum(map(len, lines)) // (_CANDIDATES + 1)
        (left, _, _, top), (across, down) = self._viewport.bounds, self._unit
        wanted_x, wanted_y = self._size[0] * near[0], self._size[1] * near[1]
        candidates = [
            ((x - left) / across - wanted_x, (y - top) / down - wanted_y, line, at * stride)
            for line in lines
            for at, (x, y) in enumerate(line[:-1:stride].tolist())
        ]
        candidates.sort(key=lambda each: math.hypot(each[0], each[1]))

        def spot_at(x: float, y: float, line: Array, at: int) -> Point:
            (from_x, from_y), (to_x, to_y) = line[at : at + 2].tolist()
            right, low = side * (to_y - from_y) / down, side * (from_x - to_x) / across
            reach = (abs(right) * (half + 3) + abs(low) * (_HALF_HEIGHT + 3)) / (right**2 + low**2 or 1)
            return wanted_x + x + right * reach, wanted_y + y + low * reach

        self._at_first_free(starmap(spot_at, candidates), text, color)

    def beside(self, ends: Array, text: str, color: str, past_tip: bool = True) -> bool:
        """Next to a short segment: at either side, or past an end. False if there is no room."""
        tail, tip = self._spots(ends)
        along = (tip - tail) / (math.dist(tail, tip) or 1.0)
        side, middle = np.array([along[1], -along[0]]), (tail + tip) / 2
        ways = [(middle, side), (middle, -side), (tail, -along)]
        ways.insert(0 if past_tip else 2, (tip, along))
        spots = (start + way * (np.abs(way) @ (_half_width(text) + 6, 17)) for start, way in ways)
        return self._at_first_free((spot.tolist() for spot in spots), text, color)

    def ruler(self, feet: Array, span: Array, text: str, color: str) -> tuple[Array, Array] | None:
        """Label a segment that starts at the first of these feet with room for both, and return its ends.

        It runs along the span, or else against it. The label lies beside a segment that is long enough, and
        otherwise past its tip.
        """
        for clearance, way in product(_CLEARANCES, (span, -span)):
            if (foot := self._ruler_foot(feet, way, text, color, clearance)) is not None:
                return foot, foot + way
        return None

    def _ruler_foot(self, feet: Array, span: Array, text: str, color: str, clearance: float) -> Array | None:
        (across, down), half = self._unit, _half_width(text)
        right, low = float(span[0]) / across, float(span[1]) / down
        length = math.hypot(right, low)
        if not 0 < length < math.hypot(*self._size):
            return None
        cos, sin = right / length, low / length
        along = abs(cos) * half + abs(sin) * _HALF_HEIGHT + _EDGE
        aside = abs(sin) * half + abs(cos) * _HALF_HEIGHT + _EDGE
        if length > 2 * along:
            shift = (right / 2 + sin * aside, low / 2 - cos * aside)
        else:
            rise = min(abs(sin) * (along + 2), _HALF_HEIGHT + _EDGE)  # no more, so that it touches the tip
            shift = (right + cos * (along + 2), low + math.copysign(rise, sin))
        steps = math.ceil(length / _RULER_STEP)
        parts = [(right * at / steps, low * at / steps) for at in range(steps + 1)]
        for foot, (x, y) in zip(feet, self._spots(feet).tolist(), strict=True):
            spot = (x + shift[0], y + shift[1])
            if self._is_free(spot, half, clearance) and all(
                self._is_free((x + dx, y + dy), _EDGE, clearance, _EDGE) for dx, dy in parts
            ):
                self._put(spot, text, color)
                for dx, dy in parts:
                    self._take((x + dx, y + dy), _EDGE, _EDGE)
                return np.asarray(foot)
        return None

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

    def _place(self, spot: Point) -> Array:
        (left, _, _, top), (across, down) = self._viewport.bounds, self._unit
        return np.array((left + spot[0] * across, top + spot[1] * down))

    def _take(self, spot: Point, half: float, tall: float) -> None:
        self._taken.append((*spot, half + _EDGE, tall + _EDGE))

    def _at_first_free(self, spots: Iterable[Point], text: str, color: str) -> bool:
        """A label that would hide a point is left out."""
        half = _half_width(text)
        for clearance, tried in zip(_CLEARANCES, tee(spots), strict=True):
            for spot in tried:
                if self._is_free(spot, half, clearance):
                    self._put(spot, text, color)
                    return True
        return False

    def _put(self, spot: Point, text: str, color: str) -> None:
        self._take(spot, _half_width(text), _HALF_HEIGHT)
        background = translucent(self._theme.paper, 0.88)
        self.labels.append(Label(self._place(spot), text, color, background=background))

    def _is_free(self, spot: Point, half: float, clearance: float, tall: float = _HALF_HEIGHT) -> bool:
        (x, y), (width, height) = spot, self._size
        if not (half + _EDGE < x < width - half - _EDGE and tall + _EDGE < y < height - tall - _EDGE):
            return False
        if any(abs(x - a) <= half + wide and abs(y - b) <= tall + high for a, b, wide, high in self._taken):
            return False
        first, last = bisect(self._across, x - half - clearance), bisect(self._across, x + half + clearance)
        low, high = y - tall - clearance, y + tall + clearance
        return not [up for up in self._up[first:last] if low < up < high]


def _half_width(text: str) -> float:
    return 3.6 * len(text) + 4
