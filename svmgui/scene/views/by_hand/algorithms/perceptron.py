"""The view of the perceptron, mistake by mistake, and of the boundaries at which many runs end."""

import math

import numpy as np

from svmgui.scene.drawing.shapes import Figure, Grid, Shape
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
from svmgui.scene.views.view import Plot, Scene, SolutionUse
from svmgui.svm.arrays import Array
from svmgui.svm.learners.learner import Trained
from svmgui.svm.learners.perceptron import Perceptron
from svmgui.svm.learners.stepping import Update
from svmgui.svm.methods.result import Fit, Status

_MAX_LINES, _MAX_CURVES = 200, 20  # of the finished runs; the newest are shown


class PerceptronView(LearnerView):
    """It minimizes no objective, so its mistakes and its last margin are compared with the SVM's."""

    name, title, tip = "perceptron", "Perceptron", "Watch the perceptron correct one mistake at a time"
    learner = Perceptron()
    keywords = ("Rosenblatt", "PLA", "kernel perceptron", "online learning")
    plots = (Plot("The wrong points after each update", with_axes=True),)
    uses_solution = SolutionUse.PART
    overlays_runs = True

    def is_step(self, update: Update) -> bool:
        return update.changed

    def objective(self, work: Work, trained: Trained) -> float:
        return _wrong_count(work, trained.training_values)

    def moment(self, scene: Scene, work: Work, position: Position) -> LearnerMoment:
        solution, fit = scene.solution, scene.solution.fit
        compared = scene.screen.revealed and fit.certified
        lines = _update_lines(scene, work, position)
        if position.ending:
            lines.append(_ending_text(scene, work, position.ending))
        else:
            wrong = f"Wrong now: {int(position.chart[-1, 1]):,} of {counted(len(work.y), 'point')}."
            beside = ", beside the SVM's" if compared else ""
            lines.append(f"{wrong} It has no objective, so the chart counts wrong points{beside}.")
        endings, summary = self._other_runs(scene, work)
        level = _wrong_count(work, fit.values) if compared else None
        text = "\n".join(filter(None, [*lines, summary]))
        return LearnerMoment(solution, "perceptron", position, text, level, endings=endings)

    def chart(self, moment: LearnerMoment, theme: Theme) -> Figure:
        curve, count = moment.position.chart, moment.count
        top = max(float(curve[:, 1].max()), 1.0)
        shapes: list[Shape] = [Grid()]
        if moment.level is not None:
            shapes += optimum_shapes(count, moment.level, "SVM", theme)
        shapes += curve_shapes(curve, theme)
        axes = step_axis(count, "updates"), step_axis(int(top), "wrong points")
        return Figure((*step_range(count), -0.16 * top, 1.08 * top), shapes, axes)

    def _other_runs(self, scene: Scene, work: Work) -> tuple[tuple[Trained, ...], str]:
        """The results of those that separate the classes, and all of them in words."""
        runs, kernel = scene.screen.playback(self.name).runs, work.zero.kernel
        if not runs:
            return (), ""
        if _widest(scene, work).status is Status.NOT_SEPARABLE:
            return (), _impossible_text(work)
        seeds = range(1, runs + 1)[-(_MAX_LINES if kernel.linear else _MAX_CURVES) :]
        known = work.endings = {seed: each for seed, each in work.endings.copy().items() if seed in seeds}
        for seed in seeds:
            if seed not in known:
                known[seed] = self.learner.train(
                    kernel, work.X, work.y, work.C, work.weights, seed, scene.checkpoint, bias=work.bias
                )
        endings = tuple(known[seed] for seed in seeds if known[seed].finished)
        sentences = []
        if endings:
            margins = [_margin(work, each) for each in endings]
            least, most = number(min(margins), 3), number(max(margins), 3)
            verb = "separate the classes" if len(endings) > 1 else "separates the classes"
            spread = f"margin {least}" if least == most else f"margins from {least} to {most}"
            sentences.append(
                f"{counted(len(endings), 'run')} {verb}, with {spread}{_widest_text(scene, work)}."
            )
        if stopped := len(seeds) - len(endings):
            sentences.append(f"{counted(stopped, 'run')} stopped at the limit of passes. Scaling may help.")
        return endings, " ".join(sentences)


def _update_lines(scene: Scene, work: Work, position: Position) -> list[str]:
    update, before, now = position.update, position.before, position.now
    if update is None:
        start = "w = 0 and b = 0" if work.bias else "w = 0, and has no bias"
        return [f"It starts from {start}.", "Each step corrects the next point that is wrong: y·f\xa0≤\xa00."]
    rule = f"w + {term_symbols(work, update.row)}"
    lines = [f"Update {position.count:,}: {point_text(scene.solution, work, update)}, so it is wrong."]
    if before.w is None or now.w is None:
        lines.append(coefficient_text(scene.solution, position, update.row))
    else:
        lines.append(
            f"w ← {rule} = {vector_text(before.w)} {added_text(work, update.row, 1)} = {vector_text(now.w)}"
        )
    if work.bias:
        weight = work.weights[update.row]
        term = "y" if weight == 1 else f"{number(weight)}·y"
        sign = "+" if work.y[update.row] > 0 else "−"
        lines.append(f"b ← b + {term} = {number(before.b)} {sign} {number(weight)} = {number(now.b)}")
    return lines


def _ending_text(scene: Scene, work: Work, ending: Trained) -> str:
    if ending.finished:
        return f"✓ {ending.note} Its margin is {number(_margin(work, ending))}{_widest_text(scene, work)}."
    widest = _widest(scene, work)
    if widest.status is Status.NOT_SEPARABLE:
        return f"Stopped. {_impossible_text(work)}"
    if widest.certified:
        return "Stopped at its limit of passes, although the classes can be separated. Scaling may help."
    return ending.note


def _impossible_text(work: Work) -> str:
    boundary = "line" if work.zero.kernel.linear and work.X.shape[1] == 2 else "boundary of this kernel"
    return (
        f"No {boundary}{'' if work.bias else ' with b = 0'} separates these points, so it would never finish."
    )


def _widest(scene: Scene, work: Work) -> Fit:
    return reference_fit(scene.solution, work, scene.checkpoint, hard=True)


def _widest_text(scene: Scene, work: Work) -> str:
    if not (scene.screen.revealed and (widest := _widest(scene, work)).status is Status.OPTIMAL):
        return ""
    return f"; the widest possible is {number(widest.margin)}"


def _wrong_count(work: Work, values: Array) -> int:
    return int(np.count_nonzero((work.y * values <= 0) & (work.weights > 0)))


def _margin(work: Work, trained: Trained) -> float:
    """The distance in feature space from its boundary to the nearest point."""
    least, square = (work.y * trained.training_values)[work.weights > 0].min(), trained.w_norm_squared
    return float(least) / math.sqrt(square) if square > 0 else math.nan
