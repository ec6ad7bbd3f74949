"""What the fit says of each point: rings, slack, forces, and its name or picture."""

import numpy as np

from svmgui.scene.drawing.marks import NOWHERE, arrows
from svmgui.scene.drawing.shapes import Mark, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.drawing.thumbnails import thumbnail, thumbnail_size
from svmgui.scene.text.words import number, shortened
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.arrays import Array

# Past these, marks would bury the points.
_MAX_MARKED = 900
_MAX_SLACKS = 120
_MAX_FORCES = 120
_MAX_NAMES = 80
_FEW_RINGS = 20  # these never fade
_LONGEST_FORCE = 56  # pixels
_IMAGES, _GRAPHS = (16, 32), (6, 56)  # how many pictures at most, and their longer side in pixels


def rings(context: PlotContext, growth: Array | None) -> list[Shape]:
    solution, theme, radius = context.solution, context.theme, context.radius
    support, thin = solution.alpha > 0, max(radius / 5.5, 0.6) / theme.weight
    total = np.count_nonzero(support)
    # A mark that most points have says little, so it fades as their share goes from 20% to 60%.
    share = total / max(len(solution.members), 1)
    opacity = 1.0 if total <= _FEW_RINGS else round(min(max(1.35 - 1.75 * share, 0.3), 1), 1)
    color = theme.ink if opacity == 1 else translucent(theme.ink, opacity)
    free = support & ~solution.at_bound
    equation = context.painter.bound_equation if (solution.fit.upper == solution.fit.C).all() else None
    bound = "one " if free.any() else "support vector "
    bound += f"with {equation}" if equation else "at its bound"
    ring = 2.1 * radius + (4 if radius < 2 else 0)
    kinds = [
        (free, "circle", ring, Mark.SUPPORT, "support vector"),
        (solution.at_bound, "square", 1.75 * radius, Mark.AT_BOUND, bound),
    ]
    shapes: list[Shape] = []
    for chosen, symbol, size, mark, name in kinds:
        if not (count := np.count_nonzero(chosen)):
            continue
        if count > _MAX_MARKED:
            name += f" ({count:,}, too many to mark)"
        else:
            width = 1.7 if mark is Mark.SUPPORT and count <= 10 else thin
            sizes = None if growth is None else np.maximum(growth[chosen], 1)
            shapes.append(Markers(context.places[chosen], symbol, size, None, color, width, sizes, mark))
        context.legend.append((Markers(NOWHERE, symbol, 5.5, None, theme.ink, 1.3), name))
    return shapes


def slacks(context: PlotContext, margins: dict[float, list[Array]]) -> list[Shape]:
    """From each point with slack to its own margin. `margins` holds the lines at each level."""
    solution, heights, projection = context.solution, context.heights, context.projection
    points = ((solution.slack > solution.fit.tolerance) & context.viewport.holds(context.places)).nonzero()[0]
    if not (heights and projection.holds_points and 0 < len(points) <= _MAX_SLACKS):
        return []
    shapes: list[Shape] = []
    for sign in (-1, 1):
        if not len(own := points[solution.beta[points] * sign > 0]):
            continue
        starts, margin = context.places[own], margins.get(sign, margins[0])
        ends = context.painter.slack_ends(starts, sign * solution.slack[own], projection, heights, margin)
        if ends is not None:
            lines = np.stack((starts, ends), axis=1)
            shapes.append(Stroke(lines, _color_of_side(context, sign), 1.0, mark=Mark.SLACK))
    if shapes:
        context.legend.append((Stroke([], context.theme.muted), "slack"))
    return shapes


def _color_of_side(context: PlotContext, sign: int) -> str:
    return context.theme.of_label(context.painter.margin_label(context.solution, sign))


def forces(context: PlotContext) -> list[Shape]:
    """Each support vector pushes on the street with the strength α. With a bias, the sides balance."""
    solution, viewport, theme = context.solution, context.viewport, context.theme
    points = np.argsort(-solution.alpha)[: min(np.count_nonzero(solution.alpha), _MAX_FORCES)]
    places, beta = context.places[points], solution.beta[points]
    if not (context.heights and context.projection.holds_points and len(points)):
        return []
    ways = context.painter.force_directions(solution.fit, places, context.projection, viewport)
    lengths = np.hypot(*(ways / viewport.pixel).T)
    reach = np.divide(beta / np.abs(beta).max(), lengths, np.zeros(len(beta)), where=lengths > 0)
    tips = places + ways * (reach * _LONGEST_FORCE * theme.scale)[:, None]
    context.labeller.avoid(((places + tips) / 2).tolist())
    up, down = beta[beta > 0].sum(), -beta[beta < 0].sum()
    total = float(solution.beta[solution.beta > 0].sum())
    if solution.fit.method.fit_intercept:
        words = f"{number(total)} each way" if up and down else f"{number(total)} in all"
    else:
        words = f"{number(total)} against {number(total - solution.beta.sum())}"
    context.legend.append((Stroke([], theme.ink, 2.2), f"force {solution.document.task.letter}: {words}"))
    return [
        Stroke(
            arrows(places[beta * sign > 0], tips[beta * sign > 0], viewport),
            _color_of_side(context, sign),
            2.2,
        )
        for sign in (1, -1)
    ]


def names(context: PlotContext, growth: Array | None, ringed: bool) -> list[Shape]:
    """Each just clear of its marker or its ring. Returns the lines to those that stand further off."""
    seen, solution = context.viewport.holds(context.places).nonzero()[0], context.solution
    reach = np.where(ringed and solution.alpha > 0, 2.2, 1.3) * np.ones(len(context.places)) * context.radius
    reach *= 1 if growth is None else np.maximum(growth, 1)
    found = [
        context.labeller.name(
            context.places[point], shortened(solution.document.point_name(point), 16), context.theme.ink, size
        )
        for point, size in zip(seen.tolist(), np.maximum(reach[seen], 7.5).tolist(), strict=True)
        if len(seen) <= _MAX_NAMES
    ]
    if sum(lines is not None for lines in found) < len(seen):
        context.legend.append((Stroke([], context.theme.paper), "zoom in for names"))
    return [Stroke([line for lines in found for line in lines or ()], context.theme.muted, 0.8)]


def pictures(context: PlotContext) -> list[Shape]:
    """Beside the support vectors, the heaviest first, wherever there is room."""
    solution = context.solution
    most, side = _IMAGES if solution.document.image else _GRAPHS
    leaders: list[Array] = []
    shapes: list[Shape] = []
    points = np.argsort(-solution.alpha, kind="stable")[: min(np.count_nonzero(solution.alpha), 4 * most)]
    for point in points[context.viewport.holds(context.places[points])].tolist():
        place = context.places[point]
        context.checkpoint()
        if (size := thumbnail_size(solution.document, point, np.full(2, side))) is None:
            continue
        if (centre := context.labeller.room_beside(place, side / 2, 2.1 * context.radius)) is not None:
            leaders.append(np.array([place, centre]))
            shapes += thumbnail(solution.document, point, centre, size, context.viewport, context.theme)
        if len(leaders) == most:
            break
    return [Stroke(leaders, context.theme.muted, 0.8), *shapes]
