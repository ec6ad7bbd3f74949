"""The street's tints and its ruler."""

from dataclasses import replace

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.datasets import first_example, generate, real_data
from svmgui.document.screen import DEFAULT_LAYERS, Layer, screen_of
from svmgui.document.solution import solve
from svmgui.scene.drawing.labelling import Labeller
from svmgui.scene.drawing.shapes import Fill, Label
from svmgui.scene.drawing.theme import DEEP, THEMES
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import number
from svmgui.scene.views.plane.views import plane_drawing
from svmgui.scene.views.view import Scene
from tests.qt.pixels import rulers_of

SIZE, THEME = (800, 600), THEMES["light"]


def drawn(document, screen=None):
    solution = solve(document)
    figure = plane_drawing(Scene(solution, screen or screen_of(document), THEME))(SIZE)
    return solution.fit, figure, Viewport(figure.bounds, *SIZE)


def labels(figure):
    return [shape.text for shape in figure.shapes if isinstance(shape, Label)]


@pytest.mark.parametrize(
    "document",
    [first_example(), generate("overlap", 200), generate("three-blobs", 60), real_data("cancer-30")],
    ids=["few", "crowded", "three classes", "street view"],
)
def test_the_ruler_is_as_long_as_the_margin_and_clear_of_points(document):
    fit, figure, viewport = drawn(document)
    ((foot, tip),) = rulers_of(figure)
    assert f"margin {number(fit.margin)}" in labels(figure)
    assert np.linalg.norm(tip - foot) == pytest.approx(fit.margin)
    if len(fit.w) == 2:
        assert np.abs(np.array([foot, tip]) @ fit.w + fit.b) == pytest.approx([0, 1], abs=1e-9)
    assert min(viewport.distances(figure.places, at).min() for at in np.linspace(foot, tip)) > 8


def test_the_ruler_changes_sides_before_its_label_touches_a_ring():
    labeller = Labeller(Viewport((0, 800, 0, 600), *SIZE), np.array([[500.0, 333.0]]), THEME)
    _, tip = labeller.ruler(np.array([[400.0, 300.0]]), np.array([200.0, 0.0]), "margin 1", THEME.ink)
    assert tip.tolist() == [200, 300]


@pytest.mark.parametrize("degrees", [0, 15, 30, 45, 60, 120, 135, 165])
def test_a_short_ruler_has_its_label_at_its_tip(degrees):
    point = 0.6 * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    _, figure, viewport = drawn(
        edits.new(np.array([point, -point]), np.arange(2)), screen_of(first_example())
    )
    (label,) = (each for each in figure.shapes if isinstance(each, Label) and "margin" in each.text)
    apart = np.abs(viewport.to_pixels(label.place) - viewport.to_pixels(rulers_of(figure)[0][1]))
    assert (apart < (3.6 * len(label.text) + 11, 14)).all()


def test_the_ruler_does_not_jump_while_the_street_turns_right_round():
    screen, feet = screen_of(first_example()), []
    for angle in np.radians(np.arange(0, 361, 3)):
        point = 0.6 * np.array([np.cos(angle), np.sin(angle)])
        _, figure, viewport = drawn(edits.new(np.array([point, -point]), np.arange(2)), screen)
        feet.append(viewport.to_pixels(rulers_of(figure)[0][0]))
    assert np.hypot(*np.diff(feet, axis=0).T).max() < 70


@pytest.mark.parametrize("layer", [Layer.SOLUTION, Layer.MARGINS])
def test_hidden_margins_leave_no_ruler_and_no_step(layer):
    document = first_example()
    _, figure, _ = drawn(document, replace(screen_of(document), layers=DEFAULT_LAYERS - {layer}))
    assert not rulers_of(figure) and not any("margin" in text for text in labels(figure))
    assert THEME.ground(0, DEEP) not in [shape.color for shape in figure.shapes if isinstance(shape, Fill)]


@pytest.mark.parametrize("name", ["moons", "trend", "clusters"])
def test_a_curved_street_and_other_tasks_have_no_ruler(name):
    document = generate(name, 30)
    _, figure, _ = drawn(edits.configure(document, kernel="rbf") if name == "moons" else document)
    assert not rulers_of(figure)
