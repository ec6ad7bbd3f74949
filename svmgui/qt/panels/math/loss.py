"""The points on their losses, and the rivals that other losses give."""

from dataclasses import replace

from svmgui.document.solution import Solution
from svmgui.qt.panels.figure_panel import FigurePanel
from svmgui.qt.panels.writing import SOLVING, hidden_text
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, check_box, column, holder, plain_label, row
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.text.results import certificate_text
from svmgui.scene.views.mathematics.loss import RIVALS, RivalOverlay, has_rivals, loss_figure, rival_text
from svmgui.svm.analysis.losses import Loss


class LossPage(FigurePanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Loss", with_axes=True, with_legend=True)
        tip = "Draw the linear boundary that this loss gives, with the same C"
        self.rivals = {
            loss: check_box(loss.title.capitalize(), tip, lambda _: self.refresh()) for loss in RIVALS
        }
        self._choices = holder(row(plain_label("Fit"), *self.rivals.values(), STRETCH))
        self.setLayout(column(self._choices, self.plot, self.caption))
        self.plot.pressed.connect(self.select_at)
        workspace.editor.opening.connect(self._untick)

    def refresh(self) -> None:
        workspace, solution = self.workspace, self.workspace.solution
        ticked = tuple(loss for loss, box in self.rivals.items() if box.isChecked() and has_rivals(solution))
        workspace.display.set_overlay(self, RivalOverlay(ticked) if ticked else None)
        self._choices.setVisible(workspace.revealed and has_rivals(solution))
        if not workspace.revealed or workspace.fitter.busy:
            self.say(SOLVING if workspace.revealed else hidden_text(workspace))
        elif not solution.fit.solved:
            self.say(f"{certificate_text(solution)}: there is no f to take the loss of.")
        else:
            self.ask((solution, ticked), lambda checkpoint: _with_rivals(solution, ticked))

    def figure(self) -> Figure:
        solution, rivals = self.model
        figure = loss_figure(solution, self.plot.plot_size, self.workspace.theme)
        return replace(figure, caption=rivals or figure.caption)

    def _untick(self) -> None:
        for box in self.rivals.values():
            box.setChecked(False)


def _with_rivals(solution: Solution, losses: tuple[Loss, ...]) -> tuple[Solution, str]:
    return solution, "\n".join(rival_text(solution, loss) for loss in losses)
