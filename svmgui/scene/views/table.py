"""Each view by name, as a figure for any page size: what `export` writes."""

from collections import deque
from collections.abc import Callable

from svmgui.document.model import View
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.gram import gram_figure, gram_of
from svmgui.scene.views.lift import Camera, lift_figure, lifted
from svmgui.scene.views.plane.figure import plane_figure
from svmgui.scene.views.plane.overlays import Extras
from svmgui.scene.views.tuning import map_figure, path_figure
from svmgui.svm.analysis.tuning import accuracy_map, c_path
from svmgui.svm.arrays import Checkpoint, never_cancel

VIEW_TITLES = {
    "plane": "Plane",
    "lift": "Lift",
    "gram": "Gram matrix",
    "path": "Path over C",
    "map": "Accuracy map",
}
Drawing = Callable[[tuple[float, float]], Figure]
"""A figure for a plot area of a given size."""


def drawing_of(
    name: str,
    solution: Solution,
    view: View,
    theme: Theme,
    extras: Extras | None = None,
    camera: Camera | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> Drawing:
    """Does the view's slow work now."""
    document = solution.document
    (X, y), settings = document.training, document.settings
    if name == "lift":
        model = lifted(solution, view.lift, checkpoint)
        return lambda size: lift_figure(model, camera or Camera(), size, theme)
    if name == "gram":
        gram = gram_of(document)
        return lambda size: gram_figure(gram, size, theme)
    if name == "path":
        (path,) = deque(c_path(X, y, settings.kernel_function, checkpoint), 1)
        return lambda size: path_figure(path, settings, size, theme)
    if name == "map":
        (accuracy,) = deque(accuracy_map(X, y, settings.kernel_function, checkpoint), 1)
        return lambda size: map_figure(accuracy, settings, size, theme)
    return lambda size: plane_figure(
        solution,
        Viewport.showing(view.bounds, size, view.equal_scales, theme.scale),
        view,
        theme,
        extras or Extras(),
    )
