"""What evaluation lays over the plane: a threshold and pinned boundaries."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmgui.document.learning import LearnerResult
from svmgui.document.screen import PIN_LETTERS
from svmgui.scene.drawing.shapes import Label, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.words import number
from svmgui.scene.views.evaluation.boundaries import boundary_in
from svmgui.scene.views.evaluation.learners import learner_boundaries
from svmgui.scene.views.evaluation.pins import FittedPin
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.arrays import Array

# Each pin's letter goes towards another corner, so that they seldom meet.
_CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
_DASHES = dict(zip(PIN_LETTERS, (0, 13, 6, 2.5), strict=True))


@dataclass(frozen=True)
class Threshold:
    """The line on which f is at the user's threshold."""

    level: float

    def __call__(self, context: PlotContext) -> list[Shape]:
        lines = context.lines_at(self.level) if context.revealed else []
        context.labeller.along(lines, f"threshold f = {number(self.level, 3)}", context.theme.own, (0.3, 0.3))
        return [Stroke(lines, context.theme.own, 2.4)]


def pin_stroke(letter: str, lines: Sequence[Array], theme: Theme) -> Stroke:
    return Stroke(lines, theme.pinned, 2.2, _DASHES[letter])


@dataclass(frozen=True)
class OtherBoundaries:
    """The boundaries of the pins and of the other learners."""

    pins: tuple[FittedPin, ...]
    learners: tuple[LearnerResult, ...] = ()

    def __call__(self, context: PlotContext) -> list[Shape]:
        return [*self._pinned(context), *learner_boundaries(context, self.learners)]

    def _pinned(self, context: PlotContext) -> list[Shape]:
        theme, labels = context.theme, context.labeller.labels
        documents = [context.solution.document, *(each.pin.document for each in self.pins)]
        shapes: list[Shape] = []
        for at, fitted in enumerate(self.pins):
            letter, lines = fitted.pin.letter, boundary_in(context, fitted.solution)
            if not lines:
                continue
            count_before = len(labels)
            near = (0.15 + 0.2 * at, 0.15 if at % 2 else 0.85)
            context.labeller.along(lines, fitted.title(documents), theme.pinned, near)
            if len(labels) == count_before:  # among crowded points there is room for the letter alone
                places = np.concatenate(lines)
                place = places[(places @ _CORNERS[at]).argmax()]
                labels.append(Label(place, letter, theme.paper, background=theme.pinned, size=0.9))
            context.legend.append((pin_stroke(letter, [], theme), letter))
            shapes.append(pin_stroke(letter, lines, theme))
        return shapes
