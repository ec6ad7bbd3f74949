"""The panels beside the plane. Each view names the one that it is a page of."""

from enum import Enum


class Panel(Enum):
    """A group of pages, in the order in which the window offers them."""

    TABLE = "Table", "Each point's numbers, which you can edit"
    BY_HAND = "By hand", "Your line, your α, a probe, and algorithms step by step"
    THEORY = "Theory", "The primal, the dual, the KKT conditions, the loss and Lagrange's method"
    KERNEL = "Kernel", "Feature space, the Gram matrix and the feature weights"
    EVALUATE = "Evaluate", "Errors, the ROC curve, a test set, tuning, and comparing models"

    def __init__(self, title: str, tip: str) -> None:
        self.title, self.tip = title, tip
