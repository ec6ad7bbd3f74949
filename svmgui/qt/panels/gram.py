"""The kernel matrix, linked to the points."""

from PySide6.QtGui import QHideEvent

from svmgui.qt.panels.figure_panel import FigurePanel
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import FittingLabel, column
from svmgui.scene.drawing.heat import cell_at
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.text.words import number, subscript
from svmgui.scene.views.space.gram import gram_figure, gram_marks, gram_of
from svmgui.svm.arrays import Array


class GramPanel(FigurePanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "The kernel matrix")
        self.readout = FittingLabel()
        layout = column(self.plot, self.readout, self.caption, margin=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.plot.hovered.connect(lambda place: workspace.pointing.point_at(*self._points_at(place)))
        self.plot.pressed.connect(lambda place: workspace.pointing.select(self._points_at(place)[:1]))

    def refresh(self) -> None:
        document = self.workspace.document
        self.ask(document, lambda _: gram_of(document))

    def figure(self) -> Figure:
        return gram_figure(self.model, self.plot.plot_size, self.workspace.theme)

    def _points_at(self, place: Array) -> list[int]:
        cell = cell_at(place, self.model.matrix.shape) if self.model else None
        return self.model.points[list(cell)].tolist() if cell else []

    def follow_pointing(self) -> None:
        workspace, document = self.workspace, self.workspace.document
        if self.model:
            self.plot.show_marks(
                gram_marks(
                    self.model, workspace.pointing.hover, workspace.pointing.selection, workspace.theme
                )
            )
        text = "Select a point to shade the plane with k(x, ·)."
        if len(workspace.pointing.hover) == 2:
            first, second = workspace.pointing.hover
            value = document.settings.kernel_function(document.X[[first]], document.X[[second]])[0, 0]
            text = f"k(x{subscript(first + 1)}, x{subscript(second + 1)}) = {number(value)}"
        self.readout.setText(text)
        self._shade(
            int(workspace.pointing.selection[0])
            if len(workspace.pointing.selection) == 1 and self.isVisible()
            else None
        )

    def _shade(self, point: int | None) -> None:
        if point != self.workspace.display.extras.probe:
            self.workspace.display.set_extras(probe=point)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._shade(None)
