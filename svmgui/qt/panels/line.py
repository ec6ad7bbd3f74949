"""Your line and the perceptron's lines, against the optimum."""

import math
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea

from svmgui.document.model import Document
from svmgui.document.view import Layer
from svmgui.qt.panels.base import Panel
from svmgui.qt.plane.keyboard import draw_a_line
from svmgui.qt.state.hand import Tool
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, FittingLabel, button, check_box, column, holder, plain_label, row
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.text.words import counted, number
from svmgui.svm.analysis.geometry import nearest_distance
from svmgui.svm.analysis.perceptron import Ending, Run, run_perceptron

_MANY = 10
_MOST_KEPT = 200
_STEP_MS = 450
_FAILURES = {
    Ending.NOT_SEPARABLE: "No line separates these points: one is always wrong, so it would never finish.",
    Ending.TOO_SLOW: "A line exists, but its margin is so thin that the perceptron needs more.",
}


class LinePanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        tip = "Hide the boundary and its numbers, so that you can guess first"
        self.hide_solution = check_box(
            "Hide the solution", tip, lambda on: workspace.editor.set_layer(Layer.SOLUTION, not on)
        )
        self.draw = button(
            "Draw a line", "Put a line with two handles on the plane, or remove it", self._toggle_line
        )
        self.cells = {name: (FittingLabel(), FittingLabel()) for name in ("Margin", "Errors", "Objective")}
        self.verdict = plain_label(wrap=True)
        self.step = button("Step", "Make one update of the perceptron", self._step)
        self.play = button("Play", "Keep updating until the perceptron stops", self._toggle_play)
        self.many = button(f"Run {_MANY}", "Overlay the final lines of many runs", lambda: self._start(_MANY))
        self.clear = button("Clear", "Remove the perceptron's lines", self._clear)
        self.report = plain_label(wrap=True)
        self._lay_out()
        self._document, self._seed = Document(), 0
        self._run: Run | None = None
        self._update = 0
        self._timer = QTimer(self, interval=_STEP_MS)
        self._timer.timeout.connect(self._step)
        self.worker = Worker()
        self.worker.done.connect(self._receive)
        self.worker.failed.connect(lambda error: self._stop(f"The perceptron failed: {error}"))
        workspace.editor.opened.connect(self._clear)
        self._clear()

    def _lay_out(self) -> None:
        grid = QGridLayout()
        for at, title in enumerate(("Your line", "Optimum"), 1):
            grid.addWidget(plain_label(title, muted=True), 0, at)
        for line, (name, values) in enumerate(self.cells.items(), 1):
            for at, widget in enumerate((plain_label(name, muted=True), *values)):
                grid.addWidget(widget, line, at)
        buttons = (self.step, self.play, self.many, self.clear)
        for each in buttons:
            each.setMinimumWidth(40)
        heading = plain_label("Perceptron", muted=True)
        top = row(self.hide_solution, STRETCH, self.draw)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setWidget(
            holder(column(top, grid, self.verdict, heading, row(*buttons), self.report, STRETCH, margin=8))
        )
        self.setLayout(column(area))

    def refresh(self) -> None:
        workspace, solution = self.workspace, self.workspace.solution
        document, fit, score = solution.document, solution.fit, solution.line_score
        if not workspace.document.same_points(self._document):
            self._clear()
        self.hide_solution.setChecked(not workspace.revealed)
        self.draw.setText("Remove line" if document.line else "Draw a line")
        for each in (self.step, self.play, self.many):
            each.setEnabled(document.has_both_classes)
        comparable = fit.solved and document.settings.linear
        yours = (score.margin, len(score.wrong), score.objective) if score else (math.nan,) * 3
        best = (fit.margin, solution.errors, fit.primal) if comparable else (math.nan,) * 3
        for labels, *values in zip(self.cells.values(), yours, best, strict=True):
            for label, value in zip(labels, values, strict=True):
                label.setText(number(value))
        if not score:
            verdict = "Draw the line that you think is best."
        elif not comparable:
            verdict = (
                "Only the linear kernel has an optimal line."
                if fit.solved
                else "There is no optimum to compare with."
            )
        elif not document.settings.hard:
            verdict = f"Your objective is {score.objective / fit.primal - 1 + 1e-12:.1%} above the lowest."
        elif len(score.wrong):
            verdict = "A line with errors has no street."
        else:
            verdict = f"Your street is {score.margin / fit.margin:.1%} as wide as the widest."
        self.verdict.setText(verdict)

    def _toggle_line(self) -> None:
        workspace = self.workspace
        if workspace.document.line:
            workspace.editor.apply("Remove your line", replace(workspace.document, line=None))
        else:
            draw_a_line(workspace)
        workspace.hand.set(tool=Tool.LINE if workspace.document.line else Tool.POINTS)

    def _start(self, count: int) -> None:
        if self.worker.idle and self.workspace.document.has_both_classes:
            X, y = self.workspace.document.training
            seeds = range(self._seed, self._seed + count)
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
            return
        if self._update == len(run.lines):
            self._finish([run])
            return
        mistake = int(run.mistakes[self._update])
        self.workspace.display.set_extras(running_line=run.lines[self._update], mistake=mistake)
        self._update += 1
        point = self._document.training_points[mistake] + 1
        self.report.setText(f"Update {self._update}: point {point} was wrong, so its y·x is added to w.")
        self._timer.setInterval(max(_STEP_MS * 6 // (self._update + 5), 15))  # a long run speeds up

    def _finish(self, runs: list[Run]) -> None:
        lines = (
            *self.workspace.display.extras.finished_lines,
            *(run.lines[-1] for run in runs if run.ending is Ending.SEPARATED),
        )
        self.workspace.display.set_extras(finished_lines=lines[-_MOST_KEPT:], running_line=None, mistake=None)
        if failed := next((run for run in runs if run.ending is not Ending.SEPARATED), None):
            self._stop(f"Stopped after {counted(len(failed.lines), 'update')}. {_FAILURES[failed.ending]}")
            return
        margins = [nearest_distance(*self._document.training, line) for line in lines[-_MOST_KEPT:]]
        if len(runs) == 1:
            self._stop(
                f"Separated after {counted(len(runs[0].lines), 'update')}, with margin {number(margins[-1])}."
            )
        else:
            least, most = number(min(margins), 3), number(max(margins), 3)
            self._stop(f"{len(margins)} lines separate, with margins from {least} to {most}.")

    def _toggle_play(self) -> None:
        if self._timer.isActive():
            self._pause()
        else:
            self._timer.start(_STEP_MS)
            self.play.setText("Pause")
            self._step()

    def _pause(self) -> None:
        self._timer.stop()
        self.play.setText("Play")

    def _stop(self, report: str) -> None:
        self._pause()
        self._run = None
        self.report.setText(report)

    def _clear(self) -> None:
        self.worker.cancel()
        self._document, extras = self.workspace.document, self.workspace.display.extras
        self._stop("It fixes one wrong point at a time, and stops at the first line that separates.")
        if extras.finished_lines or extras.running_line is not None:
            self.workspace.display.set_extras(finished_lines=(), running_line=None, mistake=None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._clear()
