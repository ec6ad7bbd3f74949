"""Your multipliers: how they meet the KKT conditions in words, and their f on the plane."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from svmgui.document.document import Document
from svmgui.document.screen import Multiplier
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.scene.drawing.shapes import Shape, Stroke
from svmgui.scene.text.fractions import written, written_vector
from svmgui.scene.text.results import certificate_text
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.by_hand.task_words import coefficient_name
from svmgui.scene.views.mathematics.markup import Writer, colored, escaped
from svmgui.scene.views.mathematics.matrices import plain_equivalent
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.analysis.multipliers import Trial, problem_of
from svmgui.svm.analysis.smo import MAX_POINTS
from svmgui.svm.arrays import Array

UNMET = "!"  # marks a KKT condition that does not hold; a cross would mean a misclassified point
_MAX_NAMED = 6  # of the points at which a condition fails


def is_small_enough(document: Document) -> bool:
    """Whether some machine has so few points that its multipliers can be tried by hand."""
    points = document.training_points
    if len(points) <= MAX_POINTS:
        return True
    if not document.class_names or document.settings.multiclass != "ovo":
        return False
    sizes = np.unique(document.labels[points], return_counts=True)[1]
    return bool(np.sort(sizes)[:2].sum() <= MAX_POINTS)


def obstacle(solution: Solution) -> str | None:
    """Why multipliers cannot be tried by hand here."""
    if len(solution.members) > MAX_POINTS:
        return f"This page takes up to {MAX_POINTS} points. Use a random sample of these."
    if problem_of(solution.fit) is None:
        return f"{certificate_text(solution)}. {solution.fit.explanation}"
    return None


def require_workable(solution: Solution) -> None:
    if reason := obstacle(solution):
        raise UserError(reason)


def typed_for(solution: Solution, typed: Iterable[Multiplier]) -> Array:
    """(n,): those of the machine in focus, and 0 where none is typed."""
    multipliers = np.zeros(len(solution.document))
    for each in typed:
        if each.machine == solution.focus and each.point < len(multipliers):
            multipliers[each.point] = each.value
    return multipliers


def trial_of(solution: Solution, multipliers: Array) -> Trial:
    """From (n,) multipliers in the document's numbering."""
    problem = problem_of(solution.fit)
    assert problem
    return Trial.of(problem, solution.document.kernel, solution.training[0], multipliers[solution.members])


def best_multipliers(solution: Solution) -> Array:
    """(n,): the optimum's, as they are typed."""
    return solution.document.task.multipliers(solution.beta)


def best_dual(solution: Solution) -> float:
    """Of the problem that is tried by hand, which for ν-SVR differs from the fit's by a constant."""
    return trial_of(solution, best_multipliers(solution)).dual


def need_text(trial: Trial, at: int) -> str:
    """What the KKT conditions ask of f at a point with this multiplier."""
    if trial.out_of_range[at]:
        upper = trial.problem.upper[at]
        low = number(-upper if trial.problem.has_twins else 0)
        return f"at least {low}" if math.isinf(upper) else f"from {low} to {number(upper)}"
    least, most = (number(need[at]) for need in trial.needs)
    if least == most:
        return f"f = {least}"
    above, below = "∞" not in least, "∞" not in most
    if above and below:  # only the nearer edge of the tube can matter
        above = 2 * trial.values[at] < sum(need[at] for need in trial.needs)
    if above:
        return f"f ≥ {least}"
    return f"f ≤ {most}" if below else "nothing"


def trial_report(write: Writer, trial: Trial, revealed: bool) -> str:
    solution, theme, fit = write.solution, write.theme, write.fit
    task = solution.document.task
    dual = f"Dual {number(trial.dual)}"
    if revealed and fit.solved:
        best = best_dual(solution)
        exact = write.exact and not (fit.nu and fit.epsilon)
        dual += f" against the optimum's {written(write.numbers.dual if exact else best)}"
    # In the order of `condition_residuals`. Without an upper bound, a method has no fifth condition.
    titles = [condition.title for condition in fit.conditions]
    balance, keep_side, in_range, tight, *rest = titles if trial.problem.totals else ["", *titles]
    bounded = np.isfinite(trial.problem.upper[trial.problem.upper > 0]).all()
    total = trial.problem.total
    unbalanced = f"Σ{coefficient_name(task)} = {number(total + trial.imbalance)}"
    failures = [
        (balance, f"{unbalanced}, not {number(total)}" if trial.imbalance else ""),
        (in_range, _points(solution, trial.out_of_range)),
        (rest[0] if bounded else keep_side, _points(solution, trial.intruding)),
        (tight, _points(solution, trial.loose)),
    ]
    if trial.beta.any() or trial.optimal:
        verdict = (
            "Optimal" if trial.optimal else "Feasible, but not optimal" if trial.feasible else "Not feasible"
        )
        lines = [f"<b>{verdict}.</b> {dual}.", weights_text(trial)]
    else:
        lines = [f"<b>Type each point's {task.letter} beside it.</b>", f"{dual}."]
        failures = failures[:1]  # with no multiplier yet, nearly every point fails
    lines += [f"<b>{colored(UNMET, theme.own)}</b> {title}: {where}" for title, where in failures if where]
    if trial.optimal:
        lines.append(colored("<b>✓ Every KKT condition holds.</b>", theme.good))
    if equal := plain_equivalent(write):
        lines.append(write.muted(f"These belong to {equal}, which has the same answer."))
    return "<br>".join(lines)


def weights_text(trial: Trial) -> str:
    """Its b, and its w if it has one."""
    b = f"b = {number(tidy(trial.b), decimals=4)}"
    if trial.w is None:
        return b
    noise = np.abs(trial.w) * np.abs(trial.X).max(axis=0) < 1e-12
    return f"w = {written_vector(np.where(noise, 0, trial.w))}, {b}"


def _points(solution: Solution, failing: Array) -> str:
    points = solution.members[failing].tolist()
    if not points:
        return ""
    names = ", ".join(escaped(shortened(solution.document.point_name(at), 10)) for at in points[:_MAX_NAMED])
    if len(points) > _MAX_NAMED:
        names += f" and {len(points) - _MAX_NAMED} more"
    return f"not met at point {names}" if len(points) == 1 else f"not met at points {names}"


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
    """The overlay of typed multipliers. It computes their f itself, so that it follows a dragged point."""

    typed: tuple[Multiplier, ...]
    count: int  # of the points that `typed` numbers

    def __call__(self, context: PlotContext) -> list[Shape]:
        solution = context.solution
        if len(solution.document) != self.count or obstacle(solution):
            return []
        trial = trial_of(solution, typed_for(solution, self.typed))
        failing = context.places[solution.members[trial.failing]]
        marks = _exclamation_marks(context, failing)  # first, so that the line's label avoids them
        return [*trial_shapes(context, trial, f"your {solution.document.task.letter}"), marks]


def _exclamation_marks(context: PlotContext, places: Array) -> Stroke:
    """One beside each place. They are strokes, since hundreds of labels would slow a drag."""
    bar_and_dot = np.array([(0, -12), (0, -4), (0, -0.6), (0, 0.6)]) + np.array((context.radius + 11, 0))
    pixels = context.viewport.to_pixels(places)[:, None] + bar_and_dot * context.theme.scale
    ends = context.viewport.to_data(pixels.reshape(-1, 2))
    context.labeller.keep_clear_of(ends.reshape(-1, 4, 2)[:, ::3].reshape(-1, 2))
    return Stroke(ends.reshape(-1, 2, 2), context.theme.own, 2.2)
