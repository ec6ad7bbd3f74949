"""Choosing a table's columns and classes, with a preview of the result."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from svmgui.document.model import Document
from svmgui.document.view import ranges_differ_widely, view_of
from svmgui.files.tables.choice import REST, Choice, Points, extract, guess_choice, is_plain
from svmgui.files.tables.guess import MOST_CLASSES, feature_columns
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.session import Imported
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import check_box, column, combo_box, described, holder, plain_label, row
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import counted, shortened
from svmgui.scene.views.plane.figure import points_figure
from svmgui.svm.arguments import MOST_POINTS
from svmgui.svm.methods.labels import sorted_labels

_PREVIEW_ROWS, _PREVIEW_COLUMNS, _PREVIEW_POINTS = 40, 60, 3_000


def choose_points(parent: QWidget, source: Imported, theme: Theme) -> tuple[Choice, Points] | None:
    """A plain file needs no dialog, unless the user has come back to choose again."""
    table, choice = source.table, source.choice
    if choice is None:
        if len(feature_columns(table, None)) < 2 or len(table.columns) < 3:
            raise ValueError("it needs two columns of numbers and a column of classes")
        choice, points = dialogs.with_progress(
            parent, "Looking at the columns…", lambda _: _first_guess(source)
        )
        if is_plain(table, points):
            return choice, points
        choice = replace(choice, standardize=ranges_differ_widely(points.X))
    dialog = ImportDialog(parent, source, choice, theme)
    return (dialog.choice, extract(table, dialog.choice)) if dialogs.run(dialog) else None


def _first_guess(source: Imported) -> tuple[Choice, Points]:
    choice = guess_choice(source.table)
    if len(choice.features) < 2:
        raise ValueError("it needs two columns of numbers besides the classes")
    return choice, extract(source.table, choice)


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, source: Imported, choice: Choice, theme: Theme) -> None:
        super().__init__(parent)
        self._table, self._theme, self.choice = source.table, theme, choice
        self._sample: Document | None = None  # what the plot shows
        self.setWindowTitle(f"Import {source.path.name}")
        names = [(shortened(name, 40), at) for at, name in enumerate(self._table.names)]
        numeric = [item for item, each in zip(names, self._table.columns, strict=True) if each.numeric]
        self.across = combo_box("Horizontal", "The feature on the horizontal axis", numeric)
        self.up = combo_box("Vertical", "The feature on the vertical axis", numeric)
        self.label = combo_box("Label", "The column that holds each row's class", names)
        self.positive = combo_box("Class +1", "The label that becomes +1")
        self.negative = combo_box("Class −1", "The label that becomes −1; rows of other labels are left out")
        self.standardize = check_box(
            "Standardize", "Scale each feature to mean 0 and deviation 1", lambda _: self._update()
        )
        self.summary = plain_label(wrap=True)
        self.plot = FigureView("Preview of the points")
        self.preview = self._preview()
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._lay_out()
        for box, at in zip((self.across, self.up, self.label), (*choice.features, choice.label), strict=True):
            box.setCurrentIndex(box.findData(at))
        self.standardize.setChecked(choice.standardize)
        self._list_classes(choice)
        self.across.activated.connect(self._features_changed)
        self.up.activated.connect(self._features_changed)
        self.label.activated.connect(
            lambda: self._list_classes(Choice(self.choice.features, self.label.currentData()))
        )
        self.positive.activated.connect(lambda: self._class_changed(self.positive, self.negative))
        self.negative.activated.connect(lambda: self._class_changed(self.negative, self.positive))
        self.plot.resized.connect(self._draw)

    def _lay_out(self) -> None:
        form = QFormLayout()
        for box in (self.across, self.up, self.label, self.positive, self.negative):
            form.addRow(box.accessibleName(), box)
        form.addRow("", self.standardize)
        form.addRow(self.summary)
        choices = holder(form)
        choices.setFixedWidth(320)
        self.setLayout(column(self.preview, row(choices, self.plot), self.buttons, margin=12))
        self.resize(880, 620)

    def _preview(self) -> QTableWidget:
        columns, lines = self._table.columns[:_PREVIEW_COLUMNS], self._table.lines[:_PREVIEW_ROWS]
        preview = described(QTableWidget(len(lines), len(columns)), "The file's first rows, by line number")
        preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        preview.setTabKeyNavigation(False)
        preview.setHorizontalHeaderLabels([shortened(each.name) for each in columns])
        preview.setVerticalHeaderLabels(list(map(str, lines)))
        preview.verticalHeader().setDefaultSectionSize(22)
        for at, each in enumerate(columns):
            for line in range(len(lines)):
                preview.setItem(line, at, QTableWidgetItem(shortened(each.label(line))))
        preview.resizeColumnsToContents()
        preview.setFixedHeight(190)
        return preview

    def _list_classes(self, choice: Choice) -> None:
        labels = sorted_labels(set(self._table.columns[choice.label].labels) - {""})[:MOST_CLASSES]
        for box in (self.positive, self.negative):
            box.clear()
            for label in labels:
                box.addItem(shortened(label), label)
        if len(labels) != 2:
            self.negative.insertItem(0, REST, None)
        with suppress(ValueError):
            points = extract(self._table, choice)
            self.positive.setCurrentIndex(self.positive.findData(points.positive))
            self.negative.setCurrentIndex(max(self.negative.findData(points.negative), 0))
        self._update()

    def _class_changed(self, changed: QComboBox, other: QComboBox) -> None:
        if changed.currentData() == other.currentData():
            other.setCurrentIndex(int(other.currentIndex() == 0))
        self._update()

    def _features_changed(self) -> None:
        with suppress(ValueError):
            self.standardize.setChecked(
                ranges_differ_widely(extract(self._table, replace(self._chosen(), standardize=False)).X)
            )
        self._update()

    def _chosen(self) -> Choice:
        features = (self.across.currentData(), self.up.currentData())
        classes = (self.positive.currentData(), self.negative.currentData())
        return Choice(features, self.label.currentData(), *classes, self.standardize.isChecked(), MOST_POINTS)

    def _update(self) -> None:
        self.choice, self._sample = self._chosen(), None
        try:
            points = extract(self._table, replace(self.choice, sample=None))
        except ValueError as problem:
            self.summary.setText(f"This cannot be opened: {problem}.")
        else:
            count, positives = len(points.y), int((points.y > 0).sum())
            text = (
                f"{counted(count, 'point')}: {positives:,} of class +1 and {count - positives:,} of class −1."
            )
            if count > MOST_POINTS:
                text += f" The limit is {MOST_POINTS:,}, so Open takes a random sample of that many."
            self.summary.setText(f"{text} {points.remarks}")
            self._sample = points.sampled(_PREVIEW_POINTS).document()
        self.buttons.button(QDialogButtonBox.StandardButton.Open).setEnabled(self._sample is not None)
        self._draw()
        for line in range(self.preview.rowCount()):
            for at in range(self.preview.columnCount()):
                color = self._theme.accent if at == self.choice.label else self._theme.positive
                chosen = at == self.choice.label or at in self.choice.features
                if item := self.preview.item(line, at):
                    item.setBackground(QColor(self._theme.wash(color, 0.15 * chosen)))

    def _draw(self) -> None:
        figure = Figure((0, 1, 0, 1))
        if self._sample is not None:
            view = view_of(self._sample)
            viewport = Viewport.showing(view.bounds, self.plot.plot_size, view.equal_scales)
            figure = points_figure(self._sample, viewport, self._theme)
        self.plot.show_figure(figure, replace(self._theme, scale=1.0))
