"""The weights as sorted bars, and beside them as a picture where the features are pixels."""

import numpy as np

from svmgui.document.document import Document
from svmgui.scene.drawing.graphs import graph_shapes
from svmgui.scene.drawing.shapes import Figure, Fill, Label, Picture, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, channels
from svmgui.scene.drawing.viewport import closed, corners_of
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.words import number, shortened
from svmgui.scene.views.space.subject import only_words, side_colors, whose
from svmgui.scene.views.space.weights import Weights, is_drawn
from svmgui.svm.arrays import Array

# In pixels, which are this figure's units.
_ROW_HEIGHTS = (13, 28)
_DRAWN_ROW_HEIGHTS = (46, 64)
_DRAWING_WIDTH = 72
_HEADING = 20
_LETTER = 6.6
_VALUE_ROOM = 54


def weights_figure(weights: Weights, size: tuple[float, float], theme: Theme) -> Figure:
    solution, total = weights.solution, len(weights.values)
    if not weights.values.any():
        return only_words("w = 0: nothing has any weight.")
    width, height = (side / theme.scale for side in size)
    colors, shapes, left = side_colors(solution, theme), [], 0.0
    if (image := weights.image) is not None:
        cell = min(0.5 * width / image.shape[1], (height - 8) / image.shape[0])
        left, tall = 4 + cell * image.shape[1], cell * image.shape[0]
        frame = (4.0, left, (height - tall) / 2, (height + tall) / 2)
        shapes += _picture(image, frame, colors, theme)
    count = max(int((height - _HEADING) / _row_heights(weights)[0]), 2)
    chosen = weights.largest(min(count, len(weights.substructures) or count))
    shapes += _bars(weights, chosen, (left + 4, width - 4, height), colors, theme)
    if len(chosen) == total:
        caption = f"The weights of the {weights.noun}"
    elif solution.document.texts is None:
        caption = f"The {len(chosen)} largest weights of the {total:,} {weights.noun}"
    else:
        caption = f"The {weights.noun} that push hardest each way, of {total:,}"
    caption += ", and w as a picture." if image is not None else "."
    if weights.substructures:
        caption += " A(B C) is A with its neighbours B and C."
    if _scales_differ(solution.document):
        caption += " Their scales differ: standardize to compare them."
    return Figure((0, width, 0, height), shapes, caption=whose(solution) + caption)


def _row_heights(weights: Weights) -> tuple[int, int]:
    drawn = any(map(is_drawn, weights.substructures.values()))
    return _DRAWN_ROW_HEIGHTS if drawn else _ROW_HEIGHTS


def _scales_differ(document: Document) -> bool:
    if not document.kernel.linear or document.image:
        return False
    spreads = document.inputs[:: 1 + len(document) // 200, :200].std(axis=0)
    return bool(spreads.max() > 10 * spreads[spreads > 0].min(initial=np.inf))


def _picture(
    image: Array, frame: tuple[float, float, float, float], colors: tuple[str, str], theme: Theme
) -> list[Shape]:
    shares, paper = image[..., None] / np.abs(image).max(), np.array(channels(theme.paper))
    pixels = np.full((*image.shape, 4), 255, np.uint8)
    pixels[..., :3] = paper + (np.where(shares < 0, *map(channels, colors)) - paper) * np.abs(shares)
    return [Picture(pixels, frame), Stroke([closed(corners_of(frame))], theme.wash(theme.ink, 0.4))]


def _as_shown(weights: Weights, which: int) -> str:
    """A piece of text shows its spaces, and takes capitals where the texts do, as DNA's."""
    if weights.substructures:
        return weights.substructures[which].name
    name, texts = weights.names[which], weights.solution.document.texts
    if texts is None:
        return name
    name = "".join("␣" if letter.isspace() else letter for letter in name)
    return name.upper() if all(text.isupper() for text in texts[:10]) else name


def _bars(
    weights: Weights, chosen: Array, room: tuple[float, float, float], colors: tuple[str, str], theme: Theme
) -> list[Shape]:
    """Each name stands across the axis from its bar, so that the bars have the whole width."""
    (left, right, top), values = room, weights.values[chosen]
    row = min((top - _HEADING) / len(chosen), _row_heights(weights)[1])
    axis, size = (left + right) / 2, min(row / 15.5, 1.0)
    unit = max(axis - left - _VALUE_ROOM * size, 10) / np.abs(values).max()
    negative, positive = painter_of(weights.solution.document).weight_directions(weights.solution)
    shapes: list[Shape] = [
        Label((axis - 4, top), f"← {negative}", colors[0], (1, 0)),
        Label((axis + 4, top), f"{positive} →", colors[1], (0, 0)),
    ]
    top -= _HEADING
    for at, (value, which) in enumerate(zip(values.tolist(), chosen.tolist(), strict=True)):
        middle, end, way = top - (at + 0.5) * row, axis + value * unit, float(value >= 0)
        color, taken, half = colors[1] if value > 0 else colors[0], 0, 0.36 * min(row, _ROW_HEIGHTS[1])
        outward, part = 1 - 2 * way, weights.substructures.get(which)
        if part and is_drawn(part):
            taken, marks = _DRAWING_WIDTH, {0: theme.wash(color, 0.35)}
            centre = np.array([axis + outward * taken / 2, middle])
            shapes += graph_shapes(part.graph, centre, np.array([taken, row]), np.ones(2), theme, marks)
        name = shortened(_as_shown(weights, which), max(int((axis - left - taken) / _LETTER / size), 4))
        shapes += [
            Fill([corners_of((axis, end, middle - half, middle + half))], color),
            Label((axis + outward * taken, middle), name, theme.ink, (way, 0.5), size=size),
            Label((end, middle), number(value, 3), theme.muted, (1 - way, 0.5), size=0.92 * size),
        ]
    spine = np.array([[(axis, top), (axis, top - row * len(chosen))]])
    return [*shapes, Stroke(spine, theme.muted)]
