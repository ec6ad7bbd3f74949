"""The views of feature space."""

from svmgui.scene.views.kind import Drawing, Scene, ViewKind
from svmgui.scene.views.space.gram import gram_figure, gram_of
from svmgui.scene.views.space.lift import lift_figure, lifted


def _lift(scene: Scene) -> Drawing:
    model = lifted(scene.solution, scene.view.lift, scene.checkpoint)
    return lambda size: lift_figure(model, scene.camera, size, scene.theme)


def _gram(scene: Scene) -> Drawing:
    gram = gram_of(scene.solution.document)
    return lambda size: gram_figure(gram, size, scene.theme)


ROWS = (ViewKind("lift", "Lift", _lift), ViewKind("gram", "Gram matrix", _gram))
