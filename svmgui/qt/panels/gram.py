"""The kernel matrix, linked to the points."""

from svmgui.qt.panels.page import Page
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel
from svmgui.scene.drawing.heat import cell_at
from svmgui.scene.text.words import number, subscript
from svmgui.scene.views.space.gram import Gram, gram_marks
from svmgui.scene.views.view import View
from svmgui.svm.arrays import Array


class GramPage(Page[Gram]):
    """The kernel matrix, in which a cell under the mouse marks its two points and tells its value."""

    def __init__(self, workspace: Workspace, view: View[Gram]) -> None:
        super().__init__(workspace, view)
        self.readout = FittingLabel()
        self.footer.addWidget(self.readout, 1)
        self.plot.pressed.connect(self.select_at)

    def points_at(self, place: Array) -> list[int]:
        gram = self.result
        cell = cell_at(place, gram.matrix.shape) if gram else None
        return gram.points[list(cell)].tolist() if gram and cell else []

    def show_selection(self) -> None:
        selection, gram, document = self.workspace.selection, self.result, self.workspace.document
        text = "Point at a cell to mark its two points."
        if len(document.chosen) <= 2 and document.input_columns:
            text = "Select a point to shade the plane with k(x, ·)."
        if gram and len(cell := gram.rows_of(selection.hover)) == 2:
            first, second = (subscript(point + 1) for point in selection.hover)
            text = f"k(x{first}, x{second}) = {number(gram.matrix[cell[0], cell[1]])}"
        self.readout.setText(text)
        theme = self.workspace.theme
        self.plot.show_marks(gram_marks(gram, selection.hover, selection.points, theme) if gram else [])
