"""How slack is paid for."""

from PySide6.QtWidgets import QWidget

from svmgui.document import edits
from svmgui.qt.shell.controls.titles import beside
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import combo_box


class SlackControl(QWidget):
    """The choice of a loss, among the registered methods that the other settings allow."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._losses: list[str] = []
        self.list = combo_box("Slack", "What a point pays for its slack ξ")
        self.list.activated.connect(self._choose)
        self.setLayout(beside("Slack", self.list))

    def _choose(self) -> None:
        document = edits.configure(self._workspace.document, loss=self.list.currentData())
        self._workspace.editor.apply("Change the slack", document)
        self.follow()

    def follow(self) -> None:
        settings = self._workspace.document.settings
        if list(settings.loss_choices) != self._losses:
            self._losses = list(settings.loss_choices)
            self.list.clear()
            for loss, method in settings.loss_choices.items():
                self.list.addItem(method.slack_title, loss)
        self.list.setCurrentIndex(self.list.findData(settings.method.loss))
