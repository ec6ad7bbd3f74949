"""What every task's painter can do."""

import math
from abc import ABC, abstractmethod
from fractions import Fraction
from typing import ClassVar

import numpy as np

from svmgui.document.document import Document
from svmgui.document.screen import Lift
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Fill, Mark
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.painters.parts import HeightField, Line, PlaneAxes, Remark
from svmgui.scene.text.features import feature_symbols
from svmgui.scene.text.results import Notice
from svmgui.scene.text.words import number
from svmgui.svm.arrays import Array
from svmgui.svm.methods.result import Fit
from svmgui.svm.tasks.task import Task

_DOUBT = 1e-9  # of f's size: what rounding in α and b may leave, with room to spare
_MAX_CURVE_PLACES = 1_500  # among which a slack line's end is sought


class TaskPainter(ABC):
    """How one task looks and reads on the screen. The views ask it, and never test the task.

    The defaults suit a task without classes whose picture is the boundary f = 0.
    There is one instance of each subclass, and `registry.py` lists them.
    """

    task: ClassVar[Task]

    # The result.

    function_meaning: ClassVar[str]  # a sentence that says what f tells
    error_tip: ClassVar[str]
    result_names: ClassVar[tuple[str, ...]] = ()  # the lines that are shown before the first fit
    slack_points: ClassVar[str] = "outside"  # what the points with slack are called
    bound: ClassVar[str] = "C"  # of a multiplier

    def width_lines(self, fit: Fit, epsilon: float | Fraction | None) -> list[Line]:
        """How wide the street or the tube is."""
        return []

    @abstractmethod
    def error_title(self, with_tests: bool) -> str:
        """The name of the result's line of errors."""

    def training_error(self, solution: Solution) -> str:
        """The text of that line, if there are no test points."""
        return f"{solution.errors:,}"

    def nu_lines(self, fit: Fit) -> list[Line]:
        """What else is to be said of a fit that takes ν."""
        return []

    # Notices and hints.

    first_step: ClassVar[str] = "Left-click to add one."  # when there are no points
    selection_hints: ClassVar[tuple[str, ...]] = ()

    def flat_notice(self, document: Document) -> Notice | None:
        """What w = 0 means, if it leaves nothing to draw."""
        return None

    def click_hints(self, own: str, other: str) -> list[str]:
        """What clicks add. `own` and `other` are the glyphs of the left and the right button."""
        return ["Click adds a point"]

    def spray_hints(self, own: str, other: str) -> list[str]:
        return ["Drag to spray points"]

    # A point's card, and its row of the table.

    value_heading: ClassVar[str] = "f"
    value_tip: ClassVar[str] = "f(x) at the point"
    bound_equation: ClassVar[str | None] = None  # how a multiplier that equals C is written
    multiplier_width: ClassVar[float] = 1.2  # of its column, with room for a sign

    def point_values(self, solution: Solution, values: Array) -> Array:
        """(n,): what `value_heading` names, from f at each point. NaN is blank."""
        return values

    def test_outcome(self, wrong: bool) -> str:
        return "outside" if wrong else "inside"

    # The plane.

    arrows: ClassVar[frozenset[Mark]] = frozenset({Mark.NORMAL})  # the lengths that the w layer shows
    remarks: ClassVar[tuple[Remark, ...]] = (Remark.MISSED_SLICE, Remark.BLANK, Remark.ISLANDS)
    boundary_label_side: ClassVar[int] = 0  # on the line; or −1, where the heights are negative

    def has_level_lines(self, fit: Fit) -> bool:
        """Of a solved fit: whether its height varies, so that there is something to draw."""
        return fit.margin != math.inf

    def height_doubt(self, fit: Fit) -> float:
        """A height within this of a level cannot be said to lie on either side of it."""
        return _DOUBT * max(float(np.abs(fit.values).max()), abs(fit.b)) + 1e-15

    @abstractmethod
    def tints(self, solution: Solution, heights: HeightField, theme: Theme, margins: bool) -> list[Fill]:
        """The colours under one machine's picture. `margins` tells whether its margins are drawn."""

    def side_labels(self, solution: Solution) -> tuple[int, int | None]:
        """The labels whose colours stand for the + side and the − side. None is grey."""
        return solution.sides

    def margin_label(self, solution: Solution, sign: float) -> int | None:
        """The label whose colour the margin, the slack and the forces on that side take."""
        return 0

    def boundary_name(self, over_inputs: bool) -> str:
        """`over_inputs` is false in the street view."""
        return "f = 0"

    def margin_name(self, level: float) -> str:
        return f"f = {'+' if level > 0 else '−'}{number(abs(level))}"

    def hull_sides(self, solution: Solution) -> dict[int, int | None]:
        """The label for each value of y whose points have a convex hull to show."""
        return {}

    def slack_ends(
        self, starts: Array, slack: Array, axes: PlaneAxes, heights: HeightField, margin: list[Array]
    ) -> Array | None:
        """(k, 2): the nearest place on the margin for each of k points; None if it is out of sight.

        `slack` (k,) has the sign of the points' side.
        """
        if heights.line is not None:
            normal = heights.line[:2]
            return starts + slack[:, None] * (normal / (normal @ normal))
        if not margin:
            return None
        used = slice(1 if axes.is_line else 2)
        origin, curve = starts[0, used], np.concatenate(margin)
        # Measured from one of the points, so that no digits cancel.
        curve = curve[:: 1 + len(curve) // _MAX_CURVE_PLACES, used] - origin
        nearness = (starts[:, used] - origin) @ curve.T - np.square(curve).sum(axis=1) / 2
        ends = starts.copy()
        ends[:, used] = curve[nearness.argmax(axis=1)] + origin
        return ends

    def force_directions(self, fit: Fit, places: Array, axes: PlaneAxes, viewport: Viewport) -> Array:
        """(k, 2): the way in which a positive coefficient pushes at each place, at any length."""
        steps = np.diag(np.abs(viewport.pixel))
        around = axes.height_at(fit, np.concatenate([places + step for step in (*steps, *-steps)]))
        assert around is not None
        after, before = around.reshape(2, 2, -1)
        return -np.nan_to_num(after - before).T / steps.diagonal()

    # Feature space.

    height_lifts: ClassVar[tuple[Lift, ...]] = ()  # those in which a second SVM is fitted

    def known_points(self, solution: Solution) -> Array:
        """The training and test points that the machine in focus has a target for."""
        return np.arange(len(solution.document))

    def target_axis(self, document: Document) -> tuple[str, Array] | None:
        """The name and the (n,) values of a lift's last axis, if that shows the target."""
        return None

    def lifted_plane(self, document: Document, f: Array, formula: str) -> tuple[Array, str]:
        """The model's plane in a lift and its equation, from f's coefficients (w, b) and its formula."""
        return f, f"{formula} = 0"

    def lifted_bands(self, levels: tuple[float, ...]) -> list[tuple[float, float, int]]:
        """The tinted bands of a flat lift: from which height, to which, and the sign of its colour."""
        return [(-math.inf, 0.0, -1), (0.0, math.inf, 1)]

    def surface_color(self, theme: Theme) -> str:
        """Of a lift's surface while no plane cuts it."""
        return theme.muted

    @abstractmethod
    def weight_directions(self, solution: Solution) -> tuple[str, str]:
        """What a negative and a positive weight push towards."""

    def gram_order(self, solution: Solution) -> tuple[Array, str]:
        """(n,) keys that sort the kernel matrix so that neighbours are alike, and that order in words."""
        document = solution.document
        if len(document.input_columns) == 1:
            return document.inputs[:, 0], f" by rising {feature_symbols(document)[0]}"
        return np.zeros(len(document)), ""
