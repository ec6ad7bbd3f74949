"""How the user has chosen to evaluate the model."""

from dataclasses import dataclass, field
from enum import StrEnum

from svmgui.document.schema import check_names
from svmgui.errors import UserError
from svmgui.svm.analysis.sampling import FOLDS, Folds
from svmgui.svm.arguments import MAX_POINTS
from svmgui.svm.learners.registry import LEARNERS
from svmgui.svm.ranges import Range

TRIAL_PAGES = ("trials", "learning")  # the views that `TrialSettings` sets
MAX_REPEAT = 10_000
MAX_SEED = 2**32 - 1


class ScoredSet(StrEnum):
    """Which predictions are compared with the truth."""

    TRAINING = "training"
    TEST = "test"
    VALIDATED = "validated"


@dataclass(frozen=True)
class TrialSettings:
    """How the fit is repeated on other samples. A size of None follows the document."""

    size: int | None = None  # training points in each trial
    curve_end: int | None = None  # the most training points on the learning curve
    repeat: int = 100
    against: str = ""  # the name of another learner
    seed: int = 0

    def __post_init__(self) -> None:
        limits = (
            ("size", self.size, 2, MAX_POINTS),
            ("largest size", self.curve_end, 2, MAX_POINTS),
            ("number", self.repeat, 1, MAX_REPEAT),
            ("seed", self.seed, 0, MAX_SEED),
        )
        for name, value, least, most in limits:
            if value is not None and not least <= value <= most:
                raise UserError(f"the {name} of the trials must be from {least} to {most:,}")
        check_names(filter(None, [self.against]), LEARNERS, "learner")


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
    trials: TrialSettings = field(default_factory=TrialSettings)
