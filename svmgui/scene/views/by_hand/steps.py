"""A moment of SMO: the pair's box, the two objectives closing in, the plane, and the step in words."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Axis, Figure, Fill, Grid, Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport, closed, corners_of
from svmgui.scene.text.words import counted, number
from svmgui.scene.views.by_hand.trial import best_dual, trial_shapes
from svmgui.scene.views.mathematics.markup import indexed
from svmgui.scene.views.plane.contours import segment
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.analysis.multipliers import Trial
from svmgui.svm.analysis.smo import Run, Step
from svmgui.svm.methods.method import Task
from svmgui.svm.methods.result import Status

_LABELS = (30, 16)  # mean pixels beside the box, and above and below it
_CLOSE_UP = 12  # a box so many times larger than its pair would hide the step


@dataclass(frozen=True, eq=False)
class Moment:
    """It is also the overlay that shows it."""

    solution: Solution
    start: Trial
    run: Run | None = None  # until the first step has been asked for
    count: int = 0  # of the steps taken

    @cached_property
    def trial(self) -> Trial:
        return self.run.after(self.count) if self.run and self.count else self.start

    @cached_property
    def step(self) -> Step | None:
        return self.run.step(self.count) if self.run and self.count else None

    @cached_property
    def best(self) -> float:
        return best_dual(self.solution) if self.solution.fit.solved else math.nan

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
        document, problem = self.solution.document, self.start.problem
        letter = "β" if document.task is Task.ONE_CLASS else "α"
        stars = [] if self.step is None else (self.step.pair >= problem.n).tolist()
        return [
            indexed(letter + "*" * star, document.point_name(point))
            for point, star in zip(self.points, stars, strict=True)
        ]

    @property
    def text(self) -> str:
        """Two sentences: what happened, and where the objectives stand."""
        trial, step = self.trial, self.step
        kkt = f"Primal {number(trial.primal)}, dual {number(trial.dual)}."
        if self.is_last:
            return f"{self._ending} {kkt}"
        if step is None:
            return f"Each step optimizes two multipliers. {kkt}"
        moves = zip(self.names, step.before, step.after, strict=True)
        changes = ", ".join(
            f"{name}:\xa0{number(old, 3)}\xa0→\xa0{number(new, 3)}" for name, old, new in moves
        )
        return f"Step {self.count:,}. {changes}{', clipped to the box' * step.clipped}. {kkt}"

    @property
    def _ending(self) -> str:
        steps, fit = counted(self.count, "step"), self.solution.fit
        if not self.trial.optimal:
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


def box_figure(moment: Moment, size: tuple[float, float], theme: Theme) -> Figure:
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
    box, (first, second) = corners_of((0, width, 0, height)), problem.sides[step.pair]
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


def chart_figure(moment: Moment, theme: Theme) -> Figure:
    """The primal from above and the dual from below, up to this step."""
    trial, count = moment.trial, moment.count
    earlier = moment.run.chart[moment.run.chart[:, 0] < count] if moment.run else np.zeros((0, 3))
    steps, primal, dual = np.vstack((earlier, (count, trial.primal, trial.dual))).T
    best = moment.best if math.isfinite(moment.best) else dual.max()
    climb = max(best - dual.min(), 1e-3 * abs(best)) or 1.0
    finite = primal[np.isfinite(primal)]
    top = best + min(max(finite.max(initial=best) - best, 0.3 * climb), 2 * climb)
    bottom, right = best - climb, max(count, 4)
    span = top - bottom
    bounds = (-0.04 * right, 1.06 * right, bottom - 0.08 * span, top + 0.1 * span)
    shapes: list[Shape] = [Grid()]
    if math.isfinite(moment.best):
        shapes.append(Stroke([np.array([(-right, best), (2 * right, best)])], theme.ink, 1, dash=4))
        shapes.append(Label((bounds[1], best), "optimum", theme.muted, (1, 0), (-2, 1), size=0.9))
    lowest = np.minimum.accumulate(primal)  # only the dual improves at every step
    curves = (primal, theme.wash(theme.heat, 0.35), 1), (lowest, theme.heat, 2), (dual, theme.own, 2)
    for values, color, width in curves:
        curve = np.column_stack((steps, np.minimum(values, top + 20 * span)))[np.isfinite(values)]
        shapes += [
            Stroke([curve] * (len(curve) > 1), color, width),
            Markers(curve[-1:], "circle", 1.5 + width, color),
        ]
    paper = theme.paper
    above = f" {number(lowest[-1], 3)} ↑" if lowest[-1] > bounds[3] else ""
    shapes += [
        Label((bounds[1], bounds[3]), f"best primal{above}", theme.heat, (1, 0), (-2, 1), paper, size=0.9),
        Label((bounds[1], bounds[2]), "dual", theme.own, (1, 1), (-2, -1), paper, size=0.9),
    ]
    every = next(
        step for power in range(7) for step in np.multiply((1, 2, 5), 10**power) if right <= 4 * step
    )
    ticks = [(float(at), f"{at // 1000}k" if at >= 10_000 else str(at)) for at in range(0, right + 1, every)]
    return Figure(bounds, shapes, (Axis("", ticks), Axis("")))
