"""Points to and from the clipboard, as a spreadsheet's text."""

import numpy as np
from PySide6.QtWidgets import QApplication, QWidget

from svmgui.document import edits
from svmgui.errors import UserError
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.scene.text.words import counted
from svmgui.svm.arrays import Cancelled


def copy_points(window: QWidget, workspace: Workspace) -> bool:
    """The selection, or all points. False if it was cancelled."""
    from svmgui.files.writers.spreadsheet import points_text

    document, selection = workspace.document, workspace.selection.points
    copied = edits.keep(document, selection) if len(selection) else document
    try:
        text = dialogs.with_progress(window, "Copying…", lambda _: points_text(copied, delimiter="\t"))
    except Cancelled:
        return False
    QApplication.clipboard().setText(text)
    workspace.told.emit(f"Copied {counted(len(copied), 'point')}.")
    return True


def paste_points(window: QWidget, workspace: Workspace, label: int) -> None:
    """Rows that name no class get `label`."""
    from svmgui.files.readers.pasting import pasted

    document, text = workspace.document, QApplication.clipboard().text()
    try:
        points = dialogs.with_progress(window, "Pasting…", lambda check: pasted(text, document, label, check))
    except Cancelled:
        return
    except UserError as problem:
        workspace.warned.emit(f"The clipboard was not pasted: {problem}.")
        return
    if workspace.editor.apply("Paste", points.document, reveals=True):
        workspace.selection.select(np.arange(len(document), len(workspace.document)))
        workspace.warned.emit(points.remarks)
