"""What of a solution the plane may show. Its pictures, cards and axes all ask here."""

from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.svm.methods.result import Fit


def visible_solution(solution: Solution, screen: Screen) -> Solution | None:
    """None while it is hidden: even the reason why it has no boundary would give an answer away."""
    return solution if screen.revealed else None


def visible_fit(solution: Solution, screen: Screen) -> Fit | None:
    """The machine in focus, if it is solved and not hidden."""
    return solution.fit if visible_solution(solution, screen) and solution.fit.solved else None
