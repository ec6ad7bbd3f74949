"""A card of text beside a place on the plane."""

import numpy as np

from svmgui.scene.drawing.shapes import Label
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.svm.arrays import Array

_GAP = 15


def _size_of(text: str) -> Array:
    lines = text.split("\n")
    width = max(7 * len(line) + 2.5 * sum(map(str.isupper, line)) for line in lines)
    return np.array([width + 14, 16 * len(lines) + 9])


def picture_place(card: Label, size: Array, viewport: Viewport, theme: Theme) -> Array:
    """A picture's centre: on the card's side of the point, but above the point if the card is below.

    Where there is no room for that, it is beyond the card.
    """
    half, room = size / 2 * theme.scale, np.array([viewport.width, viewport.height])
    point, way, reach = viewport.to_pixels(card.place), np.sign(card.offset), half + _GAP * theme.scale
    spot = point + way * reach * (1, -1)
    if not half[1] < spot[1] < room[1] - half[1]:
        spot[1] = point[1] + way[1] * (reach[1] + (_size_of(card.text)[1] + 6) * theme.scale)
    return viewport.to_data(np.maximum(np.minimum(spot, room - half - 1), half + 1))


def card_at(place: Array, text: str, points: Array, viewport: Viewport, theme: Theme) -> Label:
    """In the corner where it fits and covers the fewest points."""
    size = _size_of(text) + _GAP
    spot = viewport.to_pixels(place) / theme.scale
    others = viewport.to_pixels(points[:: 1 + len(points) // 500]) / theme.scale - spot
    room = np.array([viewport.width, viewport.height]) / theme.scale

    def cost(way: tuple[int, int]) -> int:
        far = spot + size * way
        covered = ((others * way > 0) & (others * way < size + 6)).all(axis=1)
        # The painter pushes it back into the plot. That hides the place only if it must go both ways.
        return 1000 * int(((far < 0) | (far > room)).sum()) + int(covered.sum())

    right, down = min(((1, 1), (1, -1), (-1, 1), (-1, -1)), key=cost)
    anchor, offset = (float(right < 0), float(down < 0)), (_GAP * right, _GAP * down)
    return Label(place, text, theme.ink, anchor, offset, theme.paper, theme.wash(theme.ink, 0.35), 0.95)
