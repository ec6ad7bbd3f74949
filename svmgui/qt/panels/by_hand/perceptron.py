"""The perceptron's buttons and its report."""

from dataclasses import replace

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from svmgui.document.screen import PerceptronRuns
from svmgui.qt.panels.by_hand.controls import Player, small_button
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, column, plain_label, row
from svmgui.scene.views.by_hand.perceptron import INTRODUCTION, PerceptronLines, can_run_perceptron

_MANY = 10


class PerceptronControls(QWidget):
    """The part of Your line that runs the perceptron, an update at a time or many runs at once."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.lines: PerceptronLines | None = None  # those that are shown
        self.player = Player("Keep updating until the perceptron stops", self._step)
        self.step = small_button("Step", "Make one update", self._step)
        self.play = self.player.button
        self.many = small_button(
            f"Run {_MANY}", "Overlay the final lines of many runs", lambda: self._finish(_MANY)
        )
        self.clear = small_button("Clear", "Remove the perceptron's lines", self._clear)
        self.report = plain_label(wrap=True)
        buttons = row(self.step, self.play, self.many, self.clear, STRETCH)
        self.setLayout(column(plain_label("Perceptron", muted=True), buttons, self.report))
        workspace.editor.opening.connect(self.player.pause)
        workspace.editor.document_changed.connect(self._pause_if_cleared)

    def show_lines(self, lines: PerceptronLines | None) -> None:
        self.lines = lines
        self.report.setText(lines.report if lines else INTRODUCTION)
        for each in (self.step, self.play, self.many):
            each.setEnabled(can_run_perceptron(self._workspace.solution))

    def _step(self) -> None:
        position, lines = self._workspace.screen.perceptron, self.lines
        same_run = lines is not None and lines.position.finished == position.finished
        total = lines.total_updates if lines and same_run else None
        if total is not None and position.updates >= total:
            self._finish(1)
        else:
            self._workspace.editor.set_screen(perceptron=replace(position, updates=position.updates + 1))
            self.player.pace(position.updates + 1)

    def _finish(self, count: int) -> None:
        self.player.pause()
        finished = self._workspace.screen.perceptron.finished + count
        self._workspace.editor.set_screen(perceptron=PerceptronRuns(finished))

    def _clear(self) -> None:
        self.player.pause()
        self._workspace.editor.set_screen(perceptron=PerceptronRuns())

    def _pause_if_cleared(self) -> None:
        if not self._workspace.screen.perceptron.updates:
            self.player.pause()

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()
