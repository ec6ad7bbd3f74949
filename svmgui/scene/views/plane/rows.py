"""The views of the plane."""

from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.kind import Drawing, Scene, ViewKind
from svmgui.scene.views.plane.feature_projection import project
from svmgui.scene.views.plane.figure import figure_on
from svmgui.scene.views.plane.plot_context import PlotContext


def plane_drawing(scene: Scene) -> Drawing:
    solution, screen, theme = scene.solution, scene.screen, scene.theme
    projection = project(solution, screen, scene.extras.street, scene.checkpoint)

    def figure(size: tuple[float, float]) -> Figure:
        viewport = projection.viewport(screen, size, theme.scale)
        return figure_on(PlotContext(solution, projection, viewport, screen, theme), scene.extras)

    return figure


ROWS = (ViewKind("plane", "Plane", plane_drawing),)
