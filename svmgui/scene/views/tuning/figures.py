"""The path over C and the accuracy map, as figures."""

import math

import numpy as np

from svmgui.document.settings import Settings
from svmgui.scene.drawing.heat import cell_outline, heat_cells
from svmgui.scene.drawing.shapes import Axis, Figure, Fill, Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import corners_of
from svmgui.scene.text.words import KERNEL_TITLES, number, power_of_ten
from svmgui.svm.analysis.tuning import MAP_CS, PATH_CS, AccuracyMap, CPath

_LOG_LOW, _LOG_HIGH = math.log10(PATH_CS[0]), math.log10(PATH_CS[-1])
_LANE = 0.68  # of each unit of height; the rest holds the lane's name


def _power(value: float) -> str:
    exponent = round(math.log10(value))
    return number(10.0**exponent) if -1 <= exponent <= 2 else power_of_ten(exponent)


def path_figure(path: CPath, settings: Settings, size: tuple[float, float], theme: Theme) -> Figure:
    """Three lanes over log₁₀ C."""
    bounds = (_LOG_LOW - 0.3, _LOG_HIGH + 0.4, -0.16, 3.0)
    logs = np.log10([point.C for point in path.points])
    now = min(max(math.log10(settings.price), _LOG_LOW), _LOG_HIGH)
    shapes: list[Shape] = []
    if path.hard_from is not None and path.hard_from < PATH_CS[-1]:
        hard = (max(math.log10(path.hard_from), bounds[0]), *bounds[1:])
        shapes.append(Fill([corners_of(hard)], theme.wash(theme.rival, 0.13)))
    shapes.append(Stroke([np.array([(now, bounds[2]), (now, bounds[3])])], theme.accent, 1.6))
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
        ticks += [(base, number(low, 3)), (base + _LANE, number(top, 3))]
        shapes += [
            Stroke([np.array([(bounds[0], base), (bounds[1], base)])], theme.wash(theme.ink, 0.2), 1),
            Stroke([curve], theme.ink, 1.8),
            Markers(curve, "circle", 1.8, theme.ink),
            Label(
                (bounds[1], base + 0.86),
                title,
                theme.muted,
                (1, 0.5),
                background=translucent(theme.paper, 0.7),
                size=0.9,
            ),
        ]
    every = 1 if size[0] > 270 * theme.scale else 2
    decades = [(float(power), _power(10.0**power)) for power in range(int(_LOG_LOW), int(_LOG_HIGH) + 1)]
    return Figure(
        bounds, shapes, (Axis("C", decades[every - 1 :: every]), Axis("", ticks)), caption=_path_caption(path)
    )


def _path_caption(path: CPath) -> str:
    if not path.finished:
        return "Solving for each C…"
    if path.hard_from is None:
        return (
            "The hard margin cannot be certified here."
            if path.points
            else "There is no certified fit to follow."
        )
    if path.hard_from == math.inf:
        return "Not separable: no C gives a hard margin."
    shaded = " (shaded)" if path.hard_from < PATH_CS[-1] else ""
    return f"Every C ≥ {number(float(f'{path.hard_from:.5g}'))} gives the hard margin{shaded}."


def map_cell(accuracy_map: AccuracyMap, cell: tuple[int, int]) -> tuple[int, int]:
    """Between a cell on the page and its index in the map: γ rises up the page."""
    return len(accuracy_map.gammas) - 1 - cell[0], cell[1]


def map_figure(result: AccuracyMap, settings: Settings, size: tuple[float, float], theme: Theme) -> Figure:
    accuracy, gammas = result.accuracy[::-1], result.gammas[::-1]
    strengths = np.full(accuracy.shape, np.nan)
    caption = f"{result.folds}-fold accuracy in %, {KERNEL_TITLES[result.kernel]} kernel, "
    caption += f"{result.points:,} points."
    shapes: list[Shape] = []
    if best := result.best:
        top = result.accuracy[best]
        strengths = 0.05 + 0.85 * (
            (accuracy - top) / max(min(top - np.nanmin(accuracy), 0.15), 0.02) + 1
        ).clip(0, 1)
        shapes.append(cell_outline(*map_cell(result, best), theme.rival, width=3))
        caption += f" Best: {top:.1%} at C = {number(MAP_CS[best[1]])}, γ = {number(result.gammas[best[0]])}."
    if result.done == accuracy.size and np.isnan(accuracy).any():
        caption += " Empty cells could not be certified."
    text_size = min(size[0] / len(MAP_CS) / 38, size[1] / len(gammas) / 19, 1.1 * theme.scale) / theme.scale
    cells = heat_cells(strengths, theme, lambda row, column: f"{100 * accuracy[row, column]:.1f}", text_size)
    if settings.kernel == result.kernel and not settings.hard:
        here = (
            0.5 - math.log10(settings.gamma) + math.log10(gammas[0]),
            0.5 + math.log10(settings.C / MAP_CS[0]),
        )
        shapes.append(cell_outline(here[0] - 0.42, here[1] - 0.45, theme.ink, 0.84, 0.9, 1.6))
    axes = (
        Axis("C", [(at + 0.5, _power(C)) for at, C in enumerate(MAP_CS)]),
        Axis("γ", [(-at - 0.5, _power(gamma)) for at, gamma in enumerate(gammas)]),
    )
    return Figure((0, len(MAP_CS), -len(gammas), 0), cells + shapes, axes, caption=caption)
