"""Why a solution has no ordinary boundary, and what would bring one."""

import math
from functools import partial

import numpy as np

from svmgui.document import edits
from svmgui.document.solution import Solution
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.results import SOFTEN, STANDARDIZE, Notice, Remedy, machine_title, sentence
from svmgui.scene.text.words import shortened
from svmgui.svm.arguments import TooManyPoints
from svmgui.svm.methods.result import Status


def notice_of(solution: Solution) -> Notice | None:
    """None if all is well."""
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
        return Notice(f"No points yet. {painter_of(document).first_step}")
    if not solution.keys:  # a machine needs two classes that have points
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
        if not fit.method.fit_intercept:
            why = "no boundary with b = 0 divides the marked points"
        elif (culprits == culprits[0]).all():
            why = "one place is in both classes"
        elif settings.linear:
            why = "the classes' hulls overlap"
        else:
            why = "no curve of this kernel divides the marked points"
        return Notice(f"Not separable: {why}.", (SOFTEN,))
    if fit.status is Status.INEXACT and settings.is_hard and not solution.document.kernel.definite:
        text = (
            "No certified hard margin: if Gram shows a negative eigenvalue, there may be no optimum at all."
        )
        return Notice(text, (SOFTEN,))
    if fit.status is Status.INEXACT:
        text = "Not a certified optimum: these numbers need more digits than the computer has."
        if settings.is_hard:
            return Notice(text, (STANDARDIZE, SOFTEN))
        if not settings.has_nu:
            text += " A smaller C also helps."
        return Notice(text, (STANDARDIZE,))
    if fit.status is not Status.OPTIMAL:
        return Notice(sentence(fit.explanation))
    if fit.margin == math.inf:
        return painter_of(solution.document).flat_notice(solution.document)
    return None


def _empty_class_notice(solution: Solution) -> Notice | None:
    document = solution.document
    if len(document.class_names) <= 2:
        return None
    sizes = np.bincount(document.of_training(document.labels), minlength=len(document.classes))
    if sizes.all():
        return None
    label = int(sizes.argmin())
    has = "only test points" if label in document.labels else "no points"
    return Notice(f"Class {shortened(document.classes[label])} has {has}, so it is never predicted.")
