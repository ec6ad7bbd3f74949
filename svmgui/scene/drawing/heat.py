"""A matrix as coloured cells. Cell (row, column) spans one unit right of `column` and below −`row`."""

from collections.abc import Callable

import numpy as np

from svmgui.scene.drawing.shapes import Label, Picture, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, channels
from svmgui.scene.drawing.viewport import closed, corners_of
from svmgui.svm.arrays import Array


def heat_cells(
    strengths: Array, theme: Theme, text: Callable[[int, int], str] | None, size: float
) -> list[Shape]:
    """Strengths run from −1 to 1; NaN is an empty cell."""
    rows, columns = strengths.shape
    shares = np.nan_to_num(strengths)[..., None]
    paper = np.array(channels(theme.paper))
    full = np.where(shares < 0, channels(theme.warning), channels(theme.heat))
    pixels = np.full((rows, columns, 4), 255, np.uint8)
    pixels[..., :3] = paper + (full - paper) * np.abs(shares)
    shapes: list[Shape] = [Picture(pixels, (0, columns, -rows, 0))]
    for row, column in np.argwhere(np.isfinite(strengths)).tolist() if text else ():
        assert text
        color = theme.paper if abs(strengths[row, column]) > 0.62 else theme.ink
        shapes.append(Label((column + 0.5, -row - 0.5), text(row, column), color, size=size))
    return shapes


def cell_outline(
    row: float, column: float, color: str, rows: float = 1, columns: float = 1, width: float = 2
) -> Stroke:
    corners = corners_of((column, column + columns, -row - rows, -row))
    return Stroke([closed(corners)], color, width)


def cell_at(place: Array, shape: tuple[int, ...]) -> tuple[int, int] | None:
    row, column = int(np.floor(-place[1])), int(np.floor(place[0]))
    return (row, column) if 0 <= row < shape[0] and 0 <= column < shape[1] else None
