"""What the window adds to the main picture. None of it is saved."""

from dataclasses import dataclass

from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Mark, Shape, Stroke
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.views.plane.contours import segment
from svmgui.scene.views.plane.sheet import Overlay, Sheet
from svmgui.scene.views.plane.street_view import StreetView
from svmgui.svm.arrays import Array


@dataclass(frozen=True, eq=False)
class Extras:
    overlays: tuple[Overlay, ...] = ()
    ghost: Solution | None = None  # from before the gesture
    lit: Mark | None = None
    street: StreetView | None = None  # the last one shown, whose signs and bounds the next one keeps
    finished_lines: tuple[Array, ...] = ()  # of perceptron runs
    running_line: Array | None = None
    mistake: int | None = None  # the training point that moved the running line

    def of_panels(self, sheet: Sheet) -> list[Shape]:
        if not sheet.is_input_plane:
            return []
        bounds, theme = sheet.viewport.bounds, sheet.theme
        finished = [part for line in self.finished_lines for part in segment(bounds, line)]
        shapes: list[Shape] = [Stroke(finished, translucent(theme.rival, 0.5), 1)]
        running = finished[-1:]
        if self.running_line is not None:
            running = segment(bounds, self.running_line)
            shapes.append(Stroke(running, theme.rival, 2.6))
        sheet.labeller.along(running, "perceptron", theme.rival, (0.2, 0.85))
        return shapes
