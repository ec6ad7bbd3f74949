"""With several classes: how the machines are formed, and which of them is in focus."""

from PySide6.QtWidgets import QWidget

from svmgui.document import edits
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import combo_box, row
from svmgui.scene.text.results import machine_title


class StrategyControl(QWidget):
    """The choice between one against one and one against the rest."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        choices = (("One against one: a vote", "ovo"), ("One against the rest: largest f", "ovr"))
        self.list = combo_box("Machines", "How several classes are split into problems of two", choices)
        self.list.activated.connect(self._choose)
        self.setLayout(row(self.list))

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
        self.setLayout(row(self.list))
        workspace.fitter.solved.connect(self.follow)

    def follow(self) -> None:
        solution = self._workspace.solution
        keys = solution.keys if len(solution.keys) > 1 else []
        if (titles := [machine_title(solution.document, key) for key in keys]) != self._titles:
            self._titles = titles
            self.list.clear()
            self.list.addItems(titles)
        self.list.setCurrentIndex(solution.focus)
