"""The views of feature space: the lifted points, the features' weights and the kernel matrix."""

from collections.abc import Iterator
from functools import partial

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.plot_context import Overlay
from svmgui.scene.views.space.bars import weights_figure
from svmgui.scene.views.space.camera import Camera
from svmgui.scene.views.space.gram import Gram, KernelShade, gram_figure, gram_of
from svmgui.scene.views.space.lift import LiftedPoints
from svmgui.scene.views.space.lifting import lifted, lifts_for, offered_lifts
from svmgui.scene.views.space.weights import Weights, has_weights, weights_of, with_substructures
from svmgui.scene.views.view import Content, Plot, Scene, SolutionUse, View


class LiftView(View[LiftedPoints]):
    """The points raised into a space of two or three dimensions, where a flat cut separates them."""

    name, title, tip = "lift", "Feature space", "The points raised into feature space"
    panel = Panel.KERNEL
    plots = (Plot("Feature space; drag or use the arrow keys to turn it"),)
    uses_solution = SolutionUse.PART
    keywords = ("lift", "kernel trick", "feature map", "φ", "3D")
    needs = "a model with few features, such as two"

    def applies(self, document: Document) -> bool:
        return bool(offered_lifts(document))

    def can_be_exported(self, document: Document) -> bool:
        return bool(lifts_for(document))

    def question(self, scene: Scene) -> object:
        return scene.solution, scene.screen.lift, scene.screen.layers, scene.brief

    def compute(self, scene: Scene) -> Iterator[LiftedPoints]:
        model = lifted(scene.solution, scene.screen.lift, scene.screen.layers, scene.checkpoint)
        yield LiftedPoints.of(model.without_formulas() if scene.brief else model)

    def draw(self, result: LiftedPoints, scene: Scene) -> Content:
        return Content(drawings=[partial(result.figure, Camera(*scene.screen.camera), theme=scene.theme)])

    def draw_on_paper(self, result: LiftedPoints, scene: Scene) -> Content:
        camera = Camera(*scene.screen.camera)
        return Content(drawings=[partial(result.figure, camera, theme=scene.theme, paths=True)])


class WeightsView(View[Weights]):
    """The vector w as bars, wherever the features can be written out."""

    name, title, tip = "weights", "Feature weights", "w: how much each feature counts, and for which side"
    panel = Panel.KERNEL
    plots = (Plot("The weight of each feature"),)
    keywords = ("feature importance", "coefficients", "weight vector", "w", "substructures")
    needs = "a kernel whose features can be listed, such as the linear one"

    def applies(self, document: Document) -> bool:
        return has_weights(document)

    def compute(self, scene: Scene) -> Iterator[Weights]:
        yield with_substructures(weights_of(scene.solution))

    def draw(self, result: Weights, scene: Scene) -> Content:
        return Content(drawings=[partial(weights_figure, result, theme=scene.theme)])


class GramView(View[Gram]):
    """The kernel matrix as a heat map, with its eigenvalues. It shades the plane by one point's row."""

    name, title, tip = "gram", "Gram matrix", "The kernel matrix and its eigenvalues"
    panel = Panel.KERNEL
    plots = (Plot("The kernel matrix"),)
    uses_solution = SolutionUse.NONE
    keywords = ("kernel matrix", "eigenvalues", "Mercer", "positive definite", "similarity")

    def compute(self, scene: Scene) -> Iterator[Gram]:
        yield gram_of(scene.solution)

    def draw(self, result: Gram, scene: Scene) -> Content:
        return Content(drawings=[partial(gram_figure, result, theme=scene.theme, brief=scene.brief)])

    def draws_on_plane(self, screen: Screen, document: Document) -> bool:
        return screen.page == self.name and len(screen.selected) == 1

    def overlay(self, result: Gram, scene: Scene) -> Overlay:
        return KernelShade(scene.screen.selected[0])
