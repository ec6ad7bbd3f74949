"""ν-SVC: two classes, with ν between the shares of margin errors and support vectors (Schölkopf et al.).

Its margins are f = ±ρ. Divided by ρ, it is the C-SVC with C = 1/ρ, and it is reported as that.
"""

import math
from dataclasses import replace

from svmgui.svm.arrays import Array
from svmgui.svm.methods.c_svc import ALPHA_QUADRATIC, BALANCE, CSVC, c_svc_problem, require_both
from svmgui.svm.methods.method import Fitted, Hyperparameters, Optimum
from svmgui.svm.methods.presentation import (
    SQUARE,
    SUBJECT_TO,
    Condition,
    Lagrangian,
    Notation,
    Script,
    SlackStep,
    WidthInterval,
)
from svmgui.svm.methods.status import Status, Unsolvable
from svmgui.svm.solver.driver import finish, solve
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.least_norm import least_norm
from svmgui.svm.solver.matching import UNCHANGED
from svmgui.svm.solver.problem import TOLERANCE, Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start
from svmgui.svm.solver.working_set import GOAL

_USUAL_RHO = 0.01  # of the largest score possible; a wrong guess only costs a second pass
_LOST = 1e3  # a margin within so many roundings of 0 could not be certified even in extended precision


_PYTHON = '''\
def machine(X, y, weight):
    """min 1/2 sum(a_i a_j y_i y_j K_ij)   with   0 <= a_i <= weight_i,  sum(a_i y_i) = 0,  sum(a) = nu n"""
    nu = $nu
    half, most = nu * weight.sum() / 2, min(weight[y > 0].sum(), weight[y < 0].sum())
    if half > most * (1 + 1e-12):
        sys.exit("nu is too large: the most is %.6g." % (2 * most / weight.sum()))
    beta, (above, below), unique = solve(X, 0 * y, y, weight, [half, -half])  # beta = a * y
    rho = (below - above) / 2  # dividing by it puts the margins at f = -1 and 1
    if rho <= 1e-13 * half * k(X, X).max():
        sys.exit("nu is too small: w = 0.")
    print("C = %.10g" % (1 / rho))
    residual = y - k(X, X) @ beta / rho  # b is the middle of what the C-SVC with this C allows
    full, zero = np.abs(beta) >= weight * (1 - 1e-9), np.abs(beta) <= weight * 1e-9
    ends = residual[~np.where(y > 0, full, zero)].max(), residual[~np.where(y > 0, zero, full)].min()
    return beta / rho, np.mean(ends), unique'''

_R = """\
# min 1/2 sum(a_i a_j y_i y_j K_ij)   with   0 <= a_i <= weight_i,  sum(a_i y_i) = 0,  sum(a) = nu n
machine <- function(X, y, weight) {
  nu <- $nu
  half <- nu * sum(weight) / 2
  most <- min(sum(weight[y > 0]), sum(weight[y < 0]))
  if (half > most * (1 + 1e-12)) stop(sprintf("nu is too large: the most is %.6g.", 2 * most / sum(weight)))
  fit <- solve_dual(X, 0 * y, y, weight, c(half, -half))  # beta = a * y
  rho <- diff(fit$$levels) / 2  # dividing by it puts the margins at f = -1 and 1
  if (rho <= 1e-13 * half * max(k(X, X))) stop("nu is too small: w = 0.")
  cat(sprintf("C = %.10g\n", 1 / rho))
  residual <- y - drop(k(X, X) %*% fit$$beta) / rho  # b is the middle of what the C-SVC with this C allows
  full <- abs(fit$$beta) >= weight * (1 - 1e-9)
  zero <- abs(fit$$beta) <= weight * 1e-9
  ends <- c(max(residual[!ifelse(y > 0, full, zero)]), min(residual[!ifelse(y > 0, zero, full)]))
  list(beta = fit$$beta / rho, b = mean(ends), unique = fit$$unique)
}"""


class NuSVC(CSVC):
    """The soft margin for two classes, set by ν in the place of C."""

    name, title = "nu-svc", "ν-SVC"
    parameters = ("nu",)
    script = Script("NuSVC", _PYTHON, _R)
    allows_hard = False

    def problem(self, given: Hyperparameters, y: Array, weights: Array) -> Problem:
        require_both(y, weights)
        totals = float(weights[y > 0].sum()), float(weights[y < 0].sum())
        half, room = given.nu * sum(totals) / 2, min(totals)
        if half > room * (1 + 1e-12):
            raise Unsolvable(Status.NU_TOO_LARGE, _too_large(given.nu, room, sum(totals), weights))
        return Problem(len(y), y * 0, y, weights, 1.0, (min(half, room), -min(half, room)))

    def solve(
        self, given: Hyperparameters, weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        """The tolerance must be relative to ρ, which is known only afterwards and can be tiny."""
        unit = _USUAL_RHO * problem.totals[0] * space.largest or 1.0
        if start and len(start.old.problem.totals) == 2 and start.old.space.kernel == space.kernel:
            unit = min(unit, start.old.problem.unit)
        while True:
            dual = solve(space, replace(problem, unit=unit), start)
            rho, support = self.scale(dual.kkt.levels), dual.beta.nonzero()[0]
            lost = _LOST * space.rounding(support, dual.beta[support]) / space.amplification
            lost *= 1.0 if rho > lost else space.refinement
            spread, deciding = dual.kkt.max_violation, lost / 4 / GOAL  # a pass in that unit tells ρ from 0
            if not rho > lost and not unit > 2 * deciding > 0:
                sentence = _too_small(given.nu, space.definite)
                raise Unsolvable(Status.NU_TOO_SMALL, sentence, abs(dual.beta) / problem.totals[0])
            if rho > lost and (rho > 0.9 * unit or (rho > unit / 10 and spread < TOLERANCE / 2 * rho)):
                break
            known = rho > max(lost, 10 * spread) or not unit > 2 * deciding
            unit, start = rho if known else deciding, Start(dual, UNCHANGED)
        dual.problem = replace(problem, unit=rho)
        answer, unique = least_norm(dual)
        answer = answer.restated(c_svc_problem(1 / rho, problem.sides, weights))
        return Optimum(finish(answer, converged=True), unique, dual)

    def scale(self, levels: list[float]) -> float:
        """ρ. The two levels are b − ρ and b + ρ."""
        return (levels[1] - levels[0]) / 2

    def width_interval(self, fit: Fitted, solved: Dual) -> WidthInterval | None:
        """Where no multiplier of a class is between its bounds, that class's margin can slide."""
        (least_first, most_first), (least_second, most_second) = solved.kkt.ends
        rho = self.scale(solved.kkt.levels)
        low = min(max(self.scale([most_first, least_second]) / rho, 0.0), 1.0)
        high = max(self.scale([least_first, most_second]) / rho, 1.0)
        if not (high - low > fit.tolerance and fit.margin < math.inf):
            return None
        return WidthInterval("margin", "The margin", low * fit.margin, high * fit.margin)

    def lagrangian(self, the: Notation) -> Lagrangian:
        return replace(
            super().lagrangian(the),
            aim="The margins are f = ±ρ, and ν rewards a large ρ. "
            f"Points with slack make up at most a share ν of {the.points}.",
            lines=(
                rf"L = {SQUARE} + \sum_i {the.s}\xi_i - \rho\, \nu {the.n} - \sum_i \mu_i \xi_i",
                r"\qquad - \sum_i \alpha_i\,(y_i f(x_i) - \rho + \xi_i)",
            ),
            slack=SlackStep(rf"\mu_i = {the.s or 1} - \alpha_i"),
            substituted=(rf"L = -{ALPHA_QUADRATIC}",),
            tuned=(r"\rho", rf"\sum_i \alpha_i = \nu {the.n}"),
            rescaled=True,
            finds="ρ = {rho}, so {C}. As that C-SVC:",
            equivalent="the C-SVC with {C}",
        )

    def _primal(self, the: Notation) -> list[str]:
        return [
            rf"\min_{{w,\,b,\,\xi,\,\rho}}\;\; {SQUARE} - \rho\, \nu {the.n} + \sum_i {the.s}\xi_i",
            rf"{SUBJECT_TO} y_i\,(w \cdot {the.x} + b) \geq \rho - \xi_i, \quad \xi_i \geq 0",
            r"\text{divided by } \rho \text{, this is the C-SVC with } C = 1/\rho",
        ]

    def _dual(self, the: Notation) -> list[str]:
        return [
            rf"\max_{{\alpha}}\; -{ALPHA_QUADRATIC}",
            rf"{SUBJECT_TO} 0 \leq \alpha_i \leq {the.s or 1}, \quad {BALANCE},",
            rf"\qquad \sum_i \alpha_i = \nu {the.n}; \quad \text{{then divided by }} \rho",
        ]

    def own_conditions(self, fit: Fitted, the: Notation) -> list[Condition]:
        residual = abs(float(fit.alpha.sum() - (fit.nu or 0.0) * fit.upper.sum()))
        return [Condition("The multipliers add up to Cνn", rf"\sum_i \alpha_i = C \nu {the.n}", residual)]


def _too_large(nu: float, smaller: float, whole: float, weights: Array) -> str:
    by = " by weight" if (weights != 1).any() else ""
    most = f"{int(2 * smaller / whole * 1e4 + 1e-9) / 1e4 or 2 * smaller / whole:g}"  # rounded down
    if smaller.is_integer() and whole.is_integer():
        common = math.gcd(2 * int(smaller), int(whole))
        most = f"{2 * int(smaller) // common}/{int(whole) // common} ({most})"
    return (
        f"ν = {nu:g} is too large: each class must supply half of the multipliers, so ν is at most "
        f"twice the smaller class's share{by}, here {most}."
    )


def _too_small(nu: float, definite: bool) -> str:
    cause = (
        "the classes overlap so much that w = 0" if definite else "this indefinite kernel leaves no margin"
    )
    return f"ν = {nu:g} is too small: with so few margin errors allowed, {cause}. Raise ν."
