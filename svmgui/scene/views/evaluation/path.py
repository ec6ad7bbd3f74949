"""The path over C, as three lanes."""

import math

import numpy as np

from svmgui.document.document import Document
from svmgui.scene.drawing.shapes import Axis, Figure, Fill, Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import corners_of
from svmgui.scene.text.words import number
from svmgui.scene.views.evaluation.labels import is_roomy, short, thinned
from svmgui.svm.analysis.path import PATH_RANGE, CPath

_LOW, _HIGH = math.log10(PATH_RANGE.low), math.log10(PATH_RANGE.high)
_LANE = 0.68  # of each unit of height; the rest holds the lane's name


def has_path(document: Document) -> bool:
    return document.settings.has_margin_choice


def path_value(place: float) -> float:
    """C at this place across."""
    return PATH_RANGE.at((place - _LOW) / (_HIGH - _LOW))


def path_figure(path: CPath, C: float, size: tuple[float, float], theme: Theme) -> Figure:
    """Across is log₁₀ C."""
    bounds = (_LOW - 0.3, _HIGH + 0.4, -0.16, 3.0)
    logs, now = np.log10([point.C for point in path.points]), min(max(math.log10(C), _LOW), _HIGH)
    shapes: list[Shape] = []
    if path.hard_from is not None and path.hard_from < PATH_RANGE.high:
        hard = (max(math.log10(path.hard_from), bounds[0]), *bounds[1:])
        shapes.append(Fill([corners_of(hard)], theme.wash(theme.ink, 0.08)))
    shapes.append(Stroke([np.array([(now, bounds[2]), (now, bounds[3])])], theme.accent, 1.8))
    ticks: list[tuple[float, str]] = []
    lanes = (("errors", "Errors"), ("support", "Support vectors"), ("margin", "Margin"))
    for base, (measure, title) in enumerate(lanes):
        values = np.array([getattr(point, measure) for point in path.points], float)
        known = np.isfinite(values)
        top = float(values[known].max(initial=0)) or 1.0
        heights, low = values[known] / top, 0.0
        if measure == "margin" and known.any() and top > 1.5 * (low := float(values[known].min())):
            heights, title = np.log(values[known] / low) / math.log(top / low), "Margin (log scale)"
        else:
            low = 0.0
        curve = np.column_stack((logs[known], base + _LANE * heights))
        if size[1] > 140 * theme.scale:
            ticks.append((base, number(low, 3)))
        ticks.append((base + _LANE, number(top, 3)))
        backing = translucent(theme.paper, 0.7)
        shapes += [
            Stroke([np.array([(bounds[0], base), (bounds[1], base)])], theme.wash(theme.ink, 0.2), 1),
            Stroke([curve] if len(curve) else [], theme.ink, 1.8),
            Markers(curve, "circle", 1.8, theme.ink),
            Label((bounds[1], base + 0.8), title, theme.muted, (1, 0.5), background=backing, size=0.9),
        ]
    decades = [(float(power), short(10.0**power)) for power in range(int(_LOW), int(_HIGH) + 1)]
    across = Axis("C" if is_roomy(size, theme) else "", thinned(decades, size[0], theme))
    return Figure(bounds, shapes, (across, Axis("", ticks)), caption=_caption(path))


def _caption(path: CPath) -> str:
    if path.done < 1:
        return f"{path.done:.0%} done."
    if path.only_in_the_limit:
        return "No finite C gives the hard margin."
    if path.hard_from is None:
        return (
            "The hard margin cannot be certified here."
            if path.points
            else "There is no certified fit to follow."
        )
    if path.hard_from == math.inf:
        return "Not separable: no C gives a hard margin."
    shaded = " (shaded)" if path.hard_from < PATH_RANGE.high else ""
    return f"Every C ≥ {number(float(f'{path.hard_from:.5g}'))} gives the hard margin{shaded}."
