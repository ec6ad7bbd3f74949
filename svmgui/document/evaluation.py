"""How the user has chosen to evaluate the model."""

from dataclasses import dataclass
from enum import StrEnum

from svmgui.svm.analysis.sampling import FOLDS, Folds
from svmgui.svm.ranges import Range


class ScoredSet(StrEnum):
    """Which predictions are compared with the truth."""

    TRAINING = "training"
    TEST = "test"
    VALIDATED = "validated"


@dataclass(frozen=True)
class EvaluationSettings:
    """The folds, the threshold and the parameter ranges that the pages of evaluation share.

    A parameter that is named here counts only while the model has it.
    """

    folds: Folds = FOLDS
    scored: ScoredSet = ScoredSet.TRAINING
    threshold: float = 0.0  # a machine calls a point positive if f is above it
    swept: str = ""  # the curve's parameter
    mapped: tuple[str, ...] = ()  # the map's parameters: across, and up
    ranges: tuple[Range, ...] = ()
    side_by_side: bool = False  # each pin has a picture of its own
    resampling: bool = False
