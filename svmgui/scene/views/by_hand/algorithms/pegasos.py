"""The view of Pegasos, point by point, against the optimum of its own problem."""

import math

import numpy as np

from svmgui.scene.drawing.shapes import Axis, Figure, Grid, Shape
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.words import counted, number
from svmgui.scene.views.by_hand.algorithms.chart import curve_shapes, optimum_shapes, step_axis, step_range
from svmgui.scene.views.by_hand.algorithms.learner import (
    LearnerMoment,
    LearnerView,
    Work,
    added_text,
    coefficient_text,
    point_text,
    reference_fit,
    term_symbols,
    vector_text,
)
from svmgui.scene.views.by_hand.algorithms.replay import Position
from svmgui.scene.views.view import Plot, Scene
from svmgui.svm.learners.learner import Trained
from svmgui.svm.learners.pegasos import Pegasos
from svmgui.svm.learners.stepping import Update
from svmgui.svm.methods.result import Status

_MAX_TICKS = 6


class PegasosView(LearnerView):
    """Its problem is the soft margin with the hinge and no bias, whatever else the model is."""

    name, title, tip = "pegasos", "Pegasos", "Watch the primal being solved by small steps, a point at a time"
    learner = Pegasos()
    keywords = ("SGD", "stochastic gradient descent", "subgradient")
    plots = (Plot("The objective after each step", with_axes=True),)

    def is_step(self, update: Update) -> bool:
        return True

    def moment(self, scene: Scene, work: Work, position: Position) -> LearnerMoment:
        fit = reference_fit(scene.solution, work, scene.checkpoint, hard=False, C=work.C, fit_intercept=False)
        lines, objective = _step_lines(scene, work, position), f"Objective {number(position.chart[-1, 1])}"
        level = goal = None
        if fit.status is Status.OPTIMAL:
            level = fit.primal
            goal = Trained(
                work.zero.kernel, work.X, fit.beta, 0.0, fit.w if work.zero.kernel.linear else None
            )
            lines.append(
                f"{objective}; the optimum with no bias and C\xa0=\xa0{number(work.C)} is {number(level)}."
            )
        else:
            lines.append(f"{objective}. There is no certified optimum to compare with.")
        if position.ending:
            lines.append(f"Stopped at its limit of {counted(position.count, 'step')}.")
        return LearnerMoment(scene.solution, "Pegasos", position, "\n".join(lines), level, goal)

    def chart(self, moment: LearnerMoment, theme: Theme) -> Figure:
        """On a logarithmic scale, since its first steps overshoot by far."""
        curve, count = moment.position.chart, moment.count
        curve = curve[curve[:, 1] > 0]  # an indefinite kernel can make it negative
        curve = np.column_stack((curve[:, 0], np.log10(curve[:, 1])))
        heights = curve[:, 1].tolist()
        shapes: list[Shape] = [Grid()]
        if moment.level:
            heights.append(math.log10(moment.level))
            shapes += optimum_shapes(count, heights[-1], "optimum with no bias", theme)
        low, span = min(heights), max(max(heights) - min(heights), 0.5)
        bottom, top = low - 0.16 * span, low + 1.08 * span
        axes = step_axis(count, "steps"), Axis("objective", _log_ticks(bottom, top))
        return Figure((*step_range(count), bottom, top), [*shapes, *curve_shapes(curve, theme)], axes)


def _log_ticks(bottom: float, top: float) -> list[tuple[float, str]]:
    factors = (1, 2, 5) if top - bottom < 2 else (1,)
    powers = range(math.floor(bottom), math.ceil(top), math.ceil((top - bottom) / _MAX_TICKS))
    values = [factor * 10.0**power for power in powers if power < 308 for factor in factors]
    return [(math.log10(value), number(value)) for value in values if bottom <= math.log10(value) <= top]


def _step_lines(scene: Scene, work: Work, position: Position) -> list[str]:
    update, before, now, t = position.update, position.before, position.now, position.count
    if update is None:
        price = number(1 / (np.count_nonzero(work.weights) * work.C))
        return [
            "It starts from w = 0, and has no bias.",
            f"Step t takes one point, with η\xa0=\xa01/(λt), where λ\xa0=\xa01/(nC)\xa0=\xa0{price}.",
        ]
    effect = "below 1, so it is added" if update.changed else "at least 1, so w only shrinks"
    rule = "w ← (1 − 1/t)·w"
    if update.changed:
        rule += f" + η·{term_symbols(work, update.row)}, with η\xa0=\xa0{number(update.step_size)}"
    lines = [f"Step {t:,}: {point_text(scene.solution, work, update)}, {effect}.", rule]
    if before.w is None or now.w is None:
        return [*lines, coefficient_text(scene.solution, position, update.row)]
    kept = f"{t - 1}/{t}" if t > 1 else "0"
    added = f" {added_text(work, update.row, update.step_size)}" if update.changed else ""
    return [*lines, f"w = {kept}·{vector_text(before.w)}{added} = {vector_text(now.w)}"]
