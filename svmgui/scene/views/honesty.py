"""What holds for every view, in the window and on paper: when it is withheld, and when it is warned of."""

from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.scene.views.view import Result, Scene, SolutionUse, View
from svmgui.svm.methods.status import Status

_WARNINGS = {
    Status.STATIONARY: "⚠ The fit is stationary, and may not be the optimum.",
    Status.INEXACT: "⚠ The fit is not a certified optimum.",
}


def is_hidden(view: View[Result], screen: Screen) -> bool:
    """Whether the view would give away a solution that the screen hides."""
    return view.uses_solution is SolutionUse.WHOLE and not screen.revealed


def warning_for(view: View[Result], scene: Scene) -> str:
    """The line that stands above a view of a fit that is not certified as optimal; otherwise nothing."""
    if view.uses_solution is SolutionUse.NONE or not scene.screen.revealed:
        return ""
    return _warning_of(scene.solution)


def _warning_of(solution: Solution) -> str:
    has_function = solution.worst.fit.solved  # without one, the view itself says why it is empty
    return _WARNINGS.get(solution.status, "") if has_function else ""
