"""What the layers lay over the picture to show why: geometry, and lines to compare with."""

import math

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.marks import NOWHERE, arrows, class_markers
from svmgui.scene.drawing.shapes import Fill, Mark, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.drawing.viewport import closed
from svmgui.scene.text.words import number, shortened
from svmgui.scene.views.plane.contours import segment, strip
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.analysis.geometry import class_means, convex_hull

_MAX_CROSSES = 200
_MAX_LIT = 3_000


def hulls(context: PlotContext) -> list[Shape]:
    solution, fit, theme = context.solution, context.visible_fit, context.theme
    sides = context.painter.hull_sides(solution)
    if not (context.is_input_plane and sides):
        return []
    X, y = solution.training
    shapes: list[Shape] = []
    for sign, label in sides.items():
        if (y == sign).any():
            hull, color = convex_hull(X[y == sign]), theme.of_label(label)
            shapes += [Fill([hull], translucent(color, 0.16)), Stroke([closed(hull)], color, 1.3)]
    if not solution.document.model.fit_intercept:  # the street is then not the gap between the hulls
        return shapes
    # With no slack the fit is the hard margin's, whose α weigh the hulls' nearest points.
    if fit and fit.w is not None and solution.has_boundary and fit.slack.max() < 1e-8:
        ends = class_means(X, y, fit.alpha)
        shapes += [Stroke([ends], theme.ink, 2.0), Markers(ends, "circle", 3.2, theme.ink)]
        context.labeller.beside(ends, f"gap {number(2 * fit.margin)}", theme.ink, past_tip=False)
    return shapes


def culprits(context: PlotContext) -> list[Shape]:
    """The few points that are already not separable by themselves."""
    solution, color = context.solution, context.theme.warning
    if solution.fit.witness is None:
        return []
    context.legend.append((Markers(NOWHERE, "circle", 6, None, color, 2), "at fault"))
    return [
        Markers(context.places[solution.members[solution.fit.witness > 0]], "circle", 13, None, color, 2.4)
    ]


def normal(context: PlotContext) -> list[Shape]:
    """w at its true length. As it grows, the margin's ruler shrinks."""
    heights, fit, viewport, ink = context.heights, context.solution.fit, context.viewport, context.theme.ink
    if heights is None or heights.line is None or not (context.projection.holds_points and fit.margin > 0):
        return []
    if Mark.NORMAL not in context.painter.arrows or not (middle := heights.lines(0.0)):
        return []
    w, ends = heights.line[:2], middle[0][np.lexsort(middle[0].T[::-1])].T
    foot = ends @ (0.58, 0.42)
    # However long it is, the shaft ends near the view.
    shown = min(1.0, 2 * viewport.width / math.hypot(*(w / viewport.pixel)))
    arrow, text = np.array([foot, foot + shown * w]), f"‖w‖ = {number(1 / fit.margin)}"
    if not context.labeller.beside(arrow, text, ink):
        context.legend.append((Stroke([], ink, 2.4), text))
    return [Stroke(arrows(arrow[:1], arrow[1:], viewport), ink, 2.4, mark=Mark.NORMAL)]


def ghost(context: PlotContext, before: Solution | None) -> list[Shape]:
    if before is None or before.fit is context.solution.fit:
        return []
    if before.document.column_names != context.solution.document.column_names:  # it was fitted in other units
        return []
    lines = context.boundary_of(before)
    context.labeller.along(lines, "before", context.theme.muted, (0.3, 0.8))
    return [Stroke(lines, context.theme.wash(context.theme.ink, 0.4), 2.2, dash=3)]


def penalized(context: PlotContext) -> list[Shape]:
    rival = context.solution.penalized
    if rival is None or (line := context.projection.line_of(rival)) is None:
        return []
    lines = segment(context.viewport.bounds, line)
    context.labeller.along(lines, "b penalized", context.theme.rival, (0.2, 0.7))
    return [Stroke(lines, context.theme.rival, 2.4, dash=12)]


def your_line(context: PlotContext) -> list[Shape]:
    if not context.is_input_plane or (score := context.solution.line_score) is None:
        return []
    bounds, color = context.viewport.bounds, context.theme.own
    lines = segment(bounds, score.line)
    shapes: list[Shape] = []
    if 0 < score.margin < math.inf:
        edges = [*segment(bounds, score.line, -score.margin), *segment(bounds, score.line, score.margin)]
        street = strip(bounds, score.line, -score.margin, score.margin)
        shapes += [Fill(street, translucent(color, 0.11)), Stroke(edges, color, 1, dash=3)]
    wrong = context.solution.training[0][score.wrong[:_MAX_CROSSES]]
    context.labeller.along(lines, "your line", color, (0.3, 0.15))
    if len(wrong):
        context.legend.append((Markers(NOWHERE, "cross", 6, None, color, 1.6), "wrong by your line"))
    return [
        *shapes,
        Stroke(lines, color, 2.4),
        Markers(wrong, "cross", 1.7 * context.radius, None, color, 1.6),
    ]


def slice_marks(context: PlotContext) -> list[Shape]:
    """Say so wherever the points do not lie in the plane of the lines."""
    section, theme, document = context.section, context.theme, context.solution.document
    if context.projection.holds_points:
        return []
    if section is None or section.through is None:
        context.legend.append((Stroke([], theme.paper), "no lines: f depends on more than these columns"))
        return []
    name = shortened(document.point_name(section.through), 14)
    words = f"slice through point {name}; faint points lie off it"
    context.labeller.along(context.lines_at(0.0), "slice", theme.ink, (0.3, 0.7))
    context.legend.append((Markers(NOWHERE, "diamond", 5, None, theme.ink, 1.6), words))
    place, label = context.places[[section.through]], int(document.strata[section.through])
    return [class_markers(place, label, 6, theme), Markers(place, "diamond", 14, None, theme.ink, 2)]


def glow(context: PlotContext, mark: Mark, shapes: list[Shape]) -> list[Shape]:
    """A highlight behind every shape or point that the mark stands for."""
    solution, color = context.solution, translucent(context.theme.accent, 0.42)
    test = solution.document.held_out
    points = {
        Mark.SUPPORT: solution.alpha > 0,
        Mark.AT_BOUND: solution.at_bound,
        Mark.ERRORS: solution.wrong & ~test,
        Mark.TEST: solution.wrong & test,
    }
    if mark in points:
        return [Markers(context.places[points[mark]][:_MAX_LIT], "circle", 2.1 * context.radius + 4, color)]
    strokes = [shape for shape in shapes if isinstance(shape, Stroke) and shape.mark is mark]
    return [
        Stroke(each.lines, context.theme.wash(context.theme.accent, 0.5), each.width + 6) for each in strokes
    ]
