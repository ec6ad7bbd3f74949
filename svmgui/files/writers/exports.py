"""The formats that `export` writes, by file ending. Figures are painted in `qt.render`."""

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.files.endings import DOCUMENT
from svmgui.files.saved import dump_saved
from svmgui.files.writers.libsvm import dump_libsvm
from svmgui.files.writers.scripts import dump_script
from svmgui.files.writers.spreadsheet import dump_csv

FIGURE_ENDINGS = (".png", ".svg", ".pdf")
SCRIPT_ENDINGS = (".py", ".r")
LIBSVM_ENDINGS = (".libsvm", ".svm", ".txt")
DATA_ENDINGS = (*DOCUMENT.endings, ".csv", *LIBSVM_ENDINGS, *SCRIPT_ENDINGS)


def dump_data(
    ending: str,
    document: Document,
    screen: Screen,
    results: Solution | None = None,
    library: str = "quadprog",
) -> bytes:
    if ending in DOCUMENT.endings:
        return dump_saved(document, screen)
    if ending == ".csv":
        return dump_csv(document, results, screen)
    if ending in SCRIPT_ENDINGS:
        return dump_script(document, "py" if ending == ".py" else "R", library, results)
    return dump_libsvm(document)
