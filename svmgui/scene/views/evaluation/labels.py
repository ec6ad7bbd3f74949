"""The words and ticks that the figures of errors share."""

import math

import numpy as np

from svmgui.document.evaluation import ScoredSet
from svmgui.scene.drawing.shapes import Ticks
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.results import error_text
from svmgui.scene.text.settings import symbol_of, values_text
from svmgui.scene.text.words import number, power_of_ten
from svmgui.svm.analysis.grid_search import GridSearch
from svmgui.svm.analysis.sampling import Folds
from svmgui.svm.analysis.tuning import Tuning
from svmgui.svm.methods.result import Status
from svmgui.svm.tasks.task import Task

_FAILURES = {
    Status.INEXACT: "not certified",
    Status.NU_TOO_SMALL: "ν too small",
    Status.NU_TOO_LARGE: "ν too large",
    Status.NOT_SEPARABLE: "not separable",
    Status.NEEDS_BOTH_CLASSES: "too few points",
    Status.REFUSED: "cannot be fitted",
}
_ROOMY = 210  # pixels of plot height, below which the titles of axes would take too much of it


def folds_title(folds: Folds) -> str:
    return "leave-one-out" if folds == "loo" else f"{folds}-fold"


def scored_title(scored: ScoredSet, folds: Folds) -> str:
    return folds_title(folds) if scored is ScoredSet.VALIDATED else str(scored)


def rate(task: Task, error: float) -> str:
    return "–" if math.isnan(error) else error_text(task, error)


def failure(status: Status) -> str:
    """Empty if the KKT conditions hold."""
    return _FAILURES.get(status, "")


def is_roomy(size: tuple[float, float], theme: Theme) -> bool:
    return size[1] > _ROOMY * theme.scale


def short(value: float) -> str:
    """A tick's value, as a power of ten if that is shorter."""
    exponent = round(math.log10(value)) if value > 0 else 0
    is_power = math.isclose(value, 10.0**exponent) and not -2 <= exponent <= 2
    return power_of_ten(exponent) if is_power else number(float(f"{value:.3g}"), 3)


def thinned(ticks: Ticks, width: float, theme: Theme) -> Ticks:
    """As many as fit side by side."""
    needed = sum(7.5 * len(text) + 8 for _, text in ticks) * theme.scale**0.8
    return ticks[:: math.ceil(needed / width) or 1]


def search_caption(search: GridSearch, gaps: str) -> str:
    """What is best, and every reason to doubt it."""
    task, errors, parts = search.model.task, search.table("validated"), []
    if search.done < 1:
        parts.append(f"{search.done:.0%} done.")
    elif isinstance(search, Tuning) and search.winner:
        settings, error = search.winner
        parts.append(
            f"Least {folds_title(search.folds)} {task.error_name}: {rate(task, error)} at "
            f"{values_text(settings)}."
        )
        if search.best and error < errors[search.best]:
            parts.append("A finer search found it beside the best cell.")
        if search.at_edge:
            names = " and ".join(map(symbol_of, search.at_edge))
            parts.append(f"This is at the edge of the range of {names}, so a wider range may do better.")
    elif best := search.best:
        equals = int(np.count_nonzero(errors == errors[best])) - 1
        parts.append(
            f"Least {folds_title(search.folds)} {task.error_name}: {rate(task, errors[best])} at "
            f"{values_text(search.settings(best))}" + (f" (and {equals} more)." if equals else ".")
        )
    elif not task.can_be_tuned:
        parts.append("The share of points that fall outside. Without labels, no setting is best.")
    statuses = dict.fromkeys(trial.status for trial in search.trials)
    if causes := [failure(status) for status in statuses if failure(status)]:
        parts.append(f"{gaps}: {', '.join(causes)}.")
    if (search.table("undecided") > 0).any():
        parts.append(
            "*\xa0At some left-out points f = 0, which predicts −1. A narrow kernel does not reach them."
        )
    if Status.STATIONARY in statuses:
        parts.append("The kernel is indefinite, so fits are only stationary.")
    if search.sampled:
        parts.append(f"On a sample of {search.points:,} points.")
    return " ".join(parts)
