"""Every registered method's displayed formulas, evaluated with the numbers of a fit."""

import math
from dataclasses import replace

import numpy as np
import pytest

from svmgui.svm.kernels.linear import Linear
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.predictor import train
from svmgui.svm.methods.presentation import Notation
from svmgui.svm.methods.registry import METHODS
from tests.svm.methods.latex import breach, value

CASES = [(name, False) for name in METHODS] + [("c-svc", True), ("no-bias-c-svc", True)]


class Worked:
    """A fit, and the value of each symbol at the scale of its method's own problem."""

    def __init__(self, method, hard, weighted):
        rng = np.random.default_rng(3)
        X = rng.normal(size=(24, 2))
        target = X @ [1.0, -0.7] + rng.normal(size=24) * (0 if hard else 0.6)
        if method.task.class_names(["a"]):
            target = (target > 0).astype(int)
        weights = rng.uniform(0.5, 2, 24) if weighted else np.ones(24)
        nu = 0.6 if "nu" in method.parameters else None
        model = Model(Linear(), method.task, math.inf if hard else 1.7, nu, 0.3, loss=method.loss)
        model = replace(model, fit_intercept=method.fit_intercept)
        self.X = X + np.array([3, 2]) * method.fit_intercept
        (self.fit,) = train(model, self.X, target, weights).machines.values()
        assert self.fit.status == "optimal" and self.fit.method is method
        assert hard or self.fit.slack.max() > 0.05
        self.method, self.the = method, Notation.of(hard, True, weighted)
        self.lagrangian = method.lagrangian(self.the)
        self.scale = 1 / self.fit.C if self.lagrangian.rescaled else 1.0

    def names(self, scale=None, **shifts):
        """With the primal variables shifted away from the optimum, and the multipliers held."""
        fit, scale = self.fit, scale or self.scale
        beta = scale * fit.beta[:, None]
        twins = fit.problem.has_twins
        alpha = np.maximum(beta, 0) if twins else np.abs(beta)
        names = {"w": scale * fit.w, "b": scale * fit.b, "xi_i": scale * fit.slack[:, None]}
        names |= {"rho": scale, "varepsilon": fit.epsilon}
        names |= {name: names[name] + shift for name, shift in shifts.items()}
        wx, y = self.X @ names["w"][:, None], fit.y[:, None]
        names |= {"half": 0.5, "square": names["w"] @ names["w"], "wx": wx, "f": wx + names["b"]}
        names |= {"x_i": self.X, "K": self.X @ self.X.T, "y_i": y, "y_j": y.T, "s_i": fit.weights[:, None]}
        names |= {"alpha_i": alpha, "alpha_j": alpha.T, "beta_i": beta, "beta_j": beta.T}
        names |= {"star": np.maximum(-beta, 0), "C": fit.C, "nu": fit.nu, "n": len(y)}
        slack = self.lagrangian.slack
        if slack and slack.derivative.startswith(r"\mu_i ="):
            names["mu_i"] = value(slack.derivative.partition("=")[2], names)
        return names

    def L(self, lines=None, **shifts):
        terms = [line for line in lines or self.lagrangian.lines if not line.startswith(r"\text")]
        return np.ravel(value(" ".join(terms).removeprefix("L ="), self.names(**shifts))).item()

    def problem(self, lines):
        """The objective's value, and the worst breach of the constraints."""
        at = next((at for at, line in enumerate(lines) if "subject to" in line), len(lines))
        constraints = [line for line in lines[at:] if not line.startswith(r"\text{divided")]
        objective = np.ravel(value(" ".join(lines[:at]), self.names())).item()
        return objective, max((breach(line, self.names()) for line in constraints), default=0)

    def slopes(self):
        """Of the displayed Lagrangian along each primal variable. It is quadratic, so any step will do."""
        rng = np.random.default_rng(0)
        steps = {"w": rng.normal(size=2), "b": 1.0, "xi_i": rng.normal(size=(len(self.X), 1))}
        if self.lagrangian.b is None:
            del steps["b"]
        if self.lagrangian.tuned:
            steps[self.lagrangian.tuned[0].removeprefix("\\")] = 1.0
        return [self.L(**{name: step}) - self.L(**{name: -step}) for name, step in steps.items()]


@pytest.fixture(params=CASES, ids=lambda case: f"{case[0]}, hard" if case[1] else case[0])
def case(request):
    return METHODS[request.param[0]], request.param[1]


@pytest.fixture(params=[False, True], ids=["plain", "weighted"])
def worked(request, case):
    return Worked(*case, weighted=request.param)


def test_the_primal_the_dual_and_the_lagrangian_meet_at_the_optimum(worked):
    method, the, fit = worked.method, worked.the, worked.fit
    primal, primal_breach = worked.problem(method.primal(the.hard, True, bool(the.s)))
    dual, dual_breach = worked.problem(method.dual(the.hard, bool(the.s)))
    assert max(primal_breach, dual_breach) < 1e-6
    assert [dual, worked.L(), worked.L(worked.lagrangian.substituted)] == pytest.approx([primal] * 3)
    if not worked.lagrangian.rescaled:
        assert [fit.primal, fit.dual] == pytest.approx([primal] * 2)


def test_the_lagrangian_is_flat_where_its_displayed_derivatives_say(worked):
    own = worked.lagrangian
    assert np.abs(worked.slopes()).max() < 1e-5
    derivatives = [own.w, own.b, *(line for line in own.lines if line.startswith(r"\text"))]
    if own.slack:
        derivatives.append(own.slack.derivative)
    if own.tuned:
        derivatives.append(own.tuned[1])
    assert max(breach(each, worked.names()) for each in derivatives if each) < 1e-6


def test_the_displayed_kkt_conditions_hold(worked):
    for title, latex, residual in worked.fit.conditions:
        assert max(breach(latex, worked.names(scale=1.0)), residual) < 1e-6, title


def test_the_loss_curve_gives_the_cost_of_slack(worked):
    fit, curve = worked.fit, worked.method.loss_curve(worked.fit)
    prices = fit.weights if worked.the.hard else fit.prices
    assert prices @ curve.value(curve.arguments) == pytest.approx(fit.slack_cost, abs=1e-6)


@pytest.mark.parametrize("name", METHODS)
def test_a_wrong_sign_of_the_slack_would_be_noticed(name):
    worked = Worked(METHODS[name], hard=False, weighted=False)
    first, *others = worked.lagrangian.lines
    wrong = (first, *(line.replace(r"+ \xi_i", r"- \xi_i") for line in others))
    worked.lagrangian = replace(worked.lagrangian, lines=wrong)
    assert np.abs(worked.slopes()).max() > 0.01
