"""The view of Lagrange's method."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from svmgui.scene.views.lagrange import duality
from svmgui.scene.views.lagrange.figure import landscape_figure
from svmgui.scene.views.lagrange.landscape import Landscape, landscape_of
from svmgui.scene.views.mathematics.markup import escaped, line
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.view import Content, Plot, Scene, SolutionUse, View


class LagrangeView(View[Landscape | None]):
    """L = F + λG for typed F and G. Its result is None for the SVM with one weight, which needs no search."""

    name, title, tip = "lagrange", "Lagrange", "Lagrange's method as a picture, for any F and G"
    panel = Panel.THEORY
    plots = (
        Plot("L against w", with_axes=True, with_legend=True),
        Plot("Lagrange's method; the arrow keys move the point", with_axes=True, with_legend=True),
    )
    keywords = ("Lagrange's method", "constrained optimization", "gradients", "min-max", "weak duality")
    uses_solution = SolutionUse.NONE
    waits_for_fit = False

    def question(self, scene: Scene) -> object:
        settings = scene.screen.lagrange
        return settings.svm, settings.objective, settings.constraint, settings.inequality, settings.extent

    def compute(self, scene: Scene) -> Iterator[Landscape | None]:
        settings = scene.screen.lagrange
        yield None if settings.svm else landscape_of(settings, scene.checkpoint)

    def draw(self, result: Landscape | None, scene: Scene, on_paper: bool = False) -> Content:
        settings = scene.screen.lagrange
        if result is None:
            figures = (duality.primal_figure, duality.dual_figure)
            return Content(drawings=[partial(each, settings.alpha, scene.theme) for each in figures])
        point = np.array(settings.point, float)
        return Content(
            drawings=[None, partial(landscape_figure, result, point, scene.theme, on_paper=on_paper)]
        )

    def draw_on_paper(self, result: Landscape | None, scene: Scene) -> Content:
        statement = duality.STATEMENT
        if result is not None:
            problem = result.problem
            relation = "≤" if problem.inequality else "="
            statement = f"Minimize F = {problem.F.text} with G = {problem.G.text} {relation} 0.\nL = F + λG"
        text = "".join(line(escaped(part)) for part in statement.splitlines())
        return replace(self.draw(result, scene, on_paper=True), text=text)
