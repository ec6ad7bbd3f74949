import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate, real_data
from svmgui.document.screen import Layer, Multiplier, screen_of
from svmgui.document.settings import Settings
from svmgui.document.solution import solve
from svmgui.lessons.library import built_in_lessons, load_lesson
from svmgui.scene.drawing.shapes import Label, Stroke
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import number
from svmgui.scene.views.by_hand.trial import YourMultipliers
from svmgui.scene.views.plane.extras import Extras
from svmgui.scene.views.plane.views import plane_drawing
from svmgui.scene.views.view import Scene
from svmgui.svm.tasks.registry import TASKS
from tests.samples import set_a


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
        figure = plane_drawing(Scene(solve(step.document), step.screen, THEMES["light"]))(size)
        for label in (shape for shape in figure.shapes if isinstance(shape, Label)):
            assert Viewport(figure.bounds, *size).distances(figure.places, label.place).min() > 13


def labels_in(document, size=(560, 480), layers=()):
    screen = screen_of(document)
    screen = replace(screen, layers=screen.layers | set(layers))
    figure = plane_drawing(Scene(solve(document), screen, THEMES["light"]))(size)
    return {shape.text: shape.place for shape in figure.shapes if isinstance(shape, Label)}, figure


@pytest.mark.parametrize("name", ["blobs", "moons", "xor"])
def test_a_margins_label_lies_outside_the_street(name):
    document = generate(name, 30)
    labels, _ = labels_in(document)
    above, below = solve(document).fit.sketch(np.array([labels["f = +1"], labels["f = −1"]]))
    assert above > 1 and below < -1


def test_curved_levels_on_the_number_line_are_labelled():
    document = edits.new(np.arange(-2.0, 3)[:, None], [0, 1, 1, 1, 0], settings=Settings("phi", hard=True))
    assert set(labels_in(document)[0]) == {"f = 0", "f = +1", "f = −1"}


def test_islands_are_named_in_the_legend():
    labels, figure = labels_in(edits.configure(generate("rings", 100, 0.6), gamma=30.0))
    assert not labels and {"f = 0", "f = −1"} <= {text for _, text in figure.legend}


def test_crowded_names_do_not_overlap():
    labels, figure = labels_in(generate("blobs", 24), layers=[Layer.NAMES])
    spots = Viewport(figure.bounds, 560, 480).to_pixels([labels[str(point + 1)] for point in range(24)])
    apart = (np.abs(spots[:, None] - spots) > (12, 12)).any(axis=2)
    assert (apart | np.eye(24, dtype=bool)).all()


def test_names_keep_clear_of_the_marks_of_your_multipliers():
    document, size = set_a(), (560, 480)
    screen = screen_of(document)
    overlay = YourMultipliers((Multiplier(0, 0, 0.01), Multiplier(0, 3, 0.01)), len(document))
    screen = replace(screen, layers=screen.layers | {Layer.NAMES})
    figure = plane_drawing(Scene(solve(document), screen, THEMES["light"], Extras((overlay,))))(size)
    pixels = Viewport(figure.bounds, *size).to_pixels
    (marks,) = (
        each
        for each in figure.shapes
        if isinstance(each, Stroke) and (each.color, each.width) == (THEMES["light"].own, 2.2)
    )
    names = [each.place for each in figure.shapes if isinstance(each, Label) and each.text.isdigit()]
    gaps = np.abs(pixels(names)[:, None] - pixels(np.concatenate(marks.lines)))
    assert len(names) == 6 and (gaps > (6, 8)).any(axis=2).all()


@pytest.mark.parametrize(("across", "crossed"), [(2.0, False), (3.5, True)])
def test_the_legend_explains_the_crosses_of_your_line(across, crossed):
    _, figure = labels_in(replace(set_a(), line=((across, 0.0), (across, 1.0))))
    assert ("wrong by your line" in [text for _, text in figure.legend]) == crossed


def test_the_legend_says_that_a_name_without_letters_is_a_class():
    _, figure = labels_in(replace(set_a(), classes=("+", "no")))
    assert [text for _, text in figure.legend[:2]] == ["class + (+1)", "no (−1)"]


def test_w_is_named_even_among_crowded_points():
    labels, figure = labels_in(real_data("cancer-30"), layers=[Layer.NORMAL])
    assert {"‖w‖ = 1.480", "margin 0.6757"} <= {*labels, *(text for _, text in figure.legend)}


def test_snapping_gives_round_numbers_at_any_zoom():
    assert Viewport((0, 1, 0, 1), 400, 400).snapped(np.array([0.31, 0.69])).tolist() == [0.3, 0.7]
    assert Viewport((0, 1e5, 0, 1e5), 400, 400).snapped(np.array([31_000, 1])).tolist() == [30_000, 0]


def awkward_documents():
    rng = np.random.default_rng(0)
    kernels = [
        {},
        {"kernel": "rbf", "gamma": 1000.0},
        {"kernel": "poly", "degree": 9},
        {"kernel": "formula", "formula": "sqrt(9 + x1) * sqrt(9 + z1) + dot(x, z)"},  # NaN far away
    ]
    shapes = [(0, 2), (1, 1), (2, 3), (9, 1), (9, 2), (9, 3)]
    for (n, m), task, kernel in product(shapes, TASKS.values(), kernels):
        X = rng.normal(size=(n, m)).round() * rng.choice([0, 1, 1, 1, 1e-90, 1e90])
        parts = {"weights": rng.integers(3, size=n), "held_out": rng.random(n) < 0.2, "classes": tuple("ABC")}
        yield edits.new(
            X, rng.integers(rng.integers(2, 4), size=n), settings=Settings(task=task, **kernel), **parts
        )


def test_every_layer_of_awkward_documents_has_finite_shapes():
    for at, document in enumerate(awkward_documents()):
        with np.errstate(all="ignore"):
            solution, home = solve(document), replace(screen_of(document), layers=frozenset(Layer))
        others = [{"street": True}, {"columns": (1, 0), "through": 0}, {"bounds": (-40, 40, -30, 30)}]
        for screen in (home, replace(home, **others[at % 3])):
            figure = plane_drawing(Scene(solution, screen, THEMES["light"]))((200, 160))
            lines = [line for shape in figure.shapes for line in getattr(shape, "lines", ())]
            assert all(np.isfinite(part).all() for part in (figure.bounds, *lines))
            assert solution.refusal or np.isfinite(figure.places).all()
