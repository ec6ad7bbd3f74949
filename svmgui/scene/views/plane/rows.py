"""The views of the plane."""

from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.kind import Drawing, Scene, ViewKind
from svmgui.scene.views.plane.figure import plane_figure


def _plane(scene: Scene) -> Drawing:
    def figure(size: tuple[float, float]) -> Figure:
        viewport = Viewport.showing(scene.view.bounds, size, scene.view.equal_scales, scene.theme.scale)
        return plane_figure(scene.solution, viewport, scene.view, scene.theme, scene.extras)

    return figure


ROWS = (ViewKind("plane", "Plane", _plane),)
