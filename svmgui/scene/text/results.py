"""A solution in words: its function, its key numbers, its certificate, and why there may be none."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.scaling import standardize
from svmgui.document.screen import Layer, Screen
from svmgui.document.solution import Solution
from svmgui.scene.text.words import number, shortened, tidy, vector
from svmgui.svm.arguments import TooManyPoints
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.model import Task
from svmgui.svm.methods.result import Status

_MAX_SHOWN = 3  # coordinates of a point


def error_text(task: Task, error: float) -> str:
    """In the task's own measure: a percentage, or a number in the target's unit."""
    return f"{error:.1%}" if task.error_unit == "%" else number(error)


def error_rates(solution: Solution) -> str:
    task = solution.document.task
    return f"training {error_text(task, solution.error)}, test {error_text(task, solution.test_error)}"


def point_title(document: Document, point: int) -> str:
    title = f"Point {shortened(document.point_name(point))}"
    if document.texts is not None:
        return f"{title}: {shortened(document.texts[point], 40)}"
    shown = 0 < len(document.chosen) <= _MAX_SHOWN and document.rows is None
    return f"{title} at {vector(document.X[point, list(document.chosen)])}" if shown else title


def point_card(solution: Solution, point: int, screen: Screen) -> str:
    document = solution.document
    lines = [point_title(document, point)]
    if document.task is Task.CLASSES and len(document.classes) > 2:
        lines.append(f"class {shortened(document.classes[document.labels[point]])}")
    if (weight := document.point_weights[point]) != 1:
        lines.append(f"weight {number(weight)}")
    if not solution.fit.solved or Layer.SOLUTION not in screen.layers:
        return "\n".join(lines)
    if document.held_out[point]:
        verdicts = (
            ("classified correctly", "misclassified")
            if document.task is Task.CLASSES
            else ("inside", "outside")
        )
        lines.append(f"test point, {verdicts[int(solution.wrong[point])]}")
    elif role := solution.role_names[solution.roles[point]]:
        plain_C = (
            solution.at_bound[point]
            and solution.alpha[point] == document.settings.C
            and document.task is Task.CLASSES
        )
        name, values = ("α", solution.alpha) if document.task is Task.CLASSES else ("β", solution.beta)
        slack = number(tidy(solution.slack[point]))
        lines += [
            role,
            f"{name} = {'C = ' * int(plain_C)}{number(values[point])}    ξ = {slack}",
        ]
    return "\n".join(lines)


_CERTIFICATES = {
    Status.OPTIMAL: "✓ Optimal: KKT conditions hold",
    Status.STATIONARY: "⚠ Stationary, not optimal",
    Status.INEXACT: "⚠ Not certified",
    Status.NOT_SEPARABLE: "Not separable",
    Status.NEEDS_BOTH_CLASSES: "Needs both classes",
    Status.NU_TOO_LARGE: "ν is too large",
    Status.NU_TOO_SMALL: "ν is too small",
    Status.REFUSED: "Not fitted",
}


def certificate_text(solution: Solution) -> str:
    if isinstance(solution.refusal, TooManyPoints):
        return "Too many points"
    if not solution.refusal and not len(solution.members) and solution.document.task is not Task.CLASSES:
        return "Needs points"
    return _CERTIFICATES[solution.status]


@dataclass(frozen=True)
class Remedy:
    title: str
    edit: Callable[[Document], Document] = field(compare=False)
    control: str | None = None  # that which could undo it in a lesson; None if it changes the points


_SOFTEN = Remedy("Use the soft margin", lambda document: edits.configure(document, hard=False), "margin")
_STANDARDIZE = Remedy("Standardize", standardize)
_BEND = Remedy("Use the RBF kernel", lambda document: edits.configure(document, kernel="rbf"), "kernel")


@dataclass(frozen=True)
class Notice:
    text: str
    remedies: tuple[Remedy, ...] = ()


def sentence(text: object) -> str:
    text = str(text).removesuffix(".")
    return f"{text[0].upper() if text[0].isascii() else text[0]}{text[1:]}."


def machine_title(document: Document, key: object) -> str:
    """Of a key of `Solution.keys`."""
    first, second = key if isinstance(key, tuple) else (key, None)
    other = "the rest" if second is None else shortened(document.classes[second], 14)
    return f"{shortened(document.classes[first], 14)} against {other}"


def notice_of(solution: Solution) -> Notice | None:
    """Why there is no ordinary boundary, and what would bring one."""
    document, count = solution.document, len(solution.document.training_points)
    if isinstance(refusal := solution.refusal, TooManyPoints):
        return Notice(
            f"This kernel takes up to {refusal.limit:,} points; here are {count:,}.",
            (Remedy("Use a random sample", partial(edits.sample, count=refusal.limit)),),
        )
    if refusal:
        return Notice(sentence(refusal))
    if len(document) and not count:
        return Notice("Every point is a test point, so there is nothing to fit.")
    if not count:
        both = " one class, right-click for the other" if document.task is Task.CLASSES else " one"
        return Notice(f"No points yet. Left-click to add{both}.")
    if document.task is Task.CLASSES and not solution.keys:
        present = document.of_training(document.labels)[0]
        missing = shortened(document.classes[int(present == 0)])
        symbol = "▲ " if present == 0 else "● "
        return Notice(f"A boundary needs both classes. Add a point of class {symbol}{missing}.")
    # The machine that holds the others back matters more than the one in focus.
    worst = solution.worst
    notice = _machine_notice(worst)
    if notice and len(solution.keys) > 1:
        return Notice(f"{machine_title(document, worst.key)}: {notice.text}", notice.remedies)
    return notice or _empty_class_notice(solution)


def _machine_notice(solution: Solution) -> Notice | None:
    fit, settings = solution.fit, solution.document.settings
    if fit.status is Status.NOT_SEPARABLE:
        assert fit.witness is not None
        culprits = solution.training[0][fit.witness > 0]
        if (culprits == culprits[0]).all():
            why = "one place is in both classes"
        elif settings.linear:
            why = "the classes' hulls overlap"
        else:
            why = "no curve of this kernel divides the marked points"
        return Notice(f"Not separable: {why}.", (_SOFTEN,))
    if fit.status is Status.INEXACT and settings.is_hard and not solution.document.kernel.definite:
        text = (
            "No certified hard margin: if Gram shows a negative eigenvalue, there may be no optimum at all."
        )
        return Notice(text, (_SOFTEN,))
    if fit.status is Status.INEXACT:
        text = "Not a certified optimum: these numbers need more digits than the computer has."
        if settings.is_hard:
            return Notice(text, (_STANDARDIZE, _SOFTEN))
        return Notice(text + " A smaller C also helps." * (not settings.has_nu), (_STANDARDIZE,))
    if fit.status is not Status.OPTIMAL:
        return Notice(sentence(fit.explanation))
    if fit.margin == math.inf and settings.task is Task.ONE_CLASS:
        text = "w = 0, so there is no boundary: this kernel cannot part the points from the origin."
        return Notice(text, (_BEND,) * (solution.document.reads is Reads.NUMBERS))
    if fit.margin == math.inf and settings.task is Task.CLASSES:
        return Notice("w = 0, so there is no boundary: with this kernel, none lowers the total slack.")
    return None


def _empty_class_notice(solution: Solution) -> Notice | None:
    document = solution.document
    if document.task is not Task.CLASSES or len(document.classes) == 2:
        return None
    sizes = np.bincount(document.of_training(document.labels), minlength=len(document.classes))
    if sizes.all():
        return None
    label = int(sizes.argmin())
    has = "only test points" if label in document.labels else "no points"
    return Notice(f"Class {shortened(document.classes[label])} has {has}, so it is never predicted.")
