"""Which columns the model uses, and how they are scaled."""

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QStringListModel,
    Qt,
)
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from svmgui.document import edits
from svmgui.qt.commands.data_menu import set_scaling
from svmgui.qt.shell.controls.titles import beside
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import STRETCH, button, column, combo_box, described, plain_label, row
from svmgui.qt.widgets.indicators import indicator_style
from svmgui.qt.widgets.scaling import scaling_box
from svmgui.scene.text.words import shortened
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.scaling import SCALINGS


class ColumnControl(QWidget):
    """A button that counts the features in use, and the choice of their scaling."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.choose = button("Features", "Choose the columns that the model uses", self._ask)
        self.choose.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.scaling = scaling_box()
        self.scaling.activated.connect(self._scale)
        self.setLayout(column(beside("Features", self.choose), beside("Scaling", self.scaling)))

    def _ask(self) -> None:
        dialogs.run(ColumnDialog(self.window(), self._workspace))

    def _scale(self) -> None:
        set_scaling(self._workspace, self.scaling.currentData())
        self.follow()

    def follow(self) -> None:
        document = self._workspace.document
        usable = len(document.column_names) - (document.target_column is not None)
        self.choose.setText(f"{len(document.input_columns):,} of {usable:,}…")
        self.scaling.setCurrentIndex([None, *SCALINGS].index(document.scaling_kind))


class _TickDelegate(QStyledItemDelegate):
    """Shows a selected row with a tick, since a highlight does not say that a click toggles it."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        selected = QStyle.StateFlag.State_Selected
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
        option.checkState = Qt.CheckState.Checked if option.state & selected else Qt.CheckState.Unchecked
        option.state &= ~selected


class ColumnDialog(QDialog):
    """The dialog that chooses the features, and any column to predict."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace, document = workspace, workspace.document
        self.setWindowTitle("Features")
        names = [shortened(name, 60) for name in document.column_names]
        self.list = described(
            QListView(uniformItemSizes=True), "Columns", "Click a column to use it, or not to"
        )
        self.list.setModel(QStringListModel(names, self))
        self.list.setItemDelegate(_TickDelegate(self.list))
        self.list.setStyle(indicator_style())
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setSelectionMode(QListView.SelectionMode.MultiSelection)
        self.list.setEnabled(document.reads is Reads.NUMBERS)
        self.target = combo_box("Predict", "The column that regression predicts")
        self.count = plain_label(muted=True)
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.all = button("All", "Use every column", self.list.selectAll)
        self.none = button("None", "Start from no column", self.list.clearSelection)
        layout = column(row(self.count, STRETCH, self.all, self.none), self.list, self.buttons, margin=12)
        if document.target_column is not None:
            self.target.addItems(names)
            self.target.setCurrentIndex(document.target_column)
            self.target.activated.connect(self._count)
            layout.insertLayout(0, row(plain_label("Predict"), self.target))
        self.setLayout(layout)
        self.resize(380, 440)
        self._select(document.input_columns)
        self.list.selectionModel().selectionChanged.connect(self._count)
        self._count()

    def _select(self, columns: tuple[int, ...]) -> None:
        """In runs, since Qt is slow with thousands of separate rows."""
        model, runs, used = self.list.model(), QItemSelection(), set(columns)
        firsts = sorted(at for at in used if at - 1 not in used)
        for first, last in zip(firsts, sorted(at for at in used if at + 1 not in used), strict=True):
            runs.select(model.index(first, 0), model.index(last, 0))
        self.list.selectionModel().select(runs, QItemSelectionModel.SelectionFlag.Select)

    @property
    def _features(self) -> list[int]:
        runs = self.list.selectionModel().selection().toList()
        return sorted(
            {at for run in runs for at in range(run.top(), run.bottom() + 1)} - {self.target.currentIndex()}
        )

    def _count(self) -> None:
        self.count.setText(f"{len(self._features):,} chosen")
        ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        ok.setEnabled(bool(self._features) or not self.list.isEnabled())

    def accept(self) -> None:
        document = self._workspace.document
        target = self.target.currentIndex() if self.target.count() else document.target
        chosen = edits.use_columns(document, self._features, None if target in self._features else target)
        if chosen.chosen != document.chosen:
            self._workspace.editor.apply("Choose the features", chosen, reveals=True)
        super().accept()
