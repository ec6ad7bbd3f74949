"""The views of feature space."""

from functools import partial

from svmgui.document.screen import Layer
from svmgui.scene.views.kind import Drawing, Scene, ViewKind
from svmgui.scene.views.space.bars import weights_figure
from svmgui.scene.views.space.gram import gram_figure, gram_of
from svmgui.scene.views.space.lift import LiftView
from svmgui.scene.views.space.lifting import lifted, lifts_for
from svmgui.scene.views.space.weights import has_weights, weights_of


def _lift(scene: Scene) -> Drawing:
    model = lifted(scene.solution, scene.screen.lift, scene.screen.layers, scene.checkpoint)
    return partial(LiftView.of(model).figure, scene.camera, theme=scene.theme, paths=True)


def _weights(scene: Scene) -> Drawing:
    weights = weights_of(scene.solution, Layer.SOLUTION in scene.screen.layers)
    return partial(weights_figure, weights, theme=scene.theme)


def _gram(scene: Scene) -> Drawing:
    return partial(gram_figure, gram_of(scene.solution), theme=scene.theme)


ROWS = (
    ViewKind("lift", "Lift", _lift, lambda document: bool(lifts_for(document))),
    ViewKind("weights", "Weights", _weights, has_weights),
    ViewKind("gram", "Gram matrix", _gram),
)
