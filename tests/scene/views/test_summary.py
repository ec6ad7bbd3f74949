import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.screen import screen_of
from svmgui.document.solution import solve
from svmgui.scene.drawing.shapes import Mark, Markers
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.plane.views import plane_drawing
from svmgui.scene.views.summary import summary
from svmgui.scene.views.view import Scene


def solved(loss):
    return solve(edits.configure(generate("moons", 30), kernel="linear", C=2.0, hard=False, loss=loss))


@pytest.mark.parametrize(("loss", "cost", "power"), [("hinge", "C Σξ", 1), ("squared", "C Σξ²", 2)])
def test_the_objective_is_the_methods_own(loss, cost, power):
    solution = solved(loss)
    line = next(line for line in summary(solution) if line.name == f"½‖w‖² + {cost}")
    w, slack = solution.fit.w, np.maximum(1 - solution.y * solution.values, 0)
    parts = [w @ w / 2, 2 * (slack**power).sum()]
    assert [float(word) for word in line.text.split()[::2]] == pytest.approx([*parts, sum(parts)], rel=1e-3)


@pytest.mark.parametrize(("loss", "bounded"), [("hinge", True), ("squared", False)])
def test_only_bounded_multipliers_get_squares(loss, bounded):
    solution = solved(loss)
    line = next(line for line in summary(solution) if line.name == "Support vectors")
    assert (
        any(each.name == "Support vectors at C" for each in summary(solution))
        == ("at C" in line.tip)
        == bounded
    )
    figure = plane_drawing(Scene(solution, screen_of(solution.document), THEMES["light"]))((400, 300))
    marked = {each.mark: len(each.places) for each in figure.shapes if isinstance(each, Markers)}
    assert (Mark.AT_BOUND in marked) == bounded
    assert marked[Mark.SUPPORT] + marked.get(Mark.AT_BOUND, 0) == len(solution.fit.support)
