"""The views that judge a model."""

from collections import deque

from svmgui.scene.views.kind import Drawing, Scene, ViewKind
from svmgui.scene.views.tuning.figures import map_figure, path_figure
from svmgui.svm.analysis.tuning import accuracy_map, c_path


def _path(scene: Scene) -> Drawing:
    document = scene.solution.document
    (path,) = deque(c_path(*document.training, document.kernel, scene.checkpoint), 1)
    return lambda size: path_figure(path, document.settings, size, scene.theme)


def _map(scene: Scene) -> Drawing:
    document = scene.solution.document
    (accuracy,) = deque(accuracy_map(*document.training, document.kernel, scene.checkpoint), 1)
    return lambda size: map_figure(accuracy, document.settings, size, scene.theme)


ROWS = (ViewKind("path", "Path over C", _path), ViewKind("map", "Accuracy map", _map))
