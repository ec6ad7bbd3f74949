"""The parts that the algorithms' charts share."""

import numpy as np

from svmgui.scene.drawing.shapes import Axis, Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.svm.arrays import Array

_MIN_STEPS = 4


def step_range(count: int) -> tuple[float, float]:
    """The left and the right edge of a chart of so many steps."""
    last = max(count, _MIN_STEPS)
    return -0.04 * last, 1.06 * last


def step_axis(count: int, title: str) -> Axis:
    """With ticks at whole steps only."""
    last = max(count, _MIN_STEPS)
    every = next(step for power in range(7) for step in np.multiply((1, 2, 5), 10**power) if last <= 4 * step)
    ticks = [(float(at), f"{at // 1000}k" if at >= 10_000 else str(at)) for at in range(0, last + 1, every)]
    return Axis(title, ticks)


def optimum_shapes(count: int, height: float, name: str, theme: Theme) -> list[Shape]:
    """A dashed line across the chart, with its name below it."""
    left, right = step_range(count)
    return [
        Stroke([np.array([(left, height), (right, height)])], theme.ink, 1, dash=4),
        Label((right, height), name, theme.muted, (1, 0), (-2, 1), size=0.9),
    ]


def curve_shapes(curve: Array, theme: Theme) -> list[Shape]:
    """The (steps, 2) values so far, with a dot on the last."""
    return [
        Stroke([curve] if len(curve) > 1 else [], theme.own, 2),
        Markers(curve[-1:], "circle", 3.5, theme.own),
    ]
