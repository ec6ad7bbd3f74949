"""What can be laid over the plane to show why: geometry, rival lines and the kernel's shade."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.document.solution import Solution, line_of
from svmgui.scene.drawing.labelling import Labeller
from svmgui.scene.drawing.marks import marker_radius
from svmgui.scene.drawing.shapes import Fill, Markers, Picture, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, channels, translucent
from svmgui.scene.drawing.viewport import Viewport, closed
from svmgui.scene.text.words import number
from svmgui.scene.views.plane.contours import contours_of, grid_over, grid_points, segment, strip
from svmgui.scene.views.plane.sheet import Overlay
from svmgui.svm.analysis.geometry import class_means, convex_hull
from svmgui.svm.arrays import Array

_MOST_CROSSES = 200


@dataclass(frozen=True, eq=False)
class Extras:
    """What panels and gestures add to the plane. None of it is saved."""

    overlays: tuple[Overlay, ...] = ()
    ghost: Solution | None = None
    probe: int | None = None  # the point whose k(x, ·) shades the plane
    finished_lines: tuple[Array, ...] = ()  # of perceptron runs
    running_line: Array | None = None
    mistake: int | None = None  # the training point that moved the running line


@dataclass(frozen=True)
class Overlays:
    solution: Solution
    viewport: Viewport
    theme: Theme
    labeller: Labeller

    def hulls(self, with_gap: bool) -> list[Shape]:
        (X, y), fit, theme = self.solution.document.training, self.solution.fit, self.theme
        shapes: list[Shape] = []
        for sign in (1, -1):
            if (y == sign).any():
                hull, color = convex_hull(X[y == sign]), theme.of_class(sign)
                shapes += [
                    Fill([hull], translucent(color, 0.16)),
                    Stroke([closed(hull)], color, 1.3),
                ]
        # With no slack the fit is the hard margin's, whose α weigh the hulls' nearest points.
        if with_gap and fit.w is not None and self.solution.has_boundary and fit.slack.max() < 1e-8:
            ends = class_means(X, y, fit.alpha)
            shapes += [Stroke([ends], theme.accent, 2.6), Markers(ends, "circle", 3.2, theme.accent)]
            self.labeller.beside(ends, f"gap {number(2 * fit.margin)}", theme.accent, past_tip=False)
        return shapes

    def culprits(self) -> list[Shape]:
        """The few points that are already not separable by themselves."""
        witness = self.solution.fit.witness
        if witness is None:
            return []
        places = self.solution.document.training[0][witness > 0]
        return [Markers(places, "circle", 13, None, self.theme.accent, 2.4)]

    def normal(self) -> list[Shape]:
        """w's direction, drawn as long as the margin."""
        fit, theme = self.solution.fit, self.theme
        if fit.w is None or not (middle := segment(self.viewport.bounds, line_of(fit))):
            return []
        foot = middle[0][middle[0][:, 0].argsort()].T @ (0.58, 0.42)
        ends = np.array([foot, foot + fit.w * fit.margin**2])
        tail, tip = self.viewport.to_pixels(ends)
        length = math.dist(tail, tip) or 1.0
        back = (tail - tip) / length * min(12 * theme.scale, length)
        side = np.array([back[1], -back[0]]) * 0.45
        head = self.viewport.to_data([tip + back + side, tip, tip + back - side])
        self.labeller.beside(ends, f"w: margin {number(fit.margin)}", theme.accent)
        return [Stroke([ends, head], theme.accent, 2.4)]

    def ghost(self, before: Solution | None) -> list[Shape]:
        if before is None or before.fit is self.solution.fit or not before.has_boundary:
            return []
        lines = contours_of(before, self.viewport.bounds, 96, filled=False).lines[1]
        self.labeller.along(lines, "before", self.theme.muted, (0.3, 0.8))
        return [Stroke(lines, self.theme.wash(self.theme.ink, 0.4), 2.2, dash=3)]

    def penalized(self) -> list[Shape]:
        if self.solution.penalized is None:
            return []
        lines = segment(self.viewport.bounds, line_of(self.solution.penalized))
        self.labeller.along(lines, "b penalized", self.theme.rival, (0.2, 0.7))
        return [Stroke(lines, self.theme.rival, 2.4, dash=12)]

    def your_line(self) -> list[Shape]:
        score, document, color = self.solution.line_score, self.solution.document, self.theme.accent
        if score is None:
            return []
        bounds = self.viewport.bounds
        lines = segment(bounds, score.line)
        shapes: list[Shape] = []
        if 0 < score.margin < math.inf:
            edges = [*segment(bounds, score.line, -score.margin), *segment(bounds, score.line, score.margin)]
            street = strip(bounds, score.line, -score.margin, score.margin)
            shapes += [Fill(street, translucent(color, 0.11)), Stroke(edges, color, 1, dash=3)]
        wrong = document.training[0][score.wrong[:_MOST_CROSSES]]
        self.labeller.along(lines, "your line", color, (0.3, 0.15))
        crosses = Markers(wrong, "cross", 1.7 * marker_radius(len(document), self.viewport), None, color, 1.6)
        return [*shapes, Stroke(lines, color, 2.4), crosses]

    def perceptrons(self, extras: Extras) -> list[Shape]:
        bounds, theme, X = self.viewport.bounds, self.theme, self.solution.document.training[0]
        finished = [part for line in extras.finished_lines for part in segment(bounds, line)]
        shapes: list[Shape] = [Stroke(finished, translucent(theme.rival, 0.5), 1)]
        running = finished[-1:]
        if extras.running_line is not None:
            running = segment(bounds, extras.running_line)
            shapes.append(Stroke(running, theme.rival, 2.6))
        self.labeller.along(running, "perceptron", theme.rival, (0.2, 0.85))
        if extras.mistake is not None and extras.mistake < len(X):
            shapes.append(Markers(X[[extras.mistake]], "circle", 14, None, theme.rival, 2.4))
        return shapes

    def kernel_shade(self, point: int) -> list[Shape]:
        """Strongest where k(x, ·) is largest in view."""
        document, (xs, ys) = self.solution.document, grid_over(self.viewport.bounds, 80)
        with np.errstate(all="ignore"):
            values = document.settings.kernel_function(grid_points(xs, ys[::-1]), document.X[[point]])
            values = np.nan_to_num((values - values.min()) / np.ptp(values))
        pixels = np.empty((len(ys), len(xs), 4), np.uint8)
        pixels[..., :3] = channels(self.theme.accent)
        pixels[..., 3] = values.reshape(len(ys), len(xs)).clip(0, 1) * 150
        return [Picture(pixels, self.viewport.bounds, smooth=True)]
