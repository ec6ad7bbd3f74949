"""A moment of SMO: the pair's box, the two objectives closing in, the plane, and the step in words."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Axis, Figure, Fill, Grid, Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport, closed, corners_of
from svmgui.scene.text.words import counted, number
from svmgui.scene.views.by_hand.algorithms.chart import optimum_shapes, step_axis, step_range
from svmgui.scene.views.by_hand.trial import trial_shapes, weights_text
from svmgui.scene.views.mathematics.markup import indexed
from svmgui.scene.views.plane.contours import segment
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.analysis.multipliers import Trial
from svmgui.svm.analysis.smo import Run, Step
from svmgui.svm.methods.result import Status

_LABELS = (30, 16)  # pixels of room for labels: on each side of the box, and above and below it
_CLOSE_UP = 12  # a box that is so many times larger than the pair's values is shown only in part


@dataclass(frozen=True, eq=False)
class SmoMoment:
    """The state of SMO after some steps. It is also the overlay that shows it."""

    solution: Solution
    start: Trial
    best: float  # the optimum's dual
    trial: Trial  # the multipliers now
    objectives: tuple[float, float]  # their primal and their dual
    optimal: bool  # whether they meet the KKT conditions
    run: Run | None = None  # None at the start
    count: int = 0  # of the steps taken
    step: Step | None = None  # the last of them
    note: str = ""  # a sentence to follow the text
    on_its_way: bool = False  # whether a later step was asked for, and is still being computed

    @property
    def is_last(self) -> bool:
        return self.run is not None and self.run.finished and self.count == len(self.run)

    @property
    def points(self) -> list[int]:
        return (
            []
            if self.step is None
            else self.solution.members[self.start.problem.points(self.step.pair)].tolist()
        )

    @property
    def names(self) -> list[str]:
        """Of the pair's multipliers. In a tube a point has two, α and α*, and β is their difference."""
        if self.step is None:
            return []
        document, problem = self.solution.document, self.start.problem
        letter = "α" if problem.has_twins else document.task.letter
        return [
            indexed(f"{letter}*" if variable >= problem.n else letter, document.point_name(point))
            for point, variable in zip(self.points, self.step.pair.tolist(), strict=True)
        ]

    @property
    def text(self) -> str:
        """What happened, and where the objectives stand."""
        primal, dual = self.objectives
        standing = f"Primal {number(primal)}, dual {number(dual)}. {self.note}".rstrip()
        return f"{self._event} {standing}\n{weights_text(self.trial)}"

    @property
    def _event(self) -> str:
        step = self.step
        if self.is_last:
            return self._ending
        if step is None:
            return "Each step optimizes two multipliers."
        moves = zip(self.names, step.before, step.after, strict=True)
        changes = [f"{name}:\xa0{number(old, 3)}\xa0→\xa0{number(new, 3)}" for name, old, new in moves]
        if step.clipped:
            changes.append("clipped to the box")
        return f"Step {self.count:,}. {', '.join(changes)}."

    @property
    def _ending(self) -> str:
        steps, fit = counted(self.count, "step"), self.solution.fit
        if not self.optimal:
            return (
                f"Stopped after {steps}, short of the optimum. Standardizing or a smaller C makes SMO faster."
            )
        if fit.status is Status.STATIONARY:
            return f"After {steps} the KKT conditions hold: a stationary point, as the kernel is indefinite."
        other = "" if fit.unique else " Its multipliers are one of many."
        return f"✓ After {steps} the KKT conditions hold: this is the optimum.{other}"

    def __call__(self, context: PlotContext) -> list[Shape]:
        if context.solution.fit is not self.solution.fit or not context.revealed:
            return []
        places, theme = context.places[self.points], context.theme
        shapes = [
            *trial_shapes(context, self.trial, "SMO"),
            Markers(places, "circle", 15, None, theme.own, 2.4),
        ]
        for place, name in zip(places, self.names, strict=True):
            shapes.append(Label(place, name, theme.own, (0.5, 1), (0, -17), theme.paper))
        return shapes


def box_figure(moment: SmoMoment, size: tuple[float, float], theme: Theme) -> Figure:
    """The pair's box, the line on which their sum stays, and the step along it."""
    step, problem = moment.step, moment.start.problem
    assert step
    upper, used = problem.upper[step.pair], float(np.max((step.before, step.after)))
    side = float(upper.max()) if upper.max() <= _CLOSE_UP * used else 1.5 * used
    low, high = step.wanted.min().clip(-side / 3, 0), step.wanted.max().clip(side, 4 * side / 3)
    pixel = (high - low) / max((np.divide(size, theme.scale) - np.multiply(2, _LABELS)).min(), 10)
    across, up = np.multiply(_LABELS, pixel)
    shown = (low - 1.4 * across, high + 0.6 * across, low - 1.4 * up, high + 0.6 * up)
    viewport = Viewport.showing(shown, size, True, theme.scale)
    width, height = np.minimum(upper, 10 * side)
    box = corners_of((0, width, 0, height))
    first, second = problem.sides[step.pair]
    constraint = segment((0, width, 0, height), np.array([first, second, -step.before @ (first, second)]))
    wanted = step.before + (step.wanted - step.before).clip(-10 * side, 10 * side)
    overshoot = [
        Stroke([np.array([step.after, wanted])], theme.warning, 1.8, dash=3),
        Markers(wanted[None], "cross", 5, None, theme.warning, 1.8),
    ]
    right = min(width, side)
    shapes: list[Shape] = [
        Fill([box], theme.wash(theme.ink, 0.06)),
        Stroke([closed(box), np.array([(right, 0), (right, -3 * pixel)])], theme.muted, 1.2),
        Stroke(constraint, theme.ink, 1.1, dash=4),
        *(overshoot if step.clipped else ()),
        Stroke([np.array([step.before, step.after])], theme.own, 3),
        Markers(step.before[None], "circle", 4.5, theme.paper, theme.own, 1.8),
        Markers(step.after[None], "circle", 5.5, theme.own, theme.paper),
        Label((0, min(height, side) / 2), moment.names[1], theme.ink, (1, 0.5), (-5, 0)),
        Label((right / 2, 0), moment.names[0], theme.ink, (0.5, 0), (0, 4)),
        Label((0, 0), "0", theme.muted, (1, 0), (0, 4), size=0.9),
        Label((right, 0), number(right, 3), theme.muted, (0.2, 0), (0, 4), size=0.9),
    ]
    return Figure(viewport.bounds, shapes)


def chart_figure(moment: SmoMoment, theme: Theme) -> Figure:
    """The primal from above and the dual from below, up to this step."""
    count = moment.count
    earlier = moment.run.chart[moment.run.chart[:, 0] < count] if moment.run else np.zeros((0, 3))
    steps, primal, dual = np.vstack((earlier, (count, *moment.objectives))).T
    best = moment.best if math.isfinite(moment.best) else dual.max()
    climb = max(best - dual.min(), 1e-3 * abs(best)) or 1.0
    finite = primal[np.isfinite(primal)]
    top = best + min(max(finite.max(initial=best) - best, 0.3 * climb), 2 * climb)
    bottom = best - climb
    span = top - bottom
    bounds = (*step_range(count), bottom - 0.08 * span, top + 0.1 * span)
    shapes: list[Shape] = [Grid()]
    if math.isfinite(moment.best):
        shapes += optimum_shapes(count, best, "optimum", theme)
    lowest = np.minimum.accumulate(primal)  # only the dual improves at every step
    curves = (primal, theme.wash(theme.heat, 0.35), 1), (lowest, theme.heat, 2), (dual, theme.own, 2)
    for values, color, width in curves:
        curve = np.column_stack((steps, np.minimum(values, top + 20 * span)))[np.isfinite(values)]
        shapes += [
            Stroke([curve] if len(curve) > 1 else [], color, width),
            Markers(curve[-1:], "circle", 1.5 + width, color),
        ]
    paper = theme.paper
    above = f" {number(lowest[-1], 3)} ↑" if lowest[-1] > bounds[3] else ""
    shapes += [
        Label((bounds[1], bounds[3]), f"best primal{above}", theme.heat, (1, 0), (-2, 1), paper, size=0.9),
        Label((bounds[1], bounds[2]), "dual", theme.own, (1, 1), (-2, -1), paper, size=0.9),
    ]
    return Figure(bounds, shapes, (step_axis(count, "steps"), Axis("objective")))
