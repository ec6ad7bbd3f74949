"""Choosing how a table is read, with a preview of its rows and its picture. The work is done in a Worker."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QLabel,
    QListView,
    QPlainTextEdit,
    QTableView,
    QWidget,
)

from svmgui.document.document import MAX_CLASSES, Document
from svmgui.document.screen import screen_of
from svmgui.errors import UserError
from svmgui.files.readers.reading import read_file
from svmgui.files.tables.choice import Choice
from svmgui.files.tables.classes import REST
from svmgui.files.tables.guess import task_for_label
from svmgui.files.tables.proposal import OPENING, Proposal, picture_of, propose
from svmgui.files.tables.suggest import Suggestion
from svmgui.files.tables.table import Table
from svmgui.files.tables.targets import target_format
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.storage.import_layout import LayoutBar
from svmgui.qt.storage.import_lists import CellsModel, FeaturesModel
from svmgui.qt.widgets.basic import button, column, combo_box, described, holder, plain_label, row
from svmgui.qt.widgets.indicators import indicator_style
from svmgui.qt.widgets.scaling import scaling_box
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import shortened
from svmgui.scene.views.plane.figure import points_figure
from svmgui.svm.arrays import Checkpoint
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.scaling import SCALINGS
from svmgui.svm.tasks.registry import TASKS, task_named
from svmgui.svm.tasks.task import Task

_LISTED_CLASSES = 200


class Outcome(NamedTuple):
    """The result of reading a table in one way: a proposal and its picture, or else the problem."""

    table: Table
    proposal: Proposal | None
    picture: Document | None = None
    problem: str = ""


def outcome_of(table: Table, given: Choice, scaling_settled: bool) -> Outcome:
    try:
        proposal = propose(table, given, scaling_settled)
        return Outcome(table, proposal, picture_of(proposal.points.document))
    except UserError as problem:
        return Outcome(table, None, problem=re.sub(r" with --\w+", "", str(problem)))


class ImportDialog(QDialog):
    """The dialog in which the user picks a table's task, label, classes and features."""

    def __init__(self, parent: QWidget, path: Path, first: Outcome, given: Choice, theme: Theme) -> None:
        super().__init__(parent)
        self._path = path
        self._theme = theme
        self._outcome = first
        self._given = given  # what the user has settled; the rest is guessed anew after each change
        self._scaling_settled = bool(given.features)
        self._scaling = given.scaling
        self._suggestion: Suggestion | None = None  # the last for this table
        self._worker = Worker()
        self._opening = False  # Open was pressed, and waits for the worker
        self._worker.done.connect(self._show)
        self._worker.failed.connect(self._show_failure)
        self.finished.connect(self._worker.cancel)
        self.setWindowTitle(f"Import {path.name}")
        self._make_choosers()
        self.file = LayoutBar(first.table.layout)
        self.file.changed.connect(lambda: self._ask(OPENING))
        self.preview = described(QTableView(wordWrap=False), "The file's first rows, by line number")
        self.preview.setTabKeyNavigation(False)
        self.plot = FigureView("Preview of the points")
        self.plot.resized.connect(self._draw)
        self.summary = described(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "What will be opened")
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._lay_out()
        self._list_columns(first.table)
        self._show(first)

    @property
    def proposal(self) -> Proposal | None:
        return self._outcome.proposal

    def _make_choosers(self) -> None:
        tasks = [(task.title, task.name) for task in TASKS.values()]
        self.task = combo_box("Task", "What is to be learned from the table", tasks)
        self.label = combo_box("Label", "The column that holds each row's class, or the number to predict")
        self.positive = combo_box("Class +1", "Keep all classes, or set one against another")
        self.negative = combo_box("Class −1", "The label that becomes −1; rows of other labels are left out")
        self.weights = combo_box("Point weights", "The column that holds each point's weight")
        self.features = described(
            QListView(uniformItemSizes=True, spacing=1),
            "Features",
            "A column of names becomes one 0/1 feature for each name",
        )
        self.features.setStyle(indicator_style())
        self.features.setLayoutMode(QListView.LayoutMode.Batched)
        self.best = button(
            "Best pair", "The columns that tell most about the label", lambda: self._suggested(every=False)
        )
        self.every = button("All", "Every column of numbers", lambda: self._suggested(every=True))
        self.scaling = scaling_box()
        self.scaling.activated.connect(self._scale)
        self.task.activated.connect(self._task_changed)
        self.label.activated.connect(self._label_changed)
        self.weights.activated.connect(self._weights_changed)
        self.positive.activated.connect(self._class_changed)
        self.negative.activated.connect(self._class_changed)

    def _lay_out(self) -> None:
        self._form = QFormLayout()
        self._titles: dict[QComboBox, QLabel] = {}
        for box in (self.task, self.label, self.positive, self.negative, self.weights, self.scaling):
            self._titles[box] = plain_label(box.accessibleName())
            self._form.addRow(self._titles[box], box)
        choices = holder(
            column(
                self._form,
                plain_label("Features"),
                self.features,
                row(self.best, self.every),
            )
        )
        choices.setFixedWidth(20 * self.fontMetrics().height())
        line = self.fontMetrics().lineSpacing()
        self.preview.verticalHeader().setDefaultSectionSize(line + 4)
        self.preview.horizontalHeader().setResizeContentsPrecision(10)
        self.preview.setFixedHeight(5 * (line + 4) + 24)
        self.summary.setFixedHeight(5 * line + round(self.summary.document().documentMargin()) + 1)
        self.summary.setFrameShape(QFrame.Shape.NoFrame)
        self.summary.viewport().setAutoFillBackground(False)
        previews = column(self.file, self.preview, self.plot)
        foot = row(self.summary, self.buttons)
        foot.setStretch(0, 1)
        foot.setAlignment(self.buttons, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(column(row(choices, previews), foot, margin=10))
        self.resize(940, 520)

    def _list_columns(self, table: Table) -> None:
        self._cells, self._features = CellsModel(table, self._theme), FeaturesModel(table)
        self._features.edited.connect(self._features_changed)
        self._suggestion = None
        for each in (self.best, self.every):
            each.hide()
        self.preview.setModel(self._cells)
        self.preview.resizeColumnsToContents()
        self.features.setModel(self._features)
        self._names = QStringListModel(["None", *(shortened(name, 40) for name in table.names)])
        for box in (self.label, self.weights):
            box.setModel(self._names)

    def _read_as(self, task: Task | None, label: int | None) -> None:
        """The features and classes are guessed anew."""
        self._ask(replace(OPENING, task=task, label=label, weights=self._given.weights))

    def _task_changed(self) -> None:
        """A label that was picked is kept, if the task can use it."""
        task = task_named(self.task.currentData())
        self._read_as(task, target_format(task).learned_column(self._given.label))

    def _label_changed(self) -> None:
        """The task is guessed from the new label, unless the user picked one that ignores labels."""
        index = self.label.currentIndex()
        label = index - 1 if index else None
        ignored = replace(self._given, label=label).learned_column is None
        self._read_as(task_for_label(label, self._given.task if ignored else None), label)

    def _weights_changed(self) -> None:
        weights = self.weights.currentIndex() - 1
        features = tuple(at for at in self._given.features if at != weights)
        self._ask(replace(self._given, weights=weights, features=features))

    def _class_changed(self) -> None:
        positive, negative = self.positive.currentData(), self.negative.currentData()
        negative = None if positive in (None, negative) else negative
        self._ask(replace(self._settled(), positive=positive, negative=negative))

    def _settled(self) -> Choice:
        """What was given, and the task and label that are shown."""
        choice = self.proposal.choice if self.proposal else self._given
        label = self._given.label if choice.learned_column is None else choice.learned_column
        return replace(self._given, task=choice.task, label=label)

    def _features_changed(self) -> None:
        self._given = replace(self._settled(), features=tuple(sorted(self._features.checked)))
        if self._given.features:
            self._ask(self._given)
        else:
            self._worker.cancel()
            self._show(Outcome(self._outcome.table, None, problem="no feature is checked"))

    def _suggested(self, every: bool) -> None:
        if suggestion := self._suggestion:
            self._ask(replace(self._settled(), features=suggestion.every if every else suggestion.best))

    def _scale(self) -> None:
        self._scaling_settled, self._scaling = True, self.scaling.currentData()
        self._ask(self._given)

    def _ask(self, given: Choice) -> None:
        self._given = given
        path = self._path
        table = self._outcome.table
        layout = self.file.chosen
        scaling_settled = self._scaling_settled
        if scaling_settled:
            given = replace(given, scaling=self._scaling)

        def job(checkpoint: Checkpoint) -> Outcome:
            read = table if layout == table.layout else read_file(path, checkpoint, layout)
            if not isinstance(read, Table):
                raise UserError("the file is no longer a table")
            return outcome_of(read, given, scaling_settled)

        self._worker.cancel()
        self._worker.submit(job)
        shown = self._outcome  # a newer one can come just as the wait runs out
        if not self._worker.wait(0.05) and self._outcome is shown:
            self.summary.setPlainText("Reading…")

    def accept(self) -> None:
        """Only what is shown is opened, so this waits for a change that is still being worked out."""
        self._opening = not self._worker.idle
        if self.proposal and not self._opening:
            super().accept()

    def _show_failure(self, error: Exception) -> None:
        is_message = isinstance(error, UserError)
        problem = str(error) if is_message else "the program has a fault"
        self._show(Outcome(self._outcome.table, None, problem=problem))
        if not is_message:
            raise error

    def _show(self, outcome: Outcome) -> None:
        if outcome.table is not self._outcome.table:
            self._list_columns(outcome.table)
        self._outcome = outcome
        if proposal := outcome.proposal:
            self._show_choice(proposal)
            summary = proposal.points.summary
            self.summary.setPlainText("\n".join(filter(None, (proposal.points.remarks, f"{summary}."))))
        else:
            self._show_columns(self._given)
            self.summary.setPlainText(f"This cannot be opened: {outcome.problem}.")
        self.buttons.button(QDialogButtonBox.StandardButton.Open).setEnabled(bool(proposal))
        self._draw()
        if self._opening:
            self.accept()

    def _show_columns(self, choice: Choice) -> None:
        if choice.task:
            self.task.setCurrentIndex(self.task.findData(choice.task.name))
        for box, at in ((self.label, choice.label), (self.weights, choice.weights)):
            box.setCurrentIndex(0 if at is None else at + 1)
        self._cells.mark(choice)
        self._features.mark(choice)

    def _show_choice(self, proposal: Proposal) -> None:
        choice = proposal.choice
        points = proposal.points
        self._suggestion = proposal.suggestion
        self._show_columns(choice)
        if choice.features and not self._given.features:
            self.features.scrollTo(self._features.index(choice.features[0]))
        labels = [(shortened(label), label) for label in list(points.classes)[:_LISTED_CLASSES]]
        others = [item for item in labels if item[1] != points.positive]
        several = [("All classes", None)] if 2 < len(labels) <= MAX_CLASSES else []
        rest = [] if len(others) == 1 else [(REST, None)]
        for box, items, chosen in (
            (self.positive, [*several, *labels], points.positive),
            (self.negative, [*rest, *others], points.negative),
        ):
            box.clear()
            for text, value in items:
                box.addItem(text, value)
            box.setCurrentIndex(max(box.findData(chosen), 0))
        self._form.setRowVisible(self.positive, bool(points.document.class_names))
        self._form.setRowVisible(self.negative, points.positive is not None)
        self._titles[self.label].setText(choice.target.column_title)
        self._titles[self.positive].setText("Classes" if points.positive is None else "Class +1")
        self.best.setText(choice.target.suggestion_title)
        for each in (self.best, self.every):
            each.setVisible(
                self._suggestion.best != self._suggestion.every and choice.reads is not Reads.MATRIX
            )
        self._form.setRowVisible(self.scaling, choice.reads is Reads.NUMBERS)
        self.scaling.setCurrentIndex([None, *SCALINGS].index(choice.scaling))

    def _draw(self) -> None:
        figure = Figure((0, 1, 0, 1))
        if (picture := self._outcome.picture) is not None:
            screen = screen_of(picture)
            figure = points_figure(
                picture,
                Viewport.showing(screen.bounds, self.plot.plot_size, screen.equal_scales),
                self._theme,
            )
        self.plot.show_figure(figure, replace(self._theme, scale=1.0))
