"""What the model says of every place: tints, the boundary and the margins, or the tube."""

from functools import cached_property

import numpy as np

from svmgui.scene.drawing.labelling import USUAL_PLACE
from svmgui.scene.drawing.marks import MAX_FULL_MARKERS, NOWHERE, hatching
from svmgui.scene.drawing.shapes import Fill, Mark, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import DEEP, translucent
from svmgui.scene.drawing.tracing import interpolated
from svmgui.scene.painters.parts import Remark
from svmgui.scene.text.words import counted
from svmgui.scene.views.plane.levels import Heights, Votes
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.arrays import Array

_MAX_LABELLED_PIECES = 4  # more are islands, which a label would hide, so the legend names them
_RESOLVED = 0.1  # γ·cell², below which the grid follows an RBF's bump to within a twentieth


class Regions:
    """The tints and the level lines of a solved fit, in one picture."""

    def __init__(self, context: PlotContext) -> None:
        self._context = context
        self._heights = context.heights
        self._votes = context.votes_of(context.solution)
        fit = context.solution.fit
        self.boundary = context.lines_at(0.0)
        self.margins = {level: context.lines_at(level) for level in fit.method.levels(fit) if level}

    def tints(self, with_margins: bool) -> list[Shape]:
        """The tint steps at the margins only where those are drawn."""
        context, heights = self._context, self._heights
        with_margins = with_margins and context.solution.fit.certified
        if self._votes:
            return self._vote_tints(self._votes, heights if with_margins else None)
        if heights is None:
            return []
        if heights.line is None:
            self._note_blanks(np.isnan(heights.signed))
        return [*context.painter.tints(context.solution, heights, context.theme, with_margins)]

    def _vote_tints(self, votes: Votes, in_focus: Heights | None) -> list[Shape]:
        """The street of the machine in focus is a veil over the regions, which leaves them pale."""
        theme = self._context.theme
        shapes: list[Shape] = [
            Fill(tracer.between(0.0), theme.ground(label, DEEP if in_focus else 1.0))
            for label, tracer in votes.winners.regions.items()
        ]
        if in_focus:
            edge = 1 + in_focus.doubt
            shapes.append(Fill(in_focus.between(-edge, edge), translucent(theme.paper, 1 - 1 / DEEP)))
        if ties := votes.ties:
            shapes.append(Stroke(hatching(ties, self._context.viewport), theme.muted))
            self._context.legend.append((Markers(NOWHERE, "hatch", 5, None, theme.muted), "tied vote"))
        self._note_blanks(votes.blank)
        return shapes

    def _note_blanks(self, blank: Array) -> None:
        if blank.any():
            theme = self._context.theme
            sample = Markers(NOWHERE, "block", 6, theme.paper, theme.wash(theme.ink, 0.4))
            self._context.legend.append((sample, "sign of f unknown"))

    def lines(self, with_margins: bool) -> list[Shape]:
        context, theme, labeller = self._context, self._context.theme, self._context.labeller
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
        painter = context.painter
        name = painter.boundary_name(over_inputs=context.section is not None)
        self._name(boundary, name, theme.ink, painter.boundary_label_side)
        packed = len(context.places) > MAX_FULL_MARKERS  # a class's colour is lost on its own points
        for level, lines in reversed(self.margins.items()):
            color = theme.of_label(painter.margin_label(context.solution, level))
            shapes.append(margin := Stroke(lines, theme.ink if packed else color, 1.6, 7, Mark.MARGINS))
            self._name(margin, painter.margin_name(level), color, side=1 if level > 0 else -1)
        return [*shapes, boundary]

    def _name(self, stroke: Stroke, text: str, color: str, side: int) -> None:
        if len(stroke.lines) > _MAX_LABELLED_PIECES:
            self._context.legend.append((stroke, text))
        else:
            self._context.labeller.along(list(stroke.lines), text, color, self._label_place, side)

    @cached_property
    def _label_place(self) -> tuple[float, float]:
        """A straight street is named near its start, since its ruler stands near its end."""
        heights, viewport = self._heights, self._context.viewport
        straight = heights is not None and heights.line is not None
        if not (straight and self.boundary and Mark.MARGINS in self._context.painter.arrows):
            return USUAL_PLACE
        x, y = viewport.to_pixels((0.88, 0.12) @ self.boundary[0]).tolist()
        return x / viewport.width, y / viewport.height

    def remark(self) -> str:
        """Why the picture shows less of the boundary than one would expect."""
        if self._heights is None:
            return ""
        for remark in self._context.painter.remarks:
            if text := self._remark_text(remark, self._heights):
                return text
        return ""

    def _remark_text(self, remark: Remark, heights: Heights) -> str:
        """Empty if it does not apply."""
        context, values = self._context, self._context.solution.fit.values
        nothing_drawn = not (self.boundary or self._votes)
        if not context.projection.holds_points:
            dragged = context.section and context.section.plane.offset is not None
            if remark is Remark.MISSED_SLICE and nothing_drawn and not dragged:
                return "This slice misses the boundary. Slice through a support vector to see it."
        elif remark is Remark.ONE_SIDED and nothing_drawn and (values.min() > 0 or values.max() < 0):
            remedy = "Another ν" if context.solution.document.settings.has_nu else "A larger C"
            side = "above" if values[0] > 0 else "below"
            return f"No boundary in sight: f is {side} 0 at every point. {remedy} may bring one."
        elif remark is Remark.BLANK and nothing_drawn and np.isnan(heights.signed).any():
            return "Where the plane is blank, f is too near 0 for its sign to be known."
        elif remark is Remark.ISLANDS and heights.line is None and (islands := self._islands(heights)):
            points = counted(islands, "point")
            return f"The islands around {points} are too small to draw. Zoom in to see them."
        return ""

    def _islands(self, heights: Heights) -> int:
        """How many points lie well within their own region, but on another tint."""
        context, gamma = self._context, self._context.solution.document.kernel.gaussian_gamma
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
