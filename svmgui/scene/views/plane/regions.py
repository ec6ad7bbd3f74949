"""What the model says of every place: tints, the boundary and the margins, or the tube."""

import numpy as np

from svmgui.scene.drawing.marks import MAX_FULL_MARKERS, NOWHERE, hatching
from svmgui.scene.drawing.shading import ramp
from svmgui.scene.drawing.shapes import Fill, Mark, Markers, Shade, Shape, Stroke
from svmgui.scene.drawing.tracing import interpolated
from svmgui.scene.text.words import counted, number
from svmgui.scene.views.plane.levels import Heights, Votes
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.arrays import Array
from svmgui.svm.methods.model import Task

_MAX_LABELLED_PIECES = 4  # more are islands, which a label would hide, so the legend names them
_RESOLVED = 0.1  # γ·cell², below which the grid follows an RBF's bump to within a twentieth


class Regions:
    def __init__(self, context: PlotContext) -> None:
        self._sheet, self._heights = context, context.heights
        self._votes, self._task = context.votes_of(context.solution), context.solution.document.task
        fit = context.solution.fit
        self.boundary = context.lines_at(0.0)
        self.margins = {level: context.lines_at(level) for level in fit.method.levels(fit) if level}

    def tints(self) -> list[Shape]:
        context, heights, theme, fit = self._sheet, self._heights, self._sheet.theme, self._sheet.solution.fit
        if self._votes:
            return self._vote_tints(self._votes)
        if heights is None:
            return []
        if self._task is Task.REGRESSION:
            return [Fill(heights.between(*fit.method.levels(fit)), theme.ground(0, 1.2))]
        self._note_blanks(np.isnan(heights.signed))
        if self._task is Task.ONE_CLASS:  # its f has no unit, so its deepest point sets one
            unit = max(float(fit.values.max()), 0.02 * abs(fit.b)) / 2 or 1.0
            return [Shade(heights.bounds, heights.signed / unit, (), ramp(theme, 0))]
        above, below = context.solution.sides
        return [Shade(heights.bounds, heights.signed, ramp(theme, below), ramp(theme, above))]

    def _vote_tints(self, votes: Votes) -> list[Shape]:
        theme = self._sheet.theme
        shapes: list[Shape] = [
            Fill(tracer.between(0.0), theme.ground(label, 1.1))
            for label, tracer in votes.winners.regions.items()
        ]
        if ties := votes.ties:
            shapes.append(Stroke(hatching(ties, self._sheet.viewport), theme.muted))
            self._sheet.legend.append((Markers(NOWHERE, "hatch", 5, None, theme.muted), "tied vote"))
        self._note_blanks(votes.blank)
        return shapes

    def _note_blanks(self, blank: Array) -> None:
        if blank.any():
            theme = self._sheet.theme
            sample = Markers(NOWHERE, "block", 6, theme.paper, theme.wash(theme.ink, 0.4))
            self._sheet.legend.append((sample, "sign of f unknown"))

    def lines(self, with_margins: bool) -> list[Shape]:
        context, theme, labeller = self._sheet, self._sheet.theme, self._sheet.labeller
        certified = context.solution.fit.certified
        shapes: list[Shape] = []
        if self._votes:
            sure = all(context.solution.focused(at).fit.certified for at in range(len(context.solution.keys)))
            look = (theme.ink, 2.2) if sure else (theme.muted, 1.6, 2)
            shapes.append(Stroke(self._votes.winners.borders, *look))
        if not certified:
            labeller.along(self.boundary, "not certified", theme.muted)
            return [*shapes, Stroke(self.boundary, theme.muted, 1.6, 2, Mark.BOUNDARY)]
        boundary = Stroke(self.boundary, theme.ink, 1.0 if self._votes else 2.4, mark=Mark.BOUNDARY)
        if not with_margins:
            return [*shapes, boundary]
        regression, curve = self._task is Task.REGRESSION, "f(x)" if context.section else "target = f"
        self._name(boundary, curve if regression else "f = 0", theme.ink, -(self._task is Task.ONE_CLASS))
        packed = len(context.places) > MAX_FULL_MARKERS  # a class's colour is lost on its own points
        for level, lines in reversed(self.margins.items()):
            color = theme.of_label(0 if regression else context.solution.sides[level < 0])
            shapes.append(margin := Stroke(lines, theme.ink if packed else color, 1.6, 7, Mark.MARGINS))
            sign, outward = ("+", 1) if level > 0 else ("−", -1)
            self._name(
                margin, f"{sign}ε" if regression else f"f = {sign}{number(abs(level))}", color, outward
            )
        return [*shapes, boundary]

    def _name(self, stroke: Stroke, text: str, color: str, side: int) -> None:
        if len(stroke.lines) > _MAX_LABELLED_PIECES:
            self._sheet.legend.append((stroke, text))
        else:
            self._sheet.labeller.along(list(stroke.lines), text, color, side=side)

    def remark(self) -> str:
        """Why the picture shows less of the boundary than one would expect."""
        context, solution, heights = self._sheet, self._sheet.solution, self._heights
        if self._task is Task.REGRESSION or heights is None:
            return ""
        if not context.projection.holds_points:
            dragged = context.section and context.section.plane.offset is not None
            missed = "This slice misses the boundary. Slice through a support vector to see it."
            return "" if self.boundary or self._votes or dragged else missed
        values = solution.fit.values
        one_sided = self._task is Task.CLASSES and (values.min() > 0 or values.max() < 0)
        if one_sided and not (self.boundary or self._votes):
            remedy = "Another ν" if solution.document.settings.has_nu else "A larger C"
            side = "above" if values[0] > 0 else "below"
            return f"No boundary in sight: f is {side} 0 at every point. {remedy} may bring one."
        if not (self.boundary or self._votes) and np.isnan(heights.signed).any():
            return "Where the plane is blank, f is too near 0 for its sign to be known."
        if heights.line is None and (islands := self._islands(heights)):
            return (
                f"The islands around {counted(islands, 'point')} are too small to draw. Zoom in to see them."
            )
        return ""

    def _islands(self, heights: Heights) -> int:
        """How many points lie well within their own region, but on another tint."""
        context, gamma = self._sheet, self._sheet.solution.document.kernel.gaussian_gamma
        left, right, bottom, top = heights.bounds
        cell = max((right - left) / heights.grid.shape[1], (top - bottom) / len(heights.grid))
        if gamma and gamma * cell * cell < _RESOLVED:
            return 0
        seen = context.viewport.holds(context.places) & (context.solution.alpha > 0)
        true, drawn = (
            context.solution.values[seen],
            interpolated(heights.grid, heights.bounds, context.places[seen]),
        )
        far = np.abs(true - drawn) > 0.2 * np.ptp(context.solution.fit.values)
        return int(
            np.count_nonzero(far & (true * drawn <= 0) & (np.abs(true) > context.solution.fit.tolerance))
        )
