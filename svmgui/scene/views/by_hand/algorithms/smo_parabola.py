"""The dual along the line of SMO's pair: the parabola that one step climbs."""

import numpy as np

from svmgui.scene.drawing.shapes import Figure, Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.words import number
from svmgui.scene.views.by_hand.algorithms.smo_steps import SmoMoment
from svmgui.scene.views.view import Size
from svmgui.svm.arrays import Array

_MAX_REACH = 12  # times the step: more of the parabola would leave the step too small to see
_SIDE, _ABOVE, _BELOW = 24, 26, 24  # pixels of room for labels


def parabola_figure(moment: SmoMoment, size: Size, theme: Theme) -> Figure:
    """Against the pair's first multiplier, in the colours of the box's figure."""
    step = moment.step
    assert step
    start, end, wanted = step.before[0], step.after[0], step.wanted[0]
    taken, to_top = abs(end - start), abs(wanted - start)
    reach = min(2 * to_top, _MAX_REACH * taken) or 1.0
    shown_top = min(to_top, reach)
    height = float(step.gain(np.array(shown_top))) or 1.0

    def curve(first: float, last: float) -> Array:
        """Within the unit square, since a late step changes only the last digits."""
        distances = np.linspace(first, last, 60)
        across = distances / reach
        return np.column_stack((across if wanted >= start else 1 - across, step.gain(distances) / height))

    climb, rest = curve(0, taken), curve(taken, shown_top)
    foot, reached = climb[0], climb[-1]
    shapes: list[Shape] = [
        Stroke([np.array([(0, 0), (1, 0)]), np.array([(reached[0], 0), reached])], theme.muted, 1),
        Stroke([curve(0, reach)], theme.wash(theme.ink, 0.35), 1.4),
    ]
    if step.clipped:
        shapes.append(Stroke([rest], theme.warning, 1.8, dash=3))
    if step.clipped and to_top <= reach:
        shapes.append(Markers(rest[-1:], "cross", 5, None, theme.warning, 1.8))
    value = f"{moment.names[0]} = {number(end, 3)}"
    dual = f"dual {number(moment.objectives[1])}"
    shapes += [
        Stroke([climb], theme.own, 3),
        Markers(foot[None], "circle", 4.5, theme.paper, theme.own, 1.8),
        Markers(reached[None], "circle", 5.5, theme.own, theme.paper),
        Label((reached[0], 0), value, theme.ink, (reached[0], 0), (0, 5)),
        Label(reached, dual, theme.own, (reached[0], 1), (0, -8), theme.paper, size=0.9),
    ]
    width, tall = np.maximum(np.divide(size, theme.scale) - (2 * _SIDE, _ABOVE + _BELOW), 10)
    return Figure((-_SIDE / width, 1 + _SIDE / width, -_BELOW / tall, 1 + _ABOVE / tall), shapes)
