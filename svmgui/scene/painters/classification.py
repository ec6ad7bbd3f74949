"""How classification looks: a street between two sides, each in its class's colour."""

from fractions import Fraction

import numpy as np

from svmgui.document.document import Document
from svmgui.document.screen import Lift
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Fill, Mark
from svmgui.scene.drawing.theme import DEEP, Theme
from svmgui.scene.painters.painter import TaskPainter
from svmgui.scene.painters.parts import HeightField, Line, Remark
from svmgui.scene.text.results import Notice, side_name
from svmgui.scene.text.words import number
from svmgui.svm.arrays import Array
from svmgui.svm.methods.result import Fit
from svmgui.svm.tasks.classification import CLASSIFICATION


class ClassificationPainter(TaskPainter):
    """The painter of two or more classes."""

    task = CLASSIFICATION

    function_meaning = "Its sign tells the class of x: the boundary is f = 0, and the margins are f = ±1."
    error_tip = "Points that are given another class than their own."
    result_names = ("Margin", "Support vectors", "Misclassified")
    slack_points = "margin errors"
    first_step = "Left-click to add one class, right-click for the other."
    selection_hints = ("X relabels",)
    value_heading = "y·f"
    value_tip = "y·f(x): 1 on the margin, below 0 when misclassified"
    bound_equation = "α = C"
    multiplier_width = 1.0
    arrows = frozenset({Mark.NORMAL, Mark.MARGINS})
    remarks = (Remark.MISSED_SLICE, Remark.ONE_SIDED, Remark.BLANK, Remark.ISLANDS)
    height_lifts = (Lift.RADIUS, Lift.PRODUCT)

    def width_lines(self, fit: Fit, epsilon: float | Fraction | None) -> list[Line]:
        tip = "From the boundary to each dashed line: half the street. It is 1/‖w‖, one over the length of w."
        return [Line("Margin", number(fit.margin), tip, Mark.MARGINS)]

    def error_title(self, with_tests: bool) -> str:
        return "Error" if with_tests else "Misclassified"

    def nu_lines(self, fit: Fit) -> list[Line]:
        tip = "The soft margin with this C gives this very f."
        return [Line("The same as", f"C = {number(fit.C)}", tip, brief=False)]

    def flat_notice(self, document: Document) -> Notice:
        return Notice("w = 0, so there is no boundary: with this kernel, none lowers the total slack.")

    def click_hints(self, own: str, other: str) -> list[str]:
        return [f"Left-click adds {own}", f"Right-click adds {other}"]

    def spray_hints(self, own: str, other: str) -> list[str]:
        return [f"Drag to spray {own}", f"Right-drag sprays {other}"]

    def point_values(self, solution: Solution, values: Array) -> Array:
        return np.where(solution.y != 0, solution.y * values, np.nan)

    def test_outcome(self, wrong: bool) -> str:
        return "misclassified" if wrong else "classified correctly"

    def tints(self, solution: Solution, heights: HeightField, theme: Theme, margins: bool) -> list[Fill]:
        """Each side is pale, and deeper beyond its margin."""
        steps = ((0, 1.0), (1, DEEP)) if margins else ((0, 1.0),)
        return [
            Fill(heights.beyond(side * level, side), theme.ground(label, strength))
            for side, label in zip((1, -1), solution.sides, strict=True)
            for level, strength in steps
        ]

    def margin_label(self, solution: Solution, sign: float) -> int | None:
        above, below = solution.sides
        return below if sign < 0 else above

    def hull_sides(self, solution: Solution) -> dict[int, int | None]:
        above, below = solution.sides
        return {1: above, -1: below}

    def known_points(self, solution: Solution) -> Array:
        return np.flatnonzero(solution.y)

    def weight_directions(self, solution: Solution) -> tuple[str, str]:
        above, below = solution.sides
        return side_name(solution.document, below), side_name(solution.document, above)

    def gram_order(self, solution: Solution) -> tuple[Array, str]:
        return -solution.y, " by class"
