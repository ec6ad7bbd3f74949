"""Your multipliers: their verdict in words, and their f on the plane."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Markers, Shape, Stroke
from svmgui.scene.text.fractions import written, written_vector
from svmgui.scene.text.results import certificate_text
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.mathematics.markup import Writer, colored, escaped, letter_of
from svmgui.scene.views.mathematics.matrices import plain_equivalent
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.analysis.multipliers import Trial, problem_of
from svmgui.svm.analysis.smo import MAX_POINTS
from svmgui.svm.arrays import Array
from svmgui.svm.methods.method import Task

_MAX_NAMED = 6  # of the points at which a condition fails


def obstacle(solution: Solution) -> str | None:
    """Why multipliers cannot be tried by hand here."""
    if len(solution.members) > MAX_POINTS:
        return f"This page takes up to {MAX_POINTS} points. Use a random sample of these."
    if problem_of(solution.fit) is None:
        return f"{certificate_text(solution)}. {solution.fit.explanation}"
    return None


def trial_of(solution: Solution, multipliers: Array) -> Trial:
    """From (n,) multipliers in the document's numbering."""
    problem = problem_of(solution.fit)
    assert problem
    return Trial.of(problem, solution.document.kernel, solution.training[0], multipliers[solution.members])


def best_multipliers(solution: Solution) -> Array:
    """(n,): the optimum's, as they are typed."""
    return solution.alpha if solution.document.task is Task.CLASSES else solution.beta


def best_dual(solution: Solution) -> float:
    """Of the problem that is tried by hand, which for ν-SVR differs from the fit's by a constant."""
    return trial_of(solution, best_multipliers(solution)).dual


def need_text(trial: Trial, at: int) -> str:
    """What the KKT conditions ask of f at a point with this multiplier."""
    if trial.out_of_range[at]:
        upper = trial.problem.upper[at]
        low = number(-upper * trial.problem.has_twins if upper < math.inf else 0)
        return f"at least {low}" if math.isinf(upper) else f"from {low} to {number(upper)}"
    least, most = (number(need[at]) for need in trial.needs)
    if least == most:
        return f"f = {least}"
    above, below = "∞" not in least, "∞" not in most
    if above and below:  # only the nearer edge of the tube can matter
        above = 2 * trial.values[at] < sum(need[at] for need in trial.needs)
    return f"f ≥ {least}" if above else f"f ≤ {most}" if below else "nothing"


def trial_report(write: Writer, trial: Trial, revealed: bool) -> str:
    solution, theme, fit = write.solution, write.theme, write.fit
    letter, dual = letter_of(write.task), f"Dual {number(trial.dual)}"
    if revealed and fit.solved:
        best = best_dual(solution)
        exact = write.exact and not (fit.nu and fit.epsilon)
        dual += f" against the optimum's {written(write.numbers.dual if exact else best)}"
    titles = [condition.title for condition in fit.conditions]
    total = trial.problem.totals[0]
    unbalanced = f"Σ{'αy' if write.task is Task.CLASSES else 'β'} = {number(total + trial.imbalance)}"
    failures = [
        (titles[0], f"{unbalanced}, not {number(total)}" if trial.imbalance else ""),
        (titles[2], _points(solution, trial.out_of_range)),
        (titles[1 if write.notation.hard else 4], _points(solution, trial.intruding)),
        (titles[3], _points(solution, trial.loose)),
    ]
    lines = [f"<b>{'Feasible' if trial.feasible else 'Not feasible'}.</b> {dual}."]
    b = f"b = {number(tidy(trial.b), decimals=4)}"
    if trial.w is not None:
        noise = np.abs(trial.w) * np.abs(trial.X).max(axis=0) < 1e-12
        b = f"w = {written_vector(np.where(noise, 0, trial.w))}, {b}"
    lines.append(
        b if trial.beta.any() else write.muted(f"Type an {letter} beside a point.".replace("an β", "a β"))
    )
    failures = failures if trial.beta.any() else failures[:1]  # at first nearly every point fails
    lines += [f"{colored('✗', theme.warning)} {title}: {where}" for title, where in failures if where]
    if trial.optimal:
        lines.append(colored("<b>✓ Every KKT condition holds.</b>", theme.good))
    if equal := plain_equivalent(write):
        lines.append(write.muted(f"These belong to {equal}, which has the same answer."))
    return "<br>".join(lines)


def _points(solution: Solution, failing: Array) -> str:
    points = solution.members[failing].tolist()
    names = ", ".join(escaped(shortened(solution.document.point_name(at), 10)) for at in points[:_MAX_NAMED])
    more = f" and {len(points) - _MAX_NAMED} more" * (len(points) > _MAX_NAMED)
    return f"fails at point{'s' * (len(points) > 1)} {names}{more}" if points else ""


def trial_shapes(context: PlotContext, trial: Trial, label: str) -> list[Shape]:
    """Its boundary or its curve, and its margins."""
    fit, color = context.solution.fit, context.theme.own
    if not trial.beta.any():
        return []
    known: dict[bytes, Array] = {}

    def f(X: Array) -> Array:  # each level is traced on the same grid
        if (key := X.tobytes()) not in known:
            known[key] = trial(X)
        return known[key]

    lines = context.level_lines(f)
    margins = [line for level in fit.method.levels(fit) for line in context.level_lines(f, level)]
    context.labeller.along(lines, label, color, (0.3, 0.15))
    return [Stroke(margins, color, 1.1, dash=3), Stroke(lines, color, 2.4)]


@dataclass(frozen=True)
class YourMultipliers:
    """An overlay. It follows the points as they are dragged."""

    typed: Mapping[int, float]  # by point
    count: int  # of the points, when they were typed

    @property
    def array(self) -> Array:
        multipliers = np.zeros(self.count)
        multipliers[list(self.typed)] = list(self.typed.values())
        return multipliers

    def __call__(self, context: PlotContext) -> list[Shape]:
        solution = context.solution
        if len(solution.document) != self.count or obstacle(solution):
            return []
        trial = trial_of(solution, self.array)
        failing = context.places[solution.members[trial.failing]]
        crosses = Markers(failing, "cross", 1.7 * context.radius, None, context.theme.own, 1.6)
        return [*trial_shapes(context, trial, f"your {letter_of(solution.document.task)}"), crosses]
