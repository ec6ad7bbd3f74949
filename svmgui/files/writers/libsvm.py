"""The training points, for LIBSVM's svm-train."""

import numpy as np

from svmgui.document.document import MAX_CELLS, Document
from svmgui.errors import UserError
from svmgui.files.tables import cells
from svmgui.files.tables.table import listed
from svmgui.svm.kernels.protocol import Reads


def dump_libsvm(document: Document) -> bytes:
    """Texts and a given matrix are written as a precomputed kernel."""
    X, targets, _ = document.problem
    if document.reads is Reads.NUMBERS:
        # A row names its last index even if that is 0, so that the width is kept.
        ends = {0, X.shape[1] - 1}
        rows = (
            [f"{at + 1}:{value!r}" for at, value in enumerate(row) if value or at in ends]
            for row in X.tolist()
        )
    elif len(X) ** 2 > MAX_CELLS:
        raise UserError(
            f"the kernel matrix of {len(X):,} points has more than the limit of {MAX_CELLS:,} cells"
        )
    else:
        matrix = enumerate(document.kernel(X, X).tolist(), 1)
        rows = (
            [f"0:{serial}", *(f"{at}:{value!r}" for at, value in enumerate(row, 1))] for serial, row in matrix
        )
    if document.target_column is not None:
        labels = list(map(repr, targets.tolist()))
    else:
        labels = np.array(_codes(document))[document.of_training(document.strata)].tolist()
    return "".join(f"{label} {' '.join(row)}\n" for label, row in zip(labels, rows, strict=True)).encode()


def _codes(document: Document) -> list[str]:
    """LIBSVM's labels are whole numbers."""
    if len(document.class_names) <= 2:
        return ["+1", "-1"]
    own = all(
        name == cells.label_of(value := cells.number(name)) and value.is_integer()
        for name in document.classes
    )
    return list(document.classes) if own else [str(at) for at in range(1, len(document.classes) + 1)]


def libsvm_remarks(document: Document) -> str:
    """What the format cannot hold; usually nothing."""
    lost = {
        "the test points": document.held_out.any(),
        "the weights": document.weights is not None,
        "the points' names": document.names is not None,
    }
    left_out = " or ".join(what for what, present in lost.items() if present)
    remarks = [f"LIBSVM's format has no place for {left_out}; a CSV has."] if left_out else []
    if not document.model.fit_intercept:
        remarks.append("svm-train always fits a bias, so its answer will differ.")
    if len(codes := _codes(document)) > 2 and codes != list(document.classes):
        remarks.append(f"The classes are numbered from 1: {listed(document.classes)}.")
    if document.reads is not Reads.NUMBERS:
        remarks.append("It holds the kernel matrix, for svm-train -t 4.")
    return " ".join(remarks)
