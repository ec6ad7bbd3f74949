"""The panels beside the plane. Each view names the one that it is a page of."""

from enum import Enum


class Panel(Enum):
    """A group of pages, in the order in which the window offers them."""

    POINTS = "Points", "Each point's numbers, which you can edit"
    MATH = "Math", "The primal, the dual, the KKT conditions and the loss"
    LINE = "Line", "Work by hand: your line, your α, a probe, and SMO step by step"
    LIFT = "Lift", "The points raised into feature space, and each feature's weight"
    GRAM = "Gram", "The kernel matrix and its eigenvalues"
    TUNE = "Tune", "Errors, choosing the parameters, and comparing models"

    def __init__(self, title: str, tip: str) -> None:
        self.title, self.tip = title, tip
