"""How outlier detection looks: one tinted region, with the outliers around it."""

from svmgui.document.document import Document
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Fill
from svmgui.scene.drawing.theme import DEEP, Theme
from svmgui.scene.painters.painter import TaskPainter
from svmgui.scene.painters.parts import HeightField
from svmgui.scene.text.results import USE_RBF, Notice
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION


class OutlierPainter(TaskPainter):
    """The painter of the region in which most points lie."""

    task = OUTLIER_DETECTION

    function_meaning = "It is at least 0 inside the region, and below 0 for an outlier."
    error_tip = "Points with f below 0: the outliers."
    bound = "1"
    boundary_label_side = -1

    def error_title(self, with_tests: bool) -> str:
        return "Outside"

    def flat_notice(self, document: Document) -> Notice:
        text = "w = 0, so there is no boundary: this kernel cannot part the points from the origin."
        return Notice(text, (USE_RBF,) if document.reads is Reads.NUMBERS else ())

    def tints(self, solution: Solution, heights: HeightField, theme: Theme, margins: bool) -> list[Fill]:
        return [Fill(heights.beyond(0.0, 1), theme.ground(0, DEEP))]

    def side_labels(self, solution: Solution) -> tuple[int, int | None]:
        return 0, None

    def weight_directions(self, solution: Solution) -> tuple[str, str]:
        return "outside", "inside"
