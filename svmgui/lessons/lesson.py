"""A lesson and its steps."""

from dataclasses import dataclass
from enum import StrEnum

from svmgui.document.model import Document
from svmgui.document.view import View
from svmgui.lessons.goals import Goal


class Control(StrEnum):
    MARGIN = "margin"
    C = "C"
    KERNEL = "kernel"
    GAMMA = "gamma"
    DEGREE = "degree"
    COEF0 = "coef0"
    PENALIZE_BIAS = "penalize_bias"


class Page(StrEnum):
    """A panel, or one page of a panel."""

    NONE = "none"
    POINTS = "points"
    PRIMAL = "primal"
    DUAL = "dual"
    KKT = "kkt"
    QP = "qp"
    LINE = "line"
    LIFT = "lift"
    GRAM = "gram"
    PATH = "path"
    MAP = "map"
    DERIVATION = "derivation"
    LOSS = "loss"
    ALPHA = "alpha"
    PROBE = "probe"
    SMO = "smo"
    WEIGHTS = "weights"
    ERRORS = "errors"
    CURVE = "curve"
    COMPARE = "compare"


@dataclass(frozen=True)
class Step:
    title: str
    caption: str  # Markdown, with $formulas$
    document: Document
    view: View
    panel: Page = Page.NONE
    controls: frozenset[Control] = frozenset(Control)
    goal: Goal | None = None


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
