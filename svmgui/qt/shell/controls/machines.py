"""With several classes: how the machines are formed, and which of them is in focus."""

from PySide6.QtWidgets import QWidget

from svmgui.document import edits
from svmgui.qt.shell.controls.titles import under
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import combo_box
from svmgui.scene.text.results import machine_title

_NAME_LETTERS = 40


class StrategyControl(QWidget):
    """The choice between one against one and one against the rest."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        choices = (("One against one: a vote", "ovo"), ("One against the rest: largest f", "ovr"))
        self.list = combo_box("Machines", "How several classes are split into problems of two", choices)
        self.list.activated.connect(self._choose)
        self.setLayout(under("Machines", self.list))

    def _choose(self) -> None:
        document = edits.configure(self._workspace.document, multiclass=self.list.currentData())
        self._workspace.editor.apply("Change the machines", document)
        self.follow()

    def follow(self) -> None:
        self.list.setCurrentIndex(self.list.findData(self._workspace.document.settings.multiclass))


class FocusControl(QWidget):
    """The choice of the machine that is shown."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._titles: list[str] = []
        self.list = combo_box("Focus", "The machine that shows its street and rings, and feeds the panels")
        self.list.activated.connect(lambda at: workspace.editor.set_screen(focus=at))
        self.setLayout(under("Focus", self.list))
        workspace.fitter.solved.connect(self.follow)

    def follow(self) -> None:
        solution = self._workspace.solution
        titles = [
            machine_title(solution.document, key, _NAME_LETTERS) for key in solution.keys if key is not None
        ]
        self.list.setEnabled(len(titles) > 1)
        if (titles := titles or ["No machine yet"]) != self._titles:
            self._titles = titles
            self.list.clear()
            self.list.addItems(titles)
            self.list.view().setMinimumWidth(self.list.view().sizeHintForColumn(0) + 30)
        self.list.setCurrentIndex(solution.focus)
