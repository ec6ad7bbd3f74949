"""A solution in words: its errors, its machines and its certificate, and the parts of a notice."""

from collections.abc import Callable
from dataclasses import dataclass, field

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.scaling import standardize
from svmgui.document.solution import Solution
from svmgui.scene.text.words import number, shortened, vector
from svmgui.svm.arguments import TooManyPoints
from svmgui.svm.methods.result import Status
from svmgui.svm.tasks.task import Task

_MAX_SHOWN = 3  # coordinates of a point


def error_text(task: Task, error: float) -> str:
    """In the task's own measure: a percentage, or a number in the target's unit."""
    return f"{error:.1%}" if task.error_unit == "%" else number(error)


def bayes_error_text(task: Task, error: float) -> str:
    """It is a limit that no model reaches, so a tiny one is not written as 0.0%."""
    text = error_text(task, error)
    return "under 0.1%" if error > 0 and text == "0.0%" else text


def error_rates(solution: Solution) -> str:
    task = solution.document.task
    return f"training {error_text(task, solution.error)}, test {error_text(task, solution.test_error)}"


def point_title(document: Document, point: int) -> str:
    title = f"Point {shortened(document.point_name(point))}"
    if document.texts is not None:
        return f"{title}: {shortened(document.texts[point], 40)}"
    shown = 0 < len(document.chosen) <= _MAX_SHOWN and document.rows is None
    return f"{title} at {vector(document.X[point, list(document.chosen)])}" if shown else title


_CERTIFICATES = {
    Status.OPTIMAL: "✓ Certified optimum",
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
    if solution.keys and not len(solution.members):
        return "Needs points"
    return _CERTIFICATES[solution.status]


@dataclass(frozen=True)
class Remedy:
    """An edit that a notice offers as a button."""

    title: str
    edit: Callable[[Document], Document] = field(compare=False)
    control: str | None = None  # the control that can undo it in a lesson; None if it changes the points


SOFTEN = Remedy("Use the soft margin", lambda document: edits.configure(document, hard=False), "margin")
STANDARDIZE = Remedy("Standardize", standardize)
USE_RBF = Remedy("Use the RBF kernel", lambda document: edits.configure(document, kernel="rbf"), "kernel")


@dataclass(frozen=True)
class Notice:
    """A message on the plane, with the edits that may help."""

    text: str
    remedies: tuple[Remedy, ...] = ()


def sentence(text: object) -> str:
    text = str(text).removesuffix(".")
    return f"{text[0].upper() if text[0].isascii() else text[0]}{text[1:]}."


def side_name(document: Document, label: int | None, most: int = 24) -> str:
    """Of one side of a machine. None is all the other classes."""
    return "the rest" if label is None else shortened(document.classes[label], most)


def machine_title(document: Document, key: int | tuple[int, int], most: int = 24) -> str:
    """Of a key of `Solution.keys`."""
    first, second = key if isinstance(key, tuple) else (key, None)
    return f"{side_name(document, first, most)} against {side_name(document, second, most)}"
