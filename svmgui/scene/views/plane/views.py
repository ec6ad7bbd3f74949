"""The main picture as a view."""

from collections.abc import Iterator

from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.plane.feature_projection import project
from svmgui.scene.views.plane.figure import figure_on
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.scene.views.view import Content, Drawing, Plot, Scene, Size, SolutionUse, View


def plane_drawing(scene: Scene) -> Drawing:
    solution, screen, theme = scene.solution, scene.screen, scene.theme
    projection = project(solution, screen, scene.extras.street, scene.checkpoint)

    def figure(size: Size) -> Figure:
        viewport = projection.viewport(screen, size, theme.scale)
        return figure_on(PlotContext(solution, projection, viewport, screen, theme), scene.extras)

    return figure


class PlaneView(View[Drawing]):
    """The points with the boundary. The window draws it on the canvas, so only exports use this."""

    name, title = "plane", "Plane"
    plots = (Plot("The plane", with_axes=True, with_legend=True),)
    uses_solution = SolutionUse.PART
    shows_plane = True

    def compute(self, scene: Scene) -> Iterator[Drawing]:
        yield plane_drawing(scene)

    def draw(self, result: Drawing, scene: Scene) -> Content:
        return Content(drawings=[result])
