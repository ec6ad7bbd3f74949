"""A lesson and its steps."""

from dataclasses import dataclass
from enum import StrEnum

from svmgui.document.model import Document
from svmgui.document.view import View
from svmgui.lessons.goals import Goal
from svmgui.lessons.locks import Control, Lock, broken_lock
from svmgui.lessons.questions import Question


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
    question: Question | None = None
    locks: frozenset[Lock] = frozenset()
    enlarged: bool = False  # the panel takes the main area, and the focus

    @property
    def marks(self) -> int:
        return (self.goal is not None) + (self.question is not None)

    def lock_against(self, document: Document) -> Lock | None:
        """The lock that keeps a student from reaching this document, if any does."""
        return broken_lock(self.document, document, self.locks, self.controls)


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
