"""The choice of the learners that are drawn beside the SVM."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from svmgui.document.learning import takes_learners
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import check_box
from svmgui.svm.learners.learner import Learner

_COLUMNS = 2


class LearnerBoxes(QWidget):
    """A check box for each learner. It is hidden where there are no classes to learn."""

    def __init__(self, workspace: Workspace, learners: Iterable[Learner]) -> None:
        super().__init__()
        self._workspace = workspace
        self.boxes = {
            each.name: check_box(
                each.label, f"{each.tip}. Draw it beside the SVM.", partial(self._set, each.name)
            )
            for each in learners
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 2, 0, 2)
        grid.setColumnStretch(_COLUMNS, 1)
        for at, box in enumerate(self.boxes.values()):
            grid.addWidget(box, *divmod(at, _COLUMNS))

    def show_screen(self) -> None:
        self.setVisible(self._workspace.revealed and takes_learners(self._workspace.document))
        for name, box in self.boxes.items():
            box.setChecked(name in self._workspace.screen.learners)

    def _set(self, name: str, shown: bool) -> None:
        others = set(self._workspace.screen.learners) - {name}
        self._workspace.editor.set_screen(learners=tuple(sorted(others | {name} if shown else others)))
