"""The list of tasks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QWidget

from svmgui.document import edits
from svmgui.document.settings import Settings
from svmgui.lessons.lesson import Control
from svmgui.qt.shell.controls.titles import beside
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import combo_box
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.tasks.registry import TASKS


class TaskControl(QWidget):
    """The choice of what is learned. A task that the linear kernel does not suit starts with its own."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._tasks = workspace, list(TASKS.values())
        self._started: Settings | None = None  # as they were when a task had just brought its own kernel
        self._gamma_before = workspace.document.settings.gamma
        self.list = combo_box(
            "Task", "What the model learns", [(each.title, each.name) for each in self._tasks]
        )
        for at, task in enumerate(self._tasks):
            self.list.setItemData(at, task.description, Qt.ItemDataRole.ToolTipRole)
        self.list.activated.connect(self._choose)
        self.setLayout(beside("Task", self.list))

    def _choose(self, at: int) -> None:
        editor, old, task = self._workspace.editor, self._workspace.document, self._tasks[at]
        if task == old.task:
            return
        document = edits.configure(old, task=task)
        if old.settings == self._started:  # the user never chose that kernel, so it leaves with its task
            document = edits.configure(document, kernel="linear", gamma=self._gamma_before)
        self._started, self._gamma_before = None, document.settings.gamma
        if editor.offers(Control.KERNEL) and editor.offers(Control.GAMMA):
            suited = edits.with_first_kernel(document)
            self._started = None if suited is document else suited.settings
            document = suited
        editor.apply("Change the task", document, reveals=True)
        self.follow()

    def follow(self) -> None:
        document, items = self._workspace.document, self.list.model()
        assert isinstance(items, QStandardItemModel)
        self.list.setCurrentIndex(self._tasks.index(document.task))
        features_needed = 1 if document.reads is Reads.NUMBERS else 0
        last = len(document.column_names) - 1
        spare_column = last if last >= features_needed else None
        for at, task in enumerate(self._tasks):
            items.item(at).setEnabled(not task.missing_target(spare_column))
