"""The formats that `export` writes, by file ending. Figures are painted in `qt.render`."""

import numpy as np

from svmgui.document.model import Document
from svmgui.document.solution import Solution
from svmgui.document.view import View, shown_columns
from svmgui.files.saved import dump_saved
from svmgui.files.writers.libsvm import dump_libsvm
from svmgui.files.writers.scripts import dump_script
from svmgui.files.writers.spreadsheet import dump_csv
from svmgui.svm.analysis.street import street_of
from svmgui.svm.arrays import Array

FIGURE_ENDINGS = (".png", ".svg", ".pdf")
SCRIPT_ENDINGS = (".py", ".r")
LIBSVM_ENDINGS = (".libsvm", ".svm", ".txt")
DATA_ENDINGS = (".json", ".csv", *LIBSVM_ENDINGS, *SCRIPT_ENDINGS)


def dump_data(
    ending: str, document: Document, view: View, results: Solution | None = None, library: str = "quadprog"
) -> bytes:
    if ending == ".json":
        return dump_saved(document, view)
    if ending == ".csv":
        return dump_csv(document, results, _street(results, view) if results else None)
    if ending in SCRIPT_ENDINGS:
        return dump_script(document, "py" if ending == ".py" else "R", library, results)
    return dump_libsvm(document)


def _street(solution: Solution, view: View) -> Array | None:
    """(n, 2): across and along, if the street view is what shows this document."""
    document = solution.document
    if shown_columns(document, view) is not None or not solution.has_boundary:
        return None
    street = street_of(document.kernel, document.inputs, solution.fit, solution.values)
    return np.column_stack((street.across, street.along))
