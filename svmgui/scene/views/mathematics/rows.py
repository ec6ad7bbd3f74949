"""The views of the mathematics."""

from svmgui.document.screen import Layer
from svmgui.errors import UserError
from svmgui.scene.text.results import certificate_text
from svmgui.scene.views.kind import Drawing, Scene, ViewKind
from svmgui.scene.views.mathematics.loss import loss_figure


def _loss(scene: Scene) -> Drawing:
    if Layer.SOLUTION not in scene.screen.layers:
        raise UserError("the solution is hidden, and the losses would give it away")
    if not scene.solution.fit.solved:
        raise UserError(f"there is no f to take the loss of ({certificate_text(scene.solution)})")
    return lambda size: loss_figure(scene.solution, size, scene.theme)


ROWS = (ViewKind("loss", "Loss", _loss),)
