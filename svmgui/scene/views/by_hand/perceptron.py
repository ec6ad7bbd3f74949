"""The perceptron's runs that a screen holds: their report, and their lines on the plane."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

from svmgui.document.screen import PerceptronRuns
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Markers, Shape, Stroke
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.text.words import counted, number, shortened
from svmgui.scene.views.plane.contours import segment
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.analysis.geometry import nearest_distance
from svmgui.svm.analysis.perceptron import Ending, Run, run_perceptron
from svmgui.svm.arrays import Array, Checkpoint

INTRODUCTION = "It fixes one wrong point at a time, and stops at the first line that separates."
_MAX_SHOWN = 200  # of the finished runs; the newest are shown
_FAILURES = {
    Ending.NOT_SEPARABLE: "No line separates these points: one is always wrong, so it would never finish.",
    Ending.TOO_SLOW: "A line exists, but its margin is so thin that the perceptron needs more.",
}


@dataclass(frozen=True, eq=False)
class PerceptronLines:
    """The lines of the runs so far. It is also the overlay that draws them."""

    solution: Solution
    position: PerceptronRuns
    report: str
    finished: tuple[Array, ...]  # the last line of each run that separated the points
    running: Array | None = None
    mistake: int | None = None  # the point that moved the running line
    total_updates: int | None = None  # that the running run makes in all

    def __call__(self, context: PlotContext) -> list[Shape]:
        if not (context.is_input_plane and context.solution.document.same_points(self.solution.document)):
            return []
        bounds, color = context.viewport.bounds, context.theme.rival
        finished = [part for line in self.finished for part in segment(bounds, line)]
        running = [] if self.running is None else segment(bounds, self.running)
        newest = running or finished[-1:]
        context.labeller.along(newest, "perceptron", color, (0.2, 0.85))
        shapes: list[Shape] = [Stroke(finished, translucent(color, 0.5), 1), Stroke(newest, color, 2.6)]
        if self.mistake is not None and self.mistake < len(context.places):
            shapes.append(Markers(context.places[[self.mistake]], "circle", 14, None, color, 2.4))
        return shapes


def can_run_perceptron(solution: Solution) -> bool:
    return solution.is_two_sided_plane and bool(solution.keys) and len(solution.members) > 0


def perceptron_lines(
    solution: Solution, position: PerceptronRuns, checkpoint: Checkpoint
) -> PerceptronLines | None:
    """None if there is no run to show."""
    if position == PerceptronRuns() or not can_run_perceptron(solution):
        return None
    first = max(position.finished - _MAX_SHOWN, 0)
    end = position.finished + 1 if position.updates else position.finished
    runs = _runs(solution, range(first, end), checkpoint)
    running = runs.pop() if position.updates else None
    lines = tuple(run.lines[-1] for run in runs if run.ending is Ending.SEPARATED)
    if running is None:
        return PerceptronLines(solution, position, _summary(solution, runs), lines)
    update = min(position.updates, len(running.lines))
    point = int(solution.members[running.mistakes[update - 1]])
    name = shortened(solution.document.point_name(point))
    report = f"Update {update}: point {name} was wrong, so its y·x is added to w."
    return PerceptronLines(
        solution, position, report, lines, running.lines[update - 1], point, len(running.lines)
    )


def _summary(solution: Solution, runs: list[Run]) -> str:
    separated = [run for run in runs if run.ending is Ending.SEPARATED]
    failed = [run for run in runs if run.ending is not Ending.SEPARATED]
    margins = [nearest_distance(*solution.training, run.lines[-1]) for run in separated]
    sentences = []
    if len(separated) == 1:
        updates = counted(len(separated[0].lines), "update")
        sentences.append(f"Separated after {updates}, with margin {number(margins[0])}.")
    elif separated:
        least, most = number(min(margins), 3), number(max(margins), 3)
        sentences.append(f"{len(margins)} lines separate, with margins from {least} to {most}.")
    if failed:
        stopped = f"{counted(len(failed), 'other run')} stopped" if separated else "Stopped"
        updates = counted(len(failed[-1].lines), "update")
        sentences.append(f"{stopped} after {updates}. {_FAILURES[failed[-1].ending]}")
    return " ".join(sentences)


def _runs(solution: Solution, seeds: range, checkpoint: Checkpoint) -> list[Run]:
    """They are remembered, or each update and each move of your line would repeat them all."""
    X, y = solution.training
    known = _known_runs(hashlib.sha256(X.tobytes() + y.tobytes()).digest())
    runs = []
    for seed in seeds:
        known[seed] = run = known.get(seed) or run_perceptron(X, y, seed, checkpoint)
        runs.append(run)
    for seed in known.copy().keys() - set(seeds):
        known.pop(seed, None)
    return runs


@lru_cache(maxsize=1)
def _known_runs(points_digest: bytes) -> dict[int, Run]:
    """By their seed. The caller fills it."""
    return {}
