"""The main picture on the screen. Its points are the newest, even while their fit is on its way."""

from dataclasses import replace

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView

from svmgui.qt.plane.axis_chooser import has_choice
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.render.items import POINTS, UNDER, MarkItems, PaintedLayer
from svmgui.qt.render.painter import Painter
from svmgui.qt.render.point_layer import PointLayer
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.drawing.marks import cloud_of, selection_marks
from svmgui.scene.drawing.shapes import Cloud, Grid, Shape
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.plane.figure import bare_figure
from svmgui.scene.views.plane.projection import Section

_STALE_OPACITY = 0.3


class Picture(FigureView):
    """The widget that paints the latest figure of the plane, with the selection over it."""

    has_items = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Plane of points")
        self.workspace, box = workspace, self.getViewBox()
        self.marked, self._points = MarkItems(box), PointLayer()
        self._layers = [
            PaintedLayer(box, UNDER, self._paint_under),
            PaintedLayer(box, POINTS, self._paint_points),
        ]
        self._under: list[Shape] = []
        self._over: list[Shape] = []
        self._cloud: Cloud | None = None
        self._followed: object = None
        self._covered: Viewport | None = None
        # Every frame repaints the whole plot, so Qt need not work out what has changed.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        for frame in (self.plotItem, box):
            frame.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self.resized.connect(lambda: workspace.display.set_plot_size(self.plot_size))
        for signal in (workspace.display.changed, workspace.editor.document_changed, workspace.fitter.solved):
            signal.connect(self._follow)
        workspace.selection.lit.connect(
            lambda: workspace.display.set_extras(lit=workspace.selection.highlight)
        )
        for signal in (workspace.selection.changed, workspace.selection.probed, workspace.state_changed):
            signal.connect(self.repaint_plot)

    @property
    def mapping(self) -> Viewport:
        return self.workspace.display.viewport

    def _follow(self) -> None:
        workspace, fitter, viewport = self.workspace, self.workspace.fitter, self.mapping
        projection, document = workspace.display.projection, workspace.document
        if self._followed == (
            state := (projection, document, fitter.figure, fitter.busy, viewport, workspace.theme)
        ):
            return
        self._followed = state
        fits = fitter.figure is not None and fitter.frame == projection.frame
        figure = (
            fitter.figure if fitter.figure and fits else bare_figure(projection, viewport, workspace.theme)
        )
        self._cloud = cloud = next(shape for shape in figure.shapes if isinstance(shape, Cloud))
        if isinstance(projection, Section) and cloud.places is not projection.places:
            self._cloud = replace(cloud_of(document, projection.places, viewport), faint=cloud.faint)
            if cloud.growth is not None and len(cloud.growth) == len(document):
                self._cloud = replace(self._cloud, growth=cloud.growth)
        self.title_ending = " ▾" if has_choice(workspace) else ""
        self.show_figure(replace(figure, axes=projection.axes), workspace.theme)

    def prepare_items(self) -> None:
        if self._covered != (viewport := self.mapping):
            self._covered = viewport
            self.marked.cover(viewport)
            for layer in self._layers:
                layer.cover(viewport)
        self._under, self._over = self.marked.take(
            self.figure.shapes, viewport, self.theme, self.devicePixelRatioF(), self._opacity
        )

    @property
    def _opacity(self) -> float:
        return _STALE_OPACITY if self.workspace.fitter.busy else 1.0

    def _paint_under(self, qt: QPainter) -> None:
        painter = Painter(qt, self.mapping, self.theme, screen=True)
        for shape in self._under:
            qt.setOpacity(1 if isinstance(shape, Grid) else self._opacity)
            painter.draw([shape])
            if isinstance(shape, Grid) and self.workspace.tool_state.snap:
                painter.snap_grid()

    def _paint_points(self, qt: QPainter) -> None:
        if self._cloud:
            self._points.draw(Painter(qt, self.mapping, self.theme, screen=True), self._cloud)

    def paint_plot(self, painter: Painter) -> None:
        selection, places = self.workspace.selection, self.workspace.display.projection.places
        painter.qt.setOpacity(self._opacity)
        painter.draw(self._over)
        painter.qt.setOpacity(1)
        if self._cloud and (len(selection.points) or selection.hover):
            painter.draw(
                selection_marks(places, self._cloud.radius, selection.points, selection.hover, self.theme)
            )
        painter.draw([*self.marks, *self.helpers()])

    def helpers(self) -> list[Shape]:
        return []
