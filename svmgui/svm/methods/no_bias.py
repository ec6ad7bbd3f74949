"""The methods with b fixed at 0, so that f(x) = w·φ(x). Their duals have no equality.

With squared slack and ε = 0, the regression is kernel ridge regression as it is usually stated.
"""

from dataclasses import replace

from svmgui.svm.arrays import Array
from svmgui.svm.methods.c_svc import CSVC
from svmgui.svm.methods.epsilon_svr import EpsilonSVR
from svmgui.svm.methods.method import Hyperparameters, Method
from svmgui.svm.methods.presentation import Lagrangian, Notation, Script
from svmgui.svm.methods.squared_slack import SquaredCSVC, SquaredSVR
from svmgui.svm.solver.problem import Problem

# What a method's code says of its equality, in Python and in R, and what it says without one.
_WITHOUT_EQUALITY = {
    ",  sum(a_i y_i) = 0": "",
    ",  sum(beta) = 0": "",
    "with   sum(beta) = 0": "with no constraint",
    ", [0]": ", []",
    ", 0)": ", NULL)",
    ", 0, ": ", NULL, ",
}


def _script(plain: Script) -> Script:
    """LIBSVM always has a bias, so none of its estimators fits."""
    python, r = plain.python, plain.r
    for old, new in _WITHOUT_EQUALITY.items():
        python, r = python.replace(old, new), r.replace(old, new)
    return Script(None, python, r)


class NoBias(Method):
    """What fixing b at 0 changes in the method that follows it among a class's bases."""

    fit_intercept, origin_matters = False, True

    def problem(self, given: Hyperparameters, y: Array, weights: Array) -> Problem:
        return replace(super().problem(given, y, weights), totals=())  # type: ignore[safe-super]

    def lagrangian(self, the: Notation) -> Lagrangian:
        plain = super().lagrangian(the)  # type: ignore[safe-super]
        return replace(plain, aim=f"{plain.aim} There is no bias: b is fixed at 0.", b=None)

    def statements(self, the: Notation) -> list[tuple[str, str]]:
        return super().statements(the)[1:]  # type: ignore[safe-super]


class NoBiasCSVC(NoBias, CSVC):
    """The C-SVC whose boundary passes through the origin of feature space."""

    name, title, script = "no-bias-c-svc", "No-bias C-SVC", _script(CSVC.script)


class NoBiasSVR(NoBias, EpsilonSVR):
    """The ε-SVR with b = 0."""

    name, title, script = "no-bias-epsilon-svr", "No-bias ε-SVR", _script(EpsilonSVR.script)


class NoBiasSquaredCSVC(NoBias, SquaredCSVC):
    """The squared-slack C-SVC with b = 0."""

    name, title = "no-bias-squared-c-svc", "No-bias squared-slack C-SVC"
    script = _script(SquaredCSVC.script)


class NoBiasSquaredSVR(NoBias, SquaredSVR):
    """The squared-slack ε-SVR with b = 0."""

    name, title = "no-bias-squared-epsilon-svr", "No-bias squared-slack ε-SVR"
    script = _script(SquaredSVR.script)


METHODS = (NoBiasCSVC(), NoBiasSVR(), NoBiasSquaredCSVC(), NoBiasSquaredSVR())
