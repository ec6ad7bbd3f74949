"""The smallest SVM: one weight, no bias, and one point of class +1.

It minimizes ½w² subject to 1 − xw ≤ 0, so L(w, α) = ½w² + α(1 − xw), which is least at w = αx.
"""

import numpy as np

from svmgui.document.lagrange import MAX_ALPHA
from svmgui.scene.drawing.marks import NOWHERE, hatching
from svmgui.scene.drawing.shapes import Axis, Figure, Fill, Label, Legend, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport, closed, corners_of
from svmgui.scene.text.words import number
from svmgui.scene.views.lagrange.figure import handle
from svmgui.scene.views.view import Size
from svmgui.svm.arrays import Array

X = 0.5  # the one point
BEST_W, BEST_ALPHA = 1 / X, 1 / X**2
OPTIMUM = BEST_W**2 / 2
STATEMENT = "One point, x = ½, of class +1, and no bias.\nMinimize ½w² with ½w ≥ 1, so L = ½w² + α(1 − ½w)"


def lagrangian(w: Array | float, alpha: Array | float) -> Array:
    return np.asarray(w**2 / 2 + alpha * (1 - X * w))


def dual(alpha: Array | float) -> Array:
    """The least L over all w."""
    return lagrangian(alpha * X, alpha)


def _optimum_line(left: float, right: float, theme: Theme) -> Stroke:
    return Stroke([np.array([(left, OPTIMUM), (right, OPTIMUM)])], theme.ink, 1.1, dash=5)


def primal_figure(alpha: float, theme: Theme, size: Size) -> Figure:
    """L against w. Its maximum over α is ½w² where w is allowed, and infinite elsewhere."""
    bounds = left, right, bottom, top = (-0.6, 4.6, -0.7, 5.5)
    w, allowed = np.linspace(left, right, 120), np.linspace(BEST_W, right, 60)
    forbidden = [closed(corners_of((left, BEST_W, bottom, top)))]
    wall = np.vstack(([BEST_W, top], np.column_stack((allowed, lagrangian(allowed, 0)))))
    highest = Stroke([wall], theme.ink, 2.2)
    curve = Stroke([np.column_stack((w, lagrangian(w, alpha)))], theme.own, 2.2)
    shapes: list[Shape] = [
        Stroke(
            hatching(forbidden, Viewport(bounds, *size, theme.scale)), translucent(theme.muted, 0.25), 0.8
        ),
        _optimum_line(left, right, theme),
        highest,
        curve,
        Markers(np.array([(BEST_W, OPTIMUM)]), "circle", 5, theme.paper, theme.ink, 1.6),
        Markers(np.array([(alpha * X, dual(alpha))]), "circle", 5, theme.heat, theme.paper, 1.2),
    ]
    legend: Legend = [
        (curve, "L at your α"),
        (highest, "max of L over α"),
        (Markers(NOWHERE, "hatch", 6, None, theme.muted), "not allowed"),
    ]
    return Figure(bounds, shapes, (Axis("w"), Axis("L")), legend)


def dual_figure(alpha: float, theme: Theme, size: Size) -> Figure:
    """The least L against α, under the primal's optimum."""
    bounds = left, right, _, _ = (-0.4, MAX_ALPHA + 0.4, -0.3, 1.35 * OPTIMUM)
    alphas, value = np.linspace(0, MAX_ALPHA, 120), float(dual(alpha))
    points = np.column_stack((alphas, dual(alphas)))
    curve, ceiling = Stroke([points], theme.heat, 2.2), _optimum_line(left, right, theme)
    gap = OPTIMUM - value
    note, color = (f"gap = {number(gap)}", theme.own) if gap else ("no gap", theme.good)
    share = alpha / MAX_ALPHA
    shapes: list[Shape] = [
        Fill([points], translucent(theme.heat, 0.12)),
        ceiling,
        curve,
        Stroke([np.array([(alpha, value), (alpha, OPTIMUM)])], theme.own, 1.4),
        Markers(np.array([(BEST_ALPHA, OPTIMUM)]), "circle", 5, theme.paper, theme.ink, 1.6),
        *handle(np.array([alpha, value]), theme),
        Label((alpha, OPTIMUM), note, color, anchor=(share, 1), offset=(0, -9)),
    ]
    legend: Legend = [(curve, "min of L over w"), (ceiling, f"min-max = {number(OPTIMUM)}")]
    return Figure(bounds, shapes, (Axis("α"), Axis("L")), legend, _caption(alpha, value))


def _caption(alpha: float, value: float) -> str:
    start = f"At α = {number(alpha)}, the least L is {number(value)}, at w = {number(alpha * X)}."
    if value == OPTIMUM:
        return f"{start} Max-min meets min-max: this α solves the dual, and this w solves the primal."
    return f"{start} That is below min-max. Move α to raise it: it can reach min-max, but never pass it."
