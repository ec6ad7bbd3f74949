"""How regression looks: the curve f in its tube. A height is the target minus f."""

from fractions import Fraction

import numpy as np

from svmgui.document.document import Document
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Fill, Mark
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.painters.painter import TaskPainter
from svmgui.scene.painters.parts import HeightField, Line, PlaneAxes
from svmgui.scene.text.features import target_symbol
from svmgui.scene.text.fractions import written
from svmgui.scene.text.words import number, tidy
from svmgui.svm.arrays import Array
from svmgui.svm.methods.result import Fit
from svmgui.svm.tasks.regression import REGRESSION


class RegressionPainter(TaskPainter):
    """The painter of a predicted number."""

    task = REGRESSION

    function_meaning = "It is the value predicted at x: the curve in the middle of the tube."
    error_tip = "The root of the mean of (y − f(x))²."
    arrows = frozenset()
    remarks = ()

    def width_lines(self, fit: Fit, epsilon: float | Fraction | None) -> list[Line]:
        assert epsilon is not None
        tip = "Half the tube's height. A point in the tube costs nothing."
        return [Line("Tube ε", written(epsilon), tip, Mark.MARGINS)]

    def error_title(self, with_tests: bool) -> str:
        return "RMS error"

    def training_error(self, solution: Solution) -> str:
        return number(tidy(solution.error))

    def has_level_lines(self, fit: Fit) -> bool:
        return True  # even with w = 0, the height varies with the target

    def height_doubt(self, fit: Fit) -> float:
        return 0.0

    def tints(self, solution: Solution, heights: HeightField, theme: Theme, margins: bool) -> list[Fill]:
        low, high = solution.fit.method.levels(solution.fit)
        return [Fill(heights.between(low, high), theme.ground(0, 1.2))]

    def boundary_name(self, over_inputs: bool) -> str:
        return "f(x)" if over_inputs else "target = f"

    def margin_name(self, level: float) -> str:
        return "+ε" if level > 0 else "−ε"

    def slack_ends(
        self, starts: Array, slack: Array, axes: PlaneAxes, heights: HeightField, margin: list[Array]
    ) -> Array | None:
        """Straight up or down to the tube."""
        if not axes.target_is_up:
            return None
        return np.column_stack((starts[:, 0], starts[:, 1] - slack))

    def force_directions(self, fit: Fit, places: Array, axes: PlaneAxes, viewport: Viewport) -> Array:
        return np.tile((0.0, 1.0 if axes.target_is_up else 0.0), (len(places), 1))

    def target_axis(self, document: Document) -> tuple[str, Array]:
        return target_symbol(document), document.targets

    def lifted_plane(self, document: Document, f: Array, formula: str) -> tuple[Array, str]:
        return np.insert(f, -1, -1), f"{target_symbol(document)} = {formula}"

    def lifted_bands(self, levels: tuple[float, ...]) -> list[tuple[float, float, int]]:
        return [(min(levels), max(levels), 1)]

    def surface_color(self, theme: Theme) -> str:
        return theme.positive

    def weight_directions(self, solution: Solution) -> tuple[str, str]:
        return "lower", "higher"

    def gram_order(self, solution: Solution) -> tuple[Array, str]:
        if len(solution.document.input_columns) == 1:
            return super().gram_order(solution)
        return solution.y, " by rising target"
