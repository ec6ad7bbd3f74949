"""The page widget of each view. A view that is not listed has no controls, and gets the plain `Page`."""

from importlib import import_module
from typing import Any

from svmgui.qt.panels.page import Page
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.views.view import View

# By the view's name, or by its tab if all the views there share a class.
# Each is imported when it is first shown, to keep start-up short.
_PAGE_CLASSES = {
    "points": "points.page.PointsPage",
    "primal": "mathematics.PrimalPage",
    "derivation": "mathematics.DerivationPage",
    "qp": "mathematics.QPPage",
    "loss": "mathematics.LossPage",
    "lagrange": "lagrange.LagrangePage",
    "line": "by_hand.your_line.LinePage",
    "alpha": "by_hand.multipliers.MultipliersPage",
    "probe": "by_hand.probe.ProbePage",
    "Algorithms": "by_hand.algorithms.AlgorithmPage",
    "lift": "lift.LiftPage",
    "weights": "weights.WeightsPage",
    "gram": "gram.GramPage",
    "errors": "evaluation.errors.ErrorsPage",
    "curve": "evaluation.ranges.CurvePage",
    "path": "evaluation.ranges.PathPage",
    "map": "evaluation.ranges.MapPage",
    "trials": "evaluation.trials.TrialsPage",
    "learning": "evaluation.trials.LearningCurvePage",
    "compare": "evaluation.compare.ComparePage",
}


def page_for(view: View[Any], workspace: Workspace) -> Page[Any]:
    path = _PAGE_CLASSES.get(view.name) or _PAGE_CLASSES.get(view.tab)
    if path is None:
        return Page(workspace, view)
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"svmgui.qt.panels.{module}"), name)(workspace, view)
