"""The pages of trials, with the choices that they share."""

from dataclasses import replace
from typing import Any, ClassVar

from svmgui.document.evaluation import MAX_REPEAT, MAX_SEED, TrialSettings
from svmgui.document.samples import MIN_SIZE, Samples, samples_for
from svmgui.document.trials import Trials
from svmgui.qt.panels.page import Page
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, button, combo_box, described, plain_label, row
from svmgui.qt.widgets.typed import NumberBox
from svmgui.scene.views.view import Size, View
from svmgui.svm.arguments import MAX_POINTS
from svmgui.svm.learners.registry import LEARNERS

_BOX_DIGITS = 11  # the width of a box with its arrows


class TrialsPage(Page[Trials]):
    """The figure, and under it the number of trials, their size, another learner and a new seed."""

    size_field: ClassVar[str] = "size"  # of `TrialSettings`
    size_words: ClassVar[str] = "trials of"

    def __init__(self, workspace: Workspace, view: View[Trials]) -> None:
        super().__init__(workspace, view)
        self.repeat = self._box("repeat", 1, MAX_REPEAT, "Number of trials")
        self.points = self._box(self.size_field, MIN_SIZE, MAX_POINTS, "Training points in a trial")
        learners = [(f"Against {learner.title}", name) for name, learner in LEARNERS.items()]
        tip = "Train another learner on the same samples"
        self.against = combo_box("Other learner", tip, [("SVM alone", ""), *learners])
        self.against.activated.connect(lambda: self._set(against=self.against.currentData()))
        self.again = button("New samples", "Repeat the trials with the next seed", self._next_seed)
        counts = row(self.repeat, plain_label(self.size_words), self.points, plain_label("points"), STRETCH)
        counts.setSpacing(6)
        self.body.insertLayout(self.body.count() - 1, counts)
        self.footer.addWidget(self.against, 100)
        self.footer.addWidget(self.again)
        self.footer.addStretch(1)
        self.show_controls()

    @property
    def settings(self) -> TrialSettings:
        return self.workspace.screen.evaluation.trials

    def usual_size(self, samples: Samples) -> int:
        return samples.usual_size

    def room_of(self, plot: FigureView) -> Size:
        return self.steady_room_of(plot)

    def show_controls(self) -> None:
        document, settings = self.workspace.document, self.settings
        size = getattr(settings, self.size_field) or self.usual_size(samples_for(document))
        for box, value in ((self.repeat, settings.repeat), (self.points, size)):
            if box.value() != value:  # or else each partial result would wipe what is being typed
                box.blockSignals(True)
                box.setValue(value)
                box.blockSignals(False)
        if not self.against.view().isVisible():
            self.against.setCurrentIndex(self.against.findData(settings.against))
        self.against.setVisible(bool(document.class_names))
        self.again.setVisible(not (self.runner.working or self.runner.cancelled) or self.again.hasFocus())

    def _box(self, field: str, least: int, most: int, name: str) -> NumberBox:
        box = described(NumberBox(least, least, most, step=10, whole=True), name)
        box.setKeyboardTracking(False)
        box.setMinimumWidth(_BOX_DIGITS * box.fontMetrics().horizontalAdvance("0"))
        box.valueChanged.connect(lambda value: self._set(**{field: int(value)}))
        return box

    def _set(self, **changes: Any) -> None:
        self.workspace.editor.set_evaluation(trials=replace(self.settings, **changes))

    def _next_seed(self) -> None:
        self._set(seed=(self.settings.seed + 1) % (MAX_SEED + 1))


class LearningCurvePage(TrialsPage):
    """The same choices, where the size is that of the curve's end."""

    size_field, size_words = "curve_end", "trials of up to"

    def usual_size(self, samples: Samples) -> int:
        return samples.curve_end
