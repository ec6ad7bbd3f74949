"""Standalone scripts that fit the document's model again."""

from svmgui.document.document import Document
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.files.writers.scripts.quadratic import quadprog_script
from svmgui.files.writers.scripts.scikit import sklearn_script
from svmgui.files.writers.scripts.source import LANGUAGES

LIBRARIES = ("quadprog", "sklearn")


def dump_script(
    document: Document, language: str, library: str = "quadprog", solution: Solution | None = None
) -> bytes:
    """`language` is "py" or "R". A `solution` of the document saves solving it again."""
    if library == "quadprog":
        return quadprog_script(document, LANGUAGES[language]).encode()
    if language != "py":
        raise UserError("a scikit-learn script is Python; end its name with .py")
    return sklearn_script(document, solution).encode()
