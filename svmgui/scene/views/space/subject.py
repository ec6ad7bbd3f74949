"""What the views of feature space are about: the machine in focus, and its points."""

from itertools import compress

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.marks import class_legend
from svmgui.scene.drawing.shapes import Figure, Legend
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.results import machine_title
from svmgui.svm.analysis.sampling import stratified_sample
from svmgui.svm.arrays import Array

HIDDEN = "The solution is hidden."


def machine_points(solution: Solution, most: int, with_tests: bool = False) -> Array:
    """Those that it was fitted to, or a random sample with the classes in proportion."""
    document, points = solution.document, solution.members
    if with_tests:
        points = painter_of(document).known_points(solution)
    return points[stratified_sample(document.strata[points], most)]


def whose(solution: Solution) -> str:
    """The start of a caption, where there are several machines."""
    return f"{machine_title(solution.document, solution.key)}. " if len(solution.keys) > 1 else ""


def side_colors(solution: Solution, theme: Theme) -> tuple[str, str]:
    """Of the − side and the + side."""
    positive, negative = painter_of(solution.document).side_labels(solution)
    return theme.of_label(negative), theme.of_label(positive)


def legend_of(solution: Solution, points: Array, theme: Theme) -> Legend:
    """Of the classes among these points, and of test points if there are any."""
    document = solution.document
    classes = range(len(document.class_names))
    used = [*np.isin(classes, document.labels[points]), document.held_out[points].any()]
    return list(compress(class_legend(document, theme), used))


def only_words(caption: str) -> Figure:
    return Figure((0, 1, 0, 1), caption=caption)
