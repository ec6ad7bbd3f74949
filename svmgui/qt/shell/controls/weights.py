"""The weight of each class."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.qt.shell.controls.field import EditField
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, check_box, column, holder, plain_label, row
from svmgui.scene.text.words import shortened
from svmgui.svm.methods.weights import balanced_factors

_NAME_LETTERS = 40


def class_weights_of(document: Document) -> list[float]:
    """As the fit has them."""
    count, settings = len(document.classes), document.settings
    if not settings.balanced:
        return [*settings.class_weights, *[1.0] * count][:count]
    labels, weights = document.of_training(document.labels), document.of_training(document.point_weights)
    factors = balanced_factors(weights, {label: labels == label for label in range(count)})
    return [factors.get(label, 1.0) for label in range(count)]


def _weight(label: int, document: Document) -> float:
    return float(f"{[*class_weights_of(document), 1.0][min(label, len(document.classes))]:.4g}")


def _weighed(label: int, document: Document, weight: float) -> Document:
    weights = class_weights_of(document)
    weights[label] = weight
    return edits.configure(
        document, balanced=False, class_weights=() if set(weights) == {1} else tuple(weights)
    )


class WeightControl(QWidget):
    """A field for each class's weight, and the switch that balances them."""

    entered = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.balanced = check_box(
            "Balanced", "Weigh the classes so that each counts the same in all", self._balance
        )
        self.fields: list[EditField] = []
        self._classes: tuple[str, ...] = ()
        self._grid = QWidget()
        self._column = column(row(plain_label("Class weights"), STRETCH, self.balanced), self._grid)
        self.setLayout(self._column)

    def _balance(self, on: bool) -> None:
        self._workspace.editor.apply(
            "Balance the classes", edits.configure(self._workspace.document, balanced=on)
        )
        self.follow()

    def follow(self) -> None:
        document = self._workspace.document
        if document.classes != self._classes:
            self._list(document.classes)
        self.balanced.setChecked(document.settings.balanced)
        for field in self.fields:
            field.follow()

    def _list(self, classes: tuple[str, ...]) -> None:
        grid, self.fields, self._classes = QGridLayout(), [], classes
        grid.setContentsMargins(12, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(0, 1)
        for label, name in enumerate(classes):
            tip = "Multiplies C for this class. A point can also have its own Point weight"
            field = EditField(
                self._workspace,
                f"the weight of class {label + 1}",
                tip,
                partial(_weight, label),
                partial(_weighed, label),
            )
            field.entered.connect(self.entered)
            self.fields.append(field)
            title = plain_label(shortened(name, _NAME_LETTERS), wrap=True)
            title.setMinimumWidth(1)  # one long word must not widen the column
            grid.addWidget(title, label, 0)
            grid.addWidget(field, label, 1)
        self._grid.hide()
        self._grid.deleteLater()
        self._grid = holder(grid)
        self._column.addWidget(self._grid)
