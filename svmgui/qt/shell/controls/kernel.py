"""The list of kernels, and under it the editor of a custom one."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from svmgui.document import edits
from svmgui.document.checks import kernels_for
from svmgui.document.settings import FORMULA, GIVEN, PHI
from svmgui.errors import UserError
from svmgui.qt.shell.controls.titles import beside
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import column, combo_box
from svmgui.svm.kernels.from_text import KERNELS

if TYPE_CHECKING:
    from svmgui.qt.panels.kernel_editor import KernelEditor

_OWN_TITLES = {FORMULA: "Custom…", GIVEN: "The given matrix"}


class KernelControl(QWidget):
    """The choice of a kernel, among those that can read the points."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._names: list[str] = []
        self.editor: KernelEditor | None = None  # built when it is first needed
        self.list = combo_box("Kernel", "k(x, z): how the model compares two points")
        self.list.activated.connect(self._choose)
        self._column = column(beside("Kernel", self.list))
        self.setLayout(self._column)

    def _title(self, name: str) -> str:
        if name not in KERNELS:
            return _OWN_TITLES[name]
        kernel = KERNELS[name]()
        return kernel.title[0].upper() + kernel.title[1:]

    def _choose(self) -> None:
        from svmgui.qt.panels.kernel_editor import with_custom_kernel

        workspace, name = self._workspace, self.list.currentData()
        try:
            if name == FORMULA:
                workspace.editor.apply("Change the kernel", with_custom_kernel(workspace.document))
            else:
                workspace.editor.apply("Change the kernel", edits.configure(workspace.document, kernel=name))
        except UserError as refusal:
            workspace.warned.emit(f"The kernel was not changed: {refusal}.")
        self.follow()
        if name == FORMULA and self.editor and self.editor.isVisible():
            self.editor.field.setFocus()  # or the formula's letters would act as shortcuts
            self.editor.field.selectAll()

    def follow(self) -> None:
        document = self._workspace.document
        if (names := [name for name in kernels_for(document) if name != PHI]) != self._names:
            self._names = names
            self.list.clear()
            for name in names:
                self.list.addItem(self._title(name), name)
                if name in KERNELS:
                    self.list.setItemData(
                        self.list.count() - 1, KERNELS[name]().text, Qt.ItemDataRole.ToolTipRole
                    )
        custom = document.settings.kernel in (FORMULA, PHI)
        self.list.setCurrentIndex(self.list.findData(FORMULA if custom else document.settings.kernel))
        if custom and self.editor is None:
            from svmgui.qt.panels.kernel_editor import KernelEditor

            self.editor = KernelEditor(self._workspace)
            self._column.addWidget(self.editor)
        if self.editor:
            self.editor.setVisible(custom)
