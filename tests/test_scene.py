import math

import numpy as np
import pytest

from svmgui.document.solution import solve
from svmgui.lessons.library import built_in_lessons, load_lesson
from svmgui.scene.drawing.shapes import Label
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import number
from svmgui.scene.views.plane.extras import Extras
from svmgui.scene.views.plane.figure import plane_figure


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.25, "0.25"),
        (0.29104, "0.2910"),
        (-2, "−2"),
        (1500, "1500"),
        (4.618e-5, "4.62×10⁻⁵"),
        (math.inf, "∞"),
    ],
)
def test_numbers(value, text):
    assert number(value) == text


@pytest.mark.parametrize("name", built_in_lessons())
@pytest.mark.parametrize("size", [(280, 260), (800, 660)])
def test_no_label_lies_on_a_point(name, size):
    for step in load_lesson(name).steps:
        viewport = Viewport.showing(step.view.bounds, size, step.view.equal_scales)
        figure = plane_figure(solve(step.document), viewport, step.view, THEMES["light"], Extras())
        for label in (shape for shape in figure.shapes if isinstance(shape, Label)):
            assert viewport.distances(step.document.X, label.place).min() > 13


def test_snapping_gives_round_numbers_at_any_zoom():
    assert Viewport((0, 1, 0, 1), 400, 400).snapped(np.array([0.31, 0.69])).tolist() == [0.3, 0.7]
    assert Viewport((0, 1e5, 0, 1e5), 400, 400).snapped(np.array([31_000, 1])).tolist() == [30_000, 0]
