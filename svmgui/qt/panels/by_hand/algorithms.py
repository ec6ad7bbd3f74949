"""The page that plays any algorithm."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSpinBox

from svmgui.document.screen import Playback, Start
from svmgui.document.screen_checks import MAX_COUNT
from svmgui.qt.panels.by_hand.controls import Player, small_button
from svmgui.qt.panels.page import Page
from svmgui.qt.state.view_runner import WORKING
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, combo_box, described, plain_label, row
from svmgui.scene.views.by_hand.algorithms.view import AlgorithmView, Moment
from svmgui.scene.views.view import Content, Scene

_STRIDE = 40  # past so many steps, Play skips ever more of them, so that any run ends within seconds
_MANY_RUNS = 10
_MIN_FIGURE = (120, 100)


class AlgorithmPage(Page[Moment]):
    """The buttons that move through an algorithm's steps, the step in words, and its figures."""

    def __init__(self, workspace: Workspace, view: AlgorithmView[Moment]) -> None:
        super().__init__(workspace, view)
        self.algorithm = view
        self.player = Player("Keep stepping until the run ends", self._play)
        self.restart = small_button("Restart", "Go back to the start", lambda: self._jump(0))
        self.back = small_button("Back", "Go back one step", lambda: self._jump(self._count - 1))
        self.step = small_button("Step", "Take one step", lambda: self._jump(self._count + 1))
        self.play = self.player.button
        self.end = small_button("End", "Go to the last step", lambda: self._jump(view.max_steps))
        self.start = combo_box("Start", "How the run begins")
        self.start.setMinimumContentsLength(11)
        self.seed = described(QSpinBox(prefix="Seed "), "Seed", "Each seed gives another random order")
        self.seed.setRange(0, MAX_COUNT)
        self.seed.setKeyboardTracking(False)
        self.many = small_button(
            f"Run {_MANY_RUNS}", "Show where more runs end, each in another random order", self._add_runs
        )
        self.clear = small_button("Clear", "Remove those runs", lambda: self._change(runs=0))
        self.report = plain_label(wrap=True)
        self._lay_out_controls()
        self.start.activated.connect(self._choose_start)
        self.seed.valueChanged.connect(lambda seed: self._change(seed=seed, steps=0))
        workspace.editor.opening.connect(self.player.pause)
        workspace.editor.document_changed.connect(self._pause_if_restarted)

    def _lay_out_controls(self) -> None:
        self.header.addLayout(row(self.back, self.step, self.play, self.end, STRETCH, self.restart))
        self.header.addLayout(row(self.start, self.seed, STRETCH, self.many, self.clear))
        self.header.addWidget(self.report)
        self.seed.setMinimumWidth(64)  # it gives way before the buttons do
        self.start.setMinimumWidth(64)
        self.report.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.many.setVisible(self.algorithm.overlays_runs)
        self.caption.hide()  # the report above the figures takes its place
        for plot in self.plots:
            plot.setMinimumSize(*_MIN_FIGURE)
            self.plot_layout.setStretchFactor(plot, 1)

    def content(self, result: Moment, scene: Scene) -> Content:
        return replace(super().content(result, scene), text="")

    def show_controls(self) -> None:
        moment = self.result
        self._show_playback()
        can_go_on = moment is not None and not moment.is_last
        for each in (self.step, self.play, self.end):
            each.setEnabled(can_go_on)
        self.back.setEnabled(moment is not None and moment.count > 0)
        self.restart.setEnabled(self._playback.steps > 0)  # also the way back from a step that is refused
        self.many.setEnabled(moment is not None)
        if not can_go_on:
            self.player.pause()
        if moment is None:
            self._show_report(self.runner.message)
            for plot in self.plots:
                plot.hide()
        else:
            self._show_report(WORKING if self.runner.outdated or moment.on_its_way else moment.text)

    def _show_playback(self) -> None:
        playback, starts = self._playback, self.algorithm.starts(self.workspace.solution)
        if [self.start.itemText(at) for at in range(self.start.count())] != list(starts.values()):
            self.start.clear()
            for start, title in starts.items():
                self.start.addItem(title, start.value)
        self.start.setCurrentIndex(max(self.start.findData(playback.start.value), 0))
        self.seed.setVisible(playback.start is Start.RANDOM and Start.RANDOM in starts)
        if self.seed.value() != playback.seed:
            with QSignalBlocker(self.seed):
                self.seed.setValue(playback.seed)
        self.clear.setVisible(playback.runs > 0)

    def _show_report(self, text: str) -> None:
        report = self.report
        report.setText(text)
        report.setMinimumHeight(0)
        usual = self.algorithm.text_lines * self.fontMetrics().lineSpacing()
        report.setMinimumHeight(max(report.heightForWidth(self.width()), usual) + 2)

    @property
    def _playback(self) -> Playback:
        return self.workspace.screen.playback(self.view.name)

    @property
    def _count(self) -> int:
        """The step that is asked for, or the last one if there are fewer."""
        wanted, moment = self._playback.steps, self.result
        if moment and (moment.is_last or moment.on_its_way):
            return min(wanted, moment.count)
        return wanted

    def _set(self, **fields: Any) -> None:
        algorithms = self.workspace.screen.algorithms_with(replace(self._playback, **fields))
        self.workspace.editor.set_screen(algorithms=algorithms)

    def _change(self, **fields: Any) -> None:
        self.player.pause()
        self._set(**fields)

    def _jump(self, count: int) -> None:
        self._change(steps=min(max(count, 0), self.algorithm.max_steps))

    def _play(self) -> None:
        count = self._count
        if self.runner.worker.idle:  # or slow steps would each be given up for the next
            self._set(steps=min(count + 1 + count // _STRIDE, self.algorithm.max_steps))
            self.player.pace(count + 1)

    def _add_runs(self) -> None:
        self._change(runs=min(self._playback.runs + _MANY_RUNS, MAX_COUNT))

    def _choose_start(self) -> None:
        if (start := Start(self.start.currentData())) is not self._playback.start:
            self._change(start=start, steps=0)

    def _pause_if_restarted(self) -> None:
        if not self._playback.steps:
            self.player.pause()

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()
        super().hideEvent(event)
