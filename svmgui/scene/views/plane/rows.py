"""The views of the plane."""

from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.kind import Drawing, Scene, ViewKind
from svmgui.scene.views.plane.feature_projection import project
from svmgui.scene.views.plane.figure import figure_on
from svmgui.scene.views.plane.plot_context import PlotContext


def plane_drawing(scene: Scene) -> Drawing:
    solution, view, theme = scene.solution, scene.view, scene.theme
    projection = project(solution, view, scene.extras.street, scene.checkpoint)

    def figure(size: tuple[float, float]) -> Figure:
        viewport = projection.viewport(view, size, theme.scale)
        return figure_on(PlotContext(solution, projection, viewport, view, theme), scene.extras)

    return figure


ROWS = (ViewKind("plane", "Plane", plane_drawing),)
