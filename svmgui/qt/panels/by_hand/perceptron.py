"""The perceptron, an update at a time or many runs at once."""

from dataclasses import replace

from PySide6.QtGui import QHideEvent

from svmgui.document.solution import Solution
from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.by_hand.controls import Player, small_button
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, column, plain_label, row
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.text.words import counted, number, shortened
from svmgui.scene.views.by_hand.lines import PerceptronOverlay
from svmgui.svm.analysis.geometry import nearest_distance
from svmgui.svm.analysis.perceptron import Ending, Run, run_perceptron

_MANY = 10
_MAX_KEPT = 200
_FAILURES = {
    Ending.NOT_SEPARABLE: "No line separates these points: one is always wrong, so it would never finish.",
    Ending.TOO_SLOW: "A line exists, but its margin is so thin that the perceptron needs more.",
}


class Perceptron(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.player = Player("Keep updating until the perceptron stops", self._step)
        self.step, self.play = small_button("Step", "Make one update", self._step), self.player.button
        self.many = small_button(
            f"Run {_MANY}", "Overlay the final lines of many runs", lambda: self._start(_MANY)
        )
        self.clear = small_button("Clear", "Remove the perceptron's lines", self._clear)
        self.report = plain_label(wrap=True)
        heading = plain_label("Perceptron", muted=True)
        buttons = row(self.step, self.play, self.many, self.clear, STRETCH)
        self.setLayout(column(heading, buttons, self.report))
        self.lines, self._seed, self._update = PerceptronOverlay(), 0, 0
        self._solution: Solution = workspace.solution
        self._run: Run | None = None
        self.worker = Worker()
        self.worker.done.connect(self._receive)
        self.worker.failed.connect(lambda error: self._stop(f"The perceptron failed: {error}"))
        workspace.editor.opened.connect(self._clear)
        self._clear()

    def refresh(self) -> None:
        solution, known = self.workspace.solution, self._solution
        if not (solution.document.same_points(known.document) and solution.key == known.key):
            self._clear()
        for each in (self.step, self.play, self.many):
            each.setEnabled(bool(solution.keys))

    def _show(self, lines: PerceptronOverlay) -> None:
        self.lines = lines
        self.workspace.display.set_overlay(
            self, lines if lines.finished or lines.running is not None else None
        )

    def _start(self, count: int) -> None:
        self.refresh()
        if self.worker.idle and self._solution.keys:
            (X, y), seeds = self._solution.training, range(self._seed, self._seed + count)
            self._seed += count
            self.worker.submit(lambda checkpoint: [run_perceptron(X, y, seed, checkpoint) for seed in seeds])

    def _receive(self, runs: list[Run]) -> None:
        if len(runs) > 1:
            self._finish(runs)
        else:
            self._run, self._update = runs[0], 0
            self._step()

    def _step(self) -> None:
        run = self._run
        if run is None:
            self._start(1)
        elif self._update == len(run.lines):
            self._finish([run])
        else:
            point = int(self._solution.members[run.mistakes[self._update]])
            self._show(replace(self.lines, running=run.lines[self._update], mistake=point))
            self._update += 1
            name = shortened(self._solution.document.point_name(point))
            self.report.setText(f"Update {self._update}: point {name} was wrong, so its y·x is added to w.")
            self.player.pace(self._update)

    def _finish(self, runs: list[Run]) -> None:
        lines = (*self.lines.finished, *(run.lines[-1] for run in runs if run.ending is Ending.SEPARATED))
        self._show(PerceptronOverlay(lines[-_MAX_KEPT:]))
        if failed := next((run for run in runs if run.ending is not Ending.SEPARATED), None):
            self._stop(f"Stopped after {counted(len(failed.lines), 'update')}. {_FAILURES[failed.ending]}")
            return
        margins = [nearest_distance(*self._solution.training, line) for line in self.lines.finished]
        if len(runs) == 1:
            self._stop(
                f"Separated after {counted(len(runs[0].lines), 'update')}, with margin {number(margins[-1])}."
            )
        else:
            least, most = number(min(margins), 3), number(max(margins), 3)
            self._stop(f"{len(margins)} lines separate, with margins from {least} to {most}.")

    def _stop(self, report: str) -> None:
        self.player.pause()
        self._run = None
        self.report.setText(report)

    def _clear(self) -> None:
        self.worker.cancel()
        self._solution = self.workspace.solution
        self._stop("It fixes one wrong point at a time, and stops at the first line that separates.")
        self._show(PerceptronOverlay())

    def hideEvent(self, event: QHideEvent) -> None:
        self._clear()
