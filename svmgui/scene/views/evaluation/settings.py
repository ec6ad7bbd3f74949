"""How the user has chosen to judge the model. The Tune tab and the exports share it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.svm.analysis.sampling import FOLDS
from svmgui.svm.methods.model import Model
from svmgui.svm.parameters import PARAMETERS

if TYPE_CHECKING:  # the window holds a plan from the start, and should not wait for these
    from svmgui.svm.analysis.sampling import Folds
    from svmgui.svm.ranges import Range

PIN_LETTERS = "ABCD"  # more boundaries than these cannot be told apart


class ScoredSet(StrEnum):
    """Which predictions. The values are also fields of `Trial`."""

    TRAINING = "training"
    TEST = "test"
    VALIDATED = "validated"


@dataclass(frozen=True, eq=False)
class Pin:
    letter: str
    solution: Solution
    screen: Screen
    name: str = ""


@dataclass(frozen=True)
class EvaluationSettings:
    """A parameter that is named here counts only while it applies."""

    folds: Folds = FOLDS
    scored: ScoredSet = ScoredSet.TRAINING
    threshold: float = 0.0  # a machine calls a point positive if f is above it
    swept: str = ""  # the curve's parameter
    mapped: tuple[str, ...] = ()  # the map's: across, and up
    ranges: tuple[Range, ...] = ()
    pins: tuple[Pin, ...] = ()
    side_by_side: bool = False
    resampling: bool = False

    def scored_in(self, document: Document) -> ScoredSet:
        return (
            ScoredSet.TRAINING
            if self.scored is ScoredSet.TEST and not document.held_out.any()
            else self.scored
        )

    def range_of(self, name: str, document: Document) -> Range:
        from svmgui.svm.analysis.grid_search import usual_range

        own = next((span for span in self.ranges if span.name == name), None)
        return own or usual_range(name, document.model, *document.problem[:2])

    def ranges_in(self, document: Document) -> list[Range]:
        return [self.range_of(name, document) for name in document.model.parameters]

    def curve_range(self, document: Document) -> Range:
        model = document.model
        return self.range_of(self.swept if self.swept in model.parameters else _shaping(model), document)

    def map_ranges(self, document: Document) -> tuple[Range, ...]:
        """One, if the model has only one parameter."""
        model, names = document.model, self.mapped
        if len(set(names) & set(model.parameters)) < min(len(model.parameters), 2):
            names = tuple(dict.fromkeys((model.parameters[0], _shaping(model))))
        return tuple(self.range_of(name, document) for name in names if name in model.parameters)


def _shaping(model: Model) -> str:
    """The parameter that most shapes f: a count such as the degree, or else the kernel's first."""
    return min(
        model.kernel.parameters, key=lambda name: not PARAMETERS[name].whole, default=model.parameters[-1]
    )


def with_values(document: Document, values: dict[str, float]) -> Document:
    """With these parameters. A value for C means the soft margin."""
    soft = {"hard": False} if "C" in values and document.settings.is_hard else {}
    return edits.configure(document, **values, **soft)
