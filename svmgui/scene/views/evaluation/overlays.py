"""What judging lays over the plane: a threshold, pinned boundaries and resampled ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from svmgui.document.document import Document
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Label, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.text.settings import setting_phrases
from svmgui.scene.text.words import counted, number, shortened
from svmgui.scene.views.evaluation.settings import PIN_LETTERS, Pin
from svmgui.scene.views.plane.fields import DRAFT
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.arrays import Array
from svmgui.svm.methods.result import Status

_CORNERS = (
    (-1, 1),
    (1, 1),
    (1, -1),
    (-1, -1),
)  # each pin's letter goes its own way, so that they seldom meet
_DASHES = dict(zip(PIN_LETTERS, (0, 13, 6, 2.5), strict=True))


@dataclass(frozen=True)
class Threshold:
    level: float

    def __call__(self, context: PlotContext) -> list[Shape]:
        lines = context.lines_at(self.level) if context.revealed else []
        context.labeller.along(lines, f"threshold f = {number(self.level, 3)}", context.theme.own, (0.3, 0.3))
        return [Stroke(lines, context.theme.own, 2.4)]


def difference(document: Document, others: Sequence[Document]) -> str:
    """What tells this model from the others; its parameters, if nothing does."""
    phrases, theirs = setting_phrases(document), [setting_phrases(other) for other in others]
    own = [phrase for phrase in phrases if any(phrase not in each for each in theirs)]
    return ", ".join(own or phrases[2 : 2 + len(document.model.parameters)])


def pin_title(pin: Pin, others: Sequence[Document]) -> str:
    doubt = "" if pin.solution.status is Status.OPTIMAL else f" ({pin.solution.status})"
    return f"{pin.letter}: {shortened(pin.name or difference(pin.solution.document, others), 40)}{doubt}"


def pin_stroke(pin: Pin, lines: Sequence[Array], theme: Theme) -> Stroke:
    return Stroke(lines, theme.rival, 2.2, _DASHES[pin.letter])


def shares_axes(first: Document, second: Document) -> bool:
    """Whether a place means the same in both. Standardizing renames the columns."""
    names = [([each.column_names[at] for at in each.chosen], each.target_column) for each in (first, second)]
    return names[0] == names[1]


@dataclass(frozen=True)
class Pinned:
    pins: tuple[Pin, ...]
    _traced: dict[object, list[list[Array]]] = field(default_factory=dict, compare=False)

    def __call__(self, context: PlotContext) -> list[Shape]:
        document = context.solution.document
        others = [document, *(pin.solution.document for pin in self.pins)]
        boundaries = _boundaries(context, [pin.solution for pin in self.pins], self._traced)
        shapes: list[Shape] = []
        for at, (pin, lines) in enumerate(zip(self.pins, boundaries, strict=True)):
            if lines:
                near = (0.15 + 0.2 * at, 0.85 - 0.7 * (at % 2))
                placed, theme = len(labels := context.labeller.labels), context.theme
                context.labeller.along(lines, pin_title(pin, others), theme.rival, near)
                if len(labels) == placed:  # among crowded points, the letter alone
                    places = np.concatenate(lines)
                    place = places[(places @ _CORNERS[at]).argmax()]
                    labels.append(Label(place, pin.letter, theme.paper, background=theme.rival, size=0.9))
                context.legend.append((pin_stroke(pin, [], context.theme), pin.letter))
                shapes.append(pin_stroke(pin, lines, context.theme))
        return shapes


@dataclass(frozen=True)
class Resampled:
    document: Document
    solutions: tuple[Solution, ...]
    _traced: dict[object, list[list[Array]]] = field(default_factory=dict, compare=False)

    def __call__(self, context: PlotContext) -> list[Shape]:
        current = self.document.same_problem(context.solution.document)
        coarse = replace(context, detail=DRAFT)  # a score of hairlines needs no fine grid
        certified = [each for each in self.solutions if each.solved and each.status is not Status.INEXACT]
        if not (lines := [line for each in _boundaries(coarse, certified, self._traced) for line in each]):
            return []
        stroke = Stroke(lines, translucent(context.theme.rival, 0.5 if current else 0.25), 1.1)
        context.legend.append((stroke, counted(len(certified), "resample") if current else "updating…"))
        return [stroke]


def _boundaries(
    context: PlotContext, solutions: Sequence[Solution], traced: dict[object, list[list[Array]]]
) -> list[list[Array]]:
    """Of each solution. They stay put while a point is dragged, so the last tracing is kept."""
    document = context.solution.document
    section = context.section and context.section.embedding.tobytes()
    key = (
        context.viewport,
        context.screen,
        context.detail,
        section,
        document.column_names,
        document.chosen,
        document.task,
    )
    if (lines := traced.get(key)) is None:
        drawn = [context.revealed and shares_axes(document, each.document) for each in solutions]
        lines = [
            context.boundary_of(each) if shown else [] for each, shown in zip(solutions, drawn, strict=True)
        ]
        traced.clear()
        traced[key] = lines
    return lines
