"""The controls of the pages of mathematics."""

from functools import partial

from PySide6.QtCore import QUrl

from svmgui.qt.panels.page import Page
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, check_box, holder, plain_label, row
from svmgui.scene.views.mathematics.loss import RIVALS, has_rivals
from svmgui.scene.views.view import View


class DerivationPage(Page[str]):
    """The derivation, in which a click on a step's title folds or unfolds it."""

    def __init__(self, workspace: Workspace, view: View[str]) -> None:
        super().__init__(workspace, view)
        self.text.anchorClicked.connect(self._unfold)

    def _unfold(self, link: QUrl) -> None:
        if link.scheme() == "step":
            unfolded = set(self.workspace.screen.unfolded) ^ {int(link.path())}
            self.workspace.editor.set_screen(unfolded=tuple(sorted(unfolded)))


class QPPage(Page[str]):
    """The matrices, with a choice between the primal's and the dual's."""

    def __init__(self, workspace: Workspace, view: View[str]) -> None:
        super().__init__(workspace, view)
        self.dual = check_box(
            "The dual's matrices",
            "Show the dual in standard form",
            lambda on: workspace.editor.set_screen(dual_matrices=on),
        )
        self.header.addWidget(self.dual)

    def show_controls(self) -> None:
        self.dual.setChecked(self.workspace.screen.dual_matrices)
        self.dual.setVisible(self.result is not None and self.workspace.document.settings.linear)


class LossPage(Page[str]):
    """The losses, with a box for each rival: the line that another loss gives."""

    def __init__(self, workspace: Workspace, view: View[str]) -> None:
        super().__init__(workspace, view)
        tip = "Draw the linear boundary that this loss gives, with the same C"
        self.rivals = {
            loss.title: check_box(loss.title.capitalize(), tip, partial(self._set_rival, loss.title))
            for loss in RIVALS
        }
        self._choices = holder(row(plain_label("Fit"), *self.rivals.values(), STRETCH))
        self.header.addWidget(self._choices)
        self.plot.pressed.connect(self.select_at)

    def show_controls(self) -> None:
        self._choices.setVisible(self.workspace.revealed and has_rivals(self.workspace.solution))
        for name, box in self.rivals.items():
            box.setChecked(name in self.workspace.screen.rivals)

    def _set_rival(self, name: str, shown: bool) -> None:
        others = set(self.workspace.screen.rivals) - {name}
        self.workspace.editor.set_screen(rivals=tuple(sorted(others | {name} if shown else others)))
