"""How a fit ended."""

from enum import StrEnum

from svmgui.svm.arrays import Array

WEIGHTLESS = "Class {} has no training point with a weight above 0."


class Status(StrEnum):
    """From best to worst."""

    OPTIMAL = "optimal"
    STATIONARY = "stationary"  # the KKT conditions hold, but the kernel is indefinite
    INEXACT = "inexact"
    NU_TOO_SMALL = "nu_too_small"
    NU_TOO_LARGE = "nu_too_large"
    NOT_SEPARABLE = "not_separable"
    NEEDS_BOTH_CLASSES = "needs_both_classes"  # or, for the other tasks, any point at all
    REFUSED = "refused"  # no fit was attempted; a fit raises an error instead of returning this


class Unsolvable(Exception):
    """The problem has no answer. It becomes the status and the explanation of a fit."""

    def __init__(self, status: Status, explanation: str, witness: Array | None = None) -> None:
        super().__init__(explanation)
        self.status, self.witness = status, witness
