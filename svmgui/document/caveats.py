"""What must be said beside an error, in the same words in the window and on the command line."""

from svmgui.document.document import Document
from svmgui.svm.analysis.validation import Validation

_SAME_ROWS = "The features were chosen on these same rows, so the {} error may be too low."
_WORSE_THAN_CHANCE = (
    "Leave-one-out is worse than chance: leaving a point out weakens its own class, "
    "so a model that has learned little predicts another."
)


def selection_caveats(document: Document) -> list[str]:
    """Of any cross-validated error of this document."""
    return [_SAME_ROWS.format("cross-validated")] if document.features_selected else []


def trial_caveats(document: Document) -> list[str]:
    """Of the test errors of random splits."""
    return [_SAME_ROWS.format("test")] if document.features_selected else []


def validation_caveats(document: Document, validation: Validation) -> list[str]:
    caveats, classes = selection_caveats(document), len(set(validation.target.tolist()))
    if document.class_names and validation.folds == len(validation) and validation.error > 1 - 1 / classes:
        caveats.append(_WORSE_THAN_CHANCE)
    return caveats


def held_out_caveats(document: Document) -> list[str]:
    """Features are selected as a table is opened, so only a loaded test set had no part in it."""
    seen = document.features_selected and (document.held_out & ~document.in_test_set).any()
    return [_SAME_ROWS.format("test")] if seen else []
