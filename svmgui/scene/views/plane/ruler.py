"""The ruler that measures the margin on the plane, from the boundary to a dashed line."""

import math

import numpy as np

from svmgui.scene.drawing.shapes import Mark, Shape, Stroke
from svmgui.scene.text.words import number
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.arrays import Array

_WIDTH = 1.1
_INSET, _STEP = 36, 10  # pixels from the boundary's end to the first place tried, and between the places
_TICK = 4  # pixels to each side of the ruler's ends


def margin_ruler(context: PlotContext, always_named: bool) -> list[Shape]:
    """It stands at the first free place from the boundary's end, so it moves with the line during a drag.

    That end is the one reached with f > 0 on the left, which does not swap as the line turns.
    If there is no free place, `always_named` puts the margin in the legend.
    """
    heights, fit, viewport, ink = context.heights, context.solution.fit, context.viewport, context.theme.ink
    if heights is None or heights.line is None or Mark.MARGINS not in context.painter.arrows:
        return []  # a curved street has its width in the feature space, and not in this plane
    if not (context.projection.holds_points and fit.certified and 0 < fit.margin < math.inf):
        return []
    text, span = f"margin {number(fit.margin)}", heights.line[:2] * fit.margin**2
    for start, end in heights.lines(0.0):
        length = math.hypot(*((start - end) / viewport.pixel).tolist()) / viewport.scale
        back = (start - end) / (length or 1)  # one pixel along the boundary
        feet = end + np.arange(_INSET, length - _INSET, _STEP)[:, None] * back
        if ends := context.labeller.ruler(feet, span, text, ink):
            return [Stroke(_with_ticks(*ends, _TICK * back), ink, _WIDTH)]
    if always_named:
        context.legend.append((Stroke([], ink, _WIDTH), text))
    return []


def _with_ticks(foot: Array, tip: Array, tick: Array) -> Array:
    return np.array([(foot, tip), (foot - tick, foot + tick), (tip - tick, tip + tick)])
