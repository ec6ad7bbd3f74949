"""The table, with what can be done to it."""

import numpy as np
from PySide6.QtCore import Qt

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.screen import Layer
from svmgui.errors import UserError
from svmgui.qt.panels.page import Page
from svmgui.qt.panels.points.points_model import NUMBER
from svmgui.qt.panels.points.points_table import PointsTable
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, button, check_box, row
from svmgui.scene.views.view import View
from svmgui.svm.kernels.protocol import Reads


class PointsPage(Page[None]):
    """The editable table of points."""

    def __init__(self, workspace: Workspace, view: View[None]) -> None:
        super().__init__(workspace, view)
        self.table = PointsTable(workspace)
        self.add = button(
            "Add a row",
            "Add a point, then type it; Tab moves on, and from the last cell starts a new row",
            self._add_row,
        )
        self.weights = check_box("Point weights", "Show each point's weight, to edit it", self._show_weights)
        tip = "Write 4/9 for 0.4444, where the fraction is proved to be exact"
        self.fractions = check_box(
            "Fractions", tip, lambda on: workspace.editor.set_layer(Layer.FRACTIONS, on)
        )
        self.header.addWidget(self.table)
        self.body.setStretchFactor(self.header, 1000)
        self.footer.addLayout(row(self.add, STRETCH, self.weights, self.fractions))
        # The document with a row that Tab has added, while nothing has been typed into it.
        self._blank: Document | None = None
        self.table.horizontalHeader().sortIndicatorChanged.connect(workspace.views.schedule)
        self.table.left_cell.connect(self._leave_cell)
        self.table.ran_out.connect(lambda: self._add_row(offered=True))

    def show_controls(self) -> None:
        document = self.workspace.document
        self.table.points.with_weights = self.workspace.screen.weights_column
        self.table.follow()
        self.add.setEnabled(document.reads is not Reads.MATRIX)
        self.fractions.setChecked(Layer.FRACTIONS in self.workspace.screen.layers)
        self.weights.setChecked(self.table.points.with_weights or document.weights is not None)
        self.weights.setEnabled(document.weights is None)

    def show_selection(self) -> None:
        self.table.mirror_selection()

    def _show_weights(self, shown: bool) -> None:
        self.workspace.editor.set_screen(weights_column=shown)

    def _with_new_row(self) -> Document:
        document, label = self.workspace.document, self.workspace.tool_state.label
        if document.reads is Reads.TEXTS:
            return edits.add_texts(document, [""], label)
        middle = np.median(document.X, axis=0) if len(document) else np.zeros(len(document.column_names))
        return edits.add(document, [float(f"{value:.2g}") for value in middle], label)

    def _add_row(self, offered: bool = False) -> None:
        workspace, table = self.workspace, self.table
        try:
            if not workspace.editor.apply("Add point", self._with_new_row()):
                return
        except UserError as refusal:
            workspace.warned.emit(f"{refusal}.")
            return
        self._blank = workspace.document if offered else None
        table.follow()
        table.sortByColumn(NUMBER, Qt.SortOrder.AscendingOrder)  # so that the row stays put
        table.type_into(table.points.index(len(workspace.document) - 1, table.entered_columns[0]))

    def _leave_cell(self, kept: bool) -> None:
        """One Tab too many must not leave a stray point in the exercise."""
        blank, self._blank = self._blank, None
        if blank is self.workspace.document and not kept:
            self.workspace.editor.undo()
        self.workspace.views.schedule()
