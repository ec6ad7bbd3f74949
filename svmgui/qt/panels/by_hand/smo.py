"""The page of SMO."""

from dataclasses import replace

from PySide6.QtGui import QHideEvent

from svmgui.document.screen import SmoPosition
from svmgui.qt.panels.by_hand.controls import Player, small_button
from svmgui.qt.panels.page import Page
from svmgui.qt.state.view_runner import WORKING
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, combo_box, plain_label, row
from svmgui.scene.views.by_hand.steps import Moment
from svmgui.scene.views.view import Content, Scene, View
from svmgui.svm.analysis.smo import MAX_STEPS

_STRIDE = 40  # past so many steps, Play skips ever more of them, so that any run ends within seconds
_MIN_FIGURE = (120, 100)


class SmoPage(Page[Moment]):
    """The buttons that move through SMO's steps, the step in words, and its two figures."""

    def __init__(self, workspace: Workspace, view: View[Moment]) -> None:
        super().__init__(workspace, view)
        self.player = Player("Keep stepping until the KKT conditions hold", self._play)
        self.back = small_button("Back", "Go back one step", lambda: self._step(-1))
        self.step = small_button("Step", "Take one step", lambda: self._step(1))
        self.play = self.player.button
        self.end = small_button("End", "Go to the last step, or back to the first", self._jump)
        self.origin = combo_box("Start", "Where SMO starts", [("From zero", False), ("From your α", True)])
        self.origin.setMinimumWidth(64)  # it gives way before the buttons do
        self.report = plain_label(wrap=True)
        self.box, self.chart = self.plots
        self.header.addLayout(row(self.back, self.step, self.play, self.end, STRETCH, self.origin))
        self.header.addWidget(self.report)
        self.caption.hide()  # the report above the figures takes its place
        for plot in self.plots:
            plot.setMinimumSize(*_MIN_FIGURE)
        self.origin.activated.connect(self._choose_origin)
        workspace.editor.opening.connect(self.player.pause)
        workspace.editor.document_changed.connect(self._pause_if_restarted)

    def content(self, result: Moment, scene: Scene) -> Content:
        return replace(super().content(result, scene), text="")

    def show_controls(self) -> None:
        moment, solution = self.result, self.workspace.solution
        starts_above_zero = solution.fit.problem and solution.fit.problem.total
        self.origin.setItemText(0, "From the start" if starts_above_zero else "From zero")
        self.origin.setItemText(1, f"From your {solution.document.task.letter}")
        self.origin.setCurrentIndex(self.origin.findData(self.workspace.screen.smo.from_typed))
        at_end = moment is not None and moment.is_last
        self.back.setEnabled(moment is not None and moment.count > 0)
        self.end.setEnabled(moment is not None)
        self.end.setText("Restart" if at_end else "End")
        for each in (self.step, self.play):
            each.setEnabled(moment is not None and not at_end)
        if moment is None or at_end:
            self.player.pause()
        self.report.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        if moment is None:
            self.report.setText(self.runner.message)
            for plot in self.plots:
                plot.hide()
        else:
            self.report.setText(WORKING if self.runner.outdated or moment.on_its_way else moment.text)

    @property
    def _count(self) -> int:
        """The step that is asked for, or the last one if there are fewer."""
        wanted, moment = self.workspace.screen.smo.steps, self.result
        if moment and (moment.is_last or moment.on_its_way):
            return min(wanted, moment.count)
        return wanted

    def _go(self, count: int) -> None:
        steps = min(max(count, 0), MAX_STEPS)
        self.workspace.editor.set_screen(smo=replace(self.workspace.screen.smo, steps=steps))

    def _step(self, by: int) -> None:
        self.player.pause()
        self._go(self._count + by)

    def _play(self) -> None:
        count = self._count
        if self.runner.worker.idle:  # or slow steps would each be given up for the next
            self._go(count + 1 + count // _STRIDE)
            self.player.pace(count + 1)

    def _jump(self) -> None:
        self.player.pause()
        self._go(0 if self.result and self.result.is_last else MAX_STEPS)

    def _choose_origin(self) -> None:
        from_typed = bool(self.origin.currentData())
        if from_typed != self.workspace.screen.smo.from_typed:
            self.player.pause()
            self.workspace.editor.set_screen(smo=SmoPosition(from_typed))

    def _pause_if_restarted(self) -> None:
        if not self.workspace.screen.smo.steps:
            self.player.pause()

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()
        super().hideEvent(event)
