"""A typed number that edits the document."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from svmgui.document.document import Document
from svmgui.document.typed_numbers import typed_number
from svmgui.errors import UserError
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import described


class EditField(QLineEdit):
    """A number that `edit` cannot take is refused with the reason."""

    entered = Signal()

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        tip: str,
        read: Callable[[Document], float],
        edit: Callable[[Document, float], Document],
    ) -> None:
        super().__init__()
        self._workspace, self._name, self._read, self._edit = workspace, name, read, edit
        described(self, name, tip)
        self.editingFinished.connect(self._commit)
        self.returnPressed.connect(self.entered)

    def follow(self) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0.00001") + 12)
        if (text := f"{self._read(self._workspace.document):.6g}") != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def _commit(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        try:
            edited = self._edit(self._workspace.document, typed_number(self.text()))
            self._workspace.editor.apply(f"Set {self._name}", edited)
        except UserError as refusal:
            self._workspace.warned.emit(f"{self._name} was not changed: {refusal}.")
        self.follow()
