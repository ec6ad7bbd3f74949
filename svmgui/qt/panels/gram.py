"""The kernel matrix, linked to the points."""

from PySide6.QtGui import QHideEvent

from svmgui.qt.panels.figure_panel import FigurePanel
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, column
from svmgui.scene.drawing.heat import cell_at
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.text.words import number, subscript
from svmgui.scene.views.space.gram import KernelShade, gram_figure, gram_marks, gram_of
from svmgui.svm.arrays import Array


class GramPanel(FigurePanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "The kernel matrix")
        self.readout = FittingLabel()
        layout = column(self.plot, self.caption, self.readout, margin=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.plot.pressed.connect(self.select_at)

    def refresh(self) -> None:
        solution = self.workspace.solution
        self.ask(solution, lambda _: gram_of(solution))

    def figure(self) -> Figure:
        return gram_figure(self.model, self.plot.plot_size, self.workspace.theme)

    def points_at(self, place: Array) -> list[int]:
        cell = cell_at(place, self.model.matrix.shape) if self.model else None
        return self.model.points[list(cell)].tolist() if cell else []

    def follow_selection(self) -> None:
        selection, gram, document = self.workspace.selection, self.model, self.workspace.document
        text = "Point at a cell to mark its two points."
        if len(document.chosen) <= 2 and document.input_columns:
            text = "Select a point to shade the plane with k(x, ·)."
        if gram:
            self.plot.show_marks(gram_marks(gram, selection.hover, selection.points, self.workspace.theme))
            if len(cell := gram.rows_of(selection.hover)) == 2:
                first, second = (subscript(point + 1) for point in selection.hover)
                text = f"k(x{first}, x{second}) = {number(gram.matrix[cell[0], cell[1]])}"
        self.readout.setText(text)
        shaded = len(selection.points) == 1 and self.isVisible()
        self.workspace.display.set_overlay("gram", KernelShade(int(selection.points[0])) if shaded else None)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.workspace.display.set_overlay("gram", None)
