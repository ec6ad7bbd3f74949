"""SMO step by step: the pair's box, the objectives closing in, and the boundary settling on the plane."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from svmgui.qt.panels.base import Panel
from svmgui.qt.panels.by_hand.controls import Player, small_button
from svmgui.qt.panels.writing import SOLVING, hidden_text, writer_of
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, column, combo_box, holder, plain_label, row
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.views.by_hand.steps import Moment, box_figure, chart_figure
from svmgui.scene.views.by_hand.trial import YourMultipliers, obstacle, trial_of
from svmgui.scene.views.mathematics.markup import letter_of
from svmgui.scene.views.mathematics.matrices import plain_equivalent
from svmgui.svm.analysis.smo import MAX_STEPS, Run, first_multipliers, run_smo

_STRIDE = 40  # past so many steps, Play skips ever more of them, so that any run ends within seconds
_MIN_FIGURE = (120, 84)


class SmoPage(Panel):
    def __init__(self, workspace: Workspace, yours: Callable[[], YourMultipliers]) -> None:
        super().__init__(workspace)
        self._yours = yours
        self.moment: Moment | None = None
        self._question: object = None
        self._wanted = 0  # the step to show, which may not have been taken yet
        self.player = Player("Keep stepping until the KKT conditions hold", self._play)
        self.back = small_button("Back", "Go back one step", lambda: self._step(-1))
        self.step, self.play = (
            small_button("Step", "Take one step", lambda: self._step(1)),
            self.player.button,
        )
        self.end = small_button("End", "Go to the last step, or back to the first", self._jump)
        self.origin = combo_box("Start", "Where SMO starts", [("From zero", False), ("From your α", True)])
        self.origin.setMinimumWidth(64)  # it gives way before the buttons do
        self.report = plain_label(wrap=True)
        self.box = FigureView("The pair's box", with_axes=False, with_legend=False)
        self.chart = FigureView("The primal and the dual", with_legend=False)
        self._pair = row(self.box, self.chart)
        self._figures = holder(self._pair)
        layout = column(
            row(self.back, self.step, self.play, self.end, STRETCH, self.origin),
            self.report,
            self._figures,
            STRETCH,
        )
        layout.setStretchFactor(self._figures, 1000)
        self.setLayout(layout)
        for view in (self.box, self.chart):
            view.setMinimumSize(*_MIN_FIGURE)
        self.box.resized.connect(self._draw)
        self.origin.currentIndexChanged.connect(self.schedule)
        self.worker = Worker()
        self.worker.done.connect(self._receive)
        self.worker.failed.connect(lambda error: self.report.setText(f"SMO failed: {error}"))

    def start_from_yours(self) -> None:
        self.origin.setCurrentIndex(1)

    def refresh(self) -> None:
        workspace, solution = self.workspace, self.workspace.solution
        yours = self._yours() if self.origin.currentData() else None
        letter = letter_of(solution.document.task)
        self.origin.setItemText(
            0, "From the start" if solution.fit.problem and solution.fit.problem.totals[0] else "From zero"
        )
        self.origin.setItemText(1, f"From your {letter}")
        refusal = (
            hidden_text(workspace)
            if not workspace.revealed
            else SOLVING
            if workspace.fitter.busy
            else obstacle(solution)
        )
        if not (refusal or solution.fit.certified):
            refusal = f"There is no optimum for SMO to reach. {solution.fit.explanation}"
        if (question := (solution.fit, yours, refusal)) != self._question:
            self._question, self.moment, self._wanted = question, None, 0
            self.worker.cancel()
            self.player.pause()
            if not refusal and solution.fit.problem:
                first = solution.per_point(first_multipliers(solution.fit.problem))
                start = trial_of(solution, yours.array if yours else first)
                self.moment = Moment(solution, start) if start.feasible else None
            self.report.setText(refusal or f"SMO keeps {letter} feasible, so it must start so. Yours is not.")
        self._draw()

    def _draw(self) -> None:
        moment, theme = self.moment, self.workspace.theme
        self._figures.setVisible(moment is not None)
        self.back.setEnabled(bool(moment and moment.count))
        self.end.setEnabled(moment is not None)
        self.end.setText("Restart" if moment and moment.is_last else "End")
        for each in (self.step, self.play):
            each.setEnabled(moment is not None and not moment.is_last)
        if self.isVisible():
            self.workspace.display.set_overlay(self, moment)
        if moment is None:
            return
        equal = plain_equivalent(writer_of(self.workspace)) if not moment.count else ""
        working = self._wanted > moment.count and not moment.is_last
        self.report.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.report.setText("Working…" if working else moment.text + f" This is {equal}." * bool(equal))
        self.box.setVisible(moment.step is not None)
        if moment.step:
            self.box.show_figure(box_figure(moment, self.box.plot_size, theme), theme)
        self.chart.show_figure(chart_figure(moment, theme), theme)

    def _step(self, by: int) -> None:
        self.player.pause()
        self._go(self.moment.count + by if self.moment else 0)

    def _play(self) -> None:
        if self.moment:
            self._go(self.moment.count + 1 + self.moment.count // _STRIDE)
            self.player.pace(self.moment.count)

    def _jump(self) -> None:
        self.player.pause()
        self._go(0 if self.moment and self.moment.is_last else MAX_STEPS)

    def _go(self, count: int) -> None:
        moment, self._wanted = self.moment, count
        if moment is None:
            return
        if moment.run is not None:
            self.moment = replace(moment, count=min(count, len(moment.run)))
            if self.moment.is_last:
                self.player.pause()
        elif self.worker.idle:
            self.worker.submit(lambda checkpoint: run_smo(moment.start, checkpoint))
            self.worker.wait(0.03)  # most runs are over by then
        self._draw()

    def _receive(self, run: Run) -> None:
        if self.moment:
            self.moment = replace(self.moment, run=run)
            self._go(self._wanted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        tall, ways = self.height() > self.width(), QBoxLayout.Direction
        self._pair.setDirection(ways.TopToBottom if tall else ways.LeftToRight)

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()
        self.workspace.display.set_overlay(self, None)
