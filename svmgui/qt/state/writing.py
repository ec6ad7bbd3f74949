"""Write a file for the user, with its progress, and any problem told in a message."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from svmgui.errors import UserError
from svmgui.files.disk import write_atomically
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.svm.arrays import Cancelled, Checkpoint


def write(
    parent: QWidget, workspace: Workspace, path: Path | None, dump: Callable[[Checkpoint], bytes]
) -> bool:
    """Whether it was written."""
    if path is None:
        return False
    try:
        workspace.editor.session.require_writable(path)
        dialogs.with_progress(
            parent,
            f"Writing {path.name}…",
            lambda checkpoint: write_atomically(path, dump(checkpoint), checkpoint),
        )
    except Cancelled:
        return False
    except UserError as problem:
        dialogs.complain(parent, problem)
        return False
    workspace.told.emit(f"Wrote {path}")
    return True
