"""Gram, Lift and the weights as figures, for every kind of document."""

from itertools import product

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.datasets import MOTIF, generate, real_data
from svmgui.document.screen import DEFAULT_LAYERS, Layer, Lift
from svmgui.document.settings import Settings
from svmgui.document.solution import solve
from svmgui.scene.drawing.shapes import Label, Picture
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.space.bars import weights_figure
from svmgui.scene.views.space.camera import Camera
from svmgui.scene.views.space.gram import gram_figure, gram_of
from svmgui.scene.views.space.lift import LiftedPoints
from svmgui.scene.views.space.lifting import lifted, lifts_for
from svmgui.scene.views.space.surface import Surface, outline_around
from svmgui.scene.views.space.weights import has_weights, marked_spans, weights_of
from svmgui.svm.tasks.registry import TASKS
from svmgui.svm.tasks.regression import REGRESSION

THEME, SIZE = THEMES["light"], (380, 400)


def xor(**settings):
    return edits.new([[1, 1], [-1, -1], [1, -1], [-1, 1]], [0, 0, 1, 1], settings=Settings(**settings))


def number_line():
    settings = Settings(kernel="phi", phi="(x, x^2)", hard=True)
    return edits.new([[-2], [-1], [0], [1], [2]], [0, 1, 1, 1, 0], settings=settings)


def plain(caption):
    return caption.replace("\xa0", " ")


def texts_of(figure):
    return [shape.text for shape in figure.shapes if isinstance(shape, Label)]


def test_a_map_of_one_feature_is_shown_with_its_line():
    model = lifted(solve(number_line()), Lift.AUTO, DEFAULT_LAYERS | {Layer.FRACTIONS})
    assert model.coordinates.tolist() == [[-2, 4], [-1, 1], [0, 0], [1, 1], [2, 4]]
    assert model.plane == pytest.approx([0, 2 / 3, -5 / 3])
    assert "0.6667 x² − 1.667 = 0" in plain(model.caption) and "w = (0, 2/3),  b = −5/3" in model.caption


def test_a_formula_of_degree_two_has_its_map_written_out():
    caption = plain(lifted(solve(xor(kernel="formula")), Lift.AUTO).caption)
    assert (
        "φ(x) = (x₁², √2 x₁x₂, x₂², √2 x₁, √2 x₂, 1)" in caption and "w = (0, 0.7071, 0, 0, 0, 0)" in caption
    )


@pytest.mark.parametrize(
    ("name", "phi"), [("rings", "1, x, dot(x, x)"), ("clusters", "2, exp(-x^2)"), ("wave", "sin(x), x")]
)
def test_the_plane_in_a_map_is_the_models_own_f(name, phi):
    solution = solve(edits.configure(generate(name, 40), kernel="phi", phi=phi))
    model, document = lifted(solution, Lift.MAP), solution.document
    expected = solution.values - (document.targets if document.task is REGRESSION else 0)
    assert model.coordinates @ model.plane[:-1] + model.plane[-1] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "lift"), [("rings", Lift.RADIUS), ("xor", Lift.PRODUCT), ("moons", Lift.SURFACE)]
)
def test_lift_opens_on_the_height_that_suits_the_data(name, lift):
    document = generate(name, 80)
    for each in (document, edits.shift(document, np.arange(len(document)), (30, -7))):
        assert lifted(solve(each), Lift.AUTO).lift is lift


def test_lift_says_that_its_own_fit_is_not_the_models():
    solution = solve(xor(hard=True))
    assert not solution.solved
    assert "A second SVM" in (caption := lifted(solution, Lift.PRODUCT).caption) and "separates" in caption


@pytest.mark.parametrize("document", [xor(kernel="formula"), number_line(), xor(kernel="rbf")])
def test_a_hidden_solution_shows_in_no_lift_and_no_weights(document):
    solution = solve(document)
    for lift in Lift:
        model = lifted(solution, lift, frozenset())
        assert model.plane is None and "f(x)" not in model.names
        assert "hidden" in model.caption and "w =" not in model.caption
    with pytest.raises(ValueError):
        weights_of(solution, revealed=False)


def test_a_hill_hides_what_lies_behind_it():
    steps = np.linspace(-1, 1, 41)
    hill = np.exp(-8 * (steps**2 + steps[:, None] ** 2))
    relief = Surface.of(hill, outline_around(np.array([[0.9, 0]]), 0.05), Camera(turn=0, tilt=0.3), 0.01)
    places = np.array([[0, -0.6, 0.056], [0, 0, 1], [0, 0.6, 0.056], [0.8, 0.3, 0.003]])
    assert relief.shows(places).tolist() == [True, True, False, True]


def test_a_negative_eigenvalue_is_explained():
    gram = gram_of(solve(xor(kernel="formula", formula="dist(x, z)")))
    root = 8**0.5
    assert gram.eigenvalues.values == pytest.approx([root + 4, root - 4, -root, -root])
    figure = gram_figure(gram, SIZE, THEME)
    assert "not a valid kernel" in figure.caption and "−2.83" in texts_of(figure)


def test_a_negative_eigenvalue_that_centring_removes_is_called_harmless():
    caption = gram_figure(gram_of(solve(xor(kernel="formula", formula="-dist(x, z)"))), SIZE, THEME).caption
    assert "negative" in caption and "the fit is optimal" in caption


def test_rounding_makes_no_negative_eigenvalue():
    gram = gram_of(solve(edits.configure(generate("moons", 300), kernel="formula", formula="x1 * 2 * z1")))
    assert np.count_nonzero(gram.eigenvalues.values) == 1


def test_gram_shows_the_machine_in_focus():
    solution = solve(real_data("iris-species")).focused(2)
    gram = gram_of(solution)
    assert solution.document.labels[gram.points].tolist() == [1] * 50 + [2] * 50
    assert gram_figure(gram, SIZE, THEME).caption.startswith("versicolor against virginica")


def test_the_largest_weights_are_sorted_bars():
    X = np.random.default_rng(0).normal(size=(30, 3000))
    X[:15, [7, 99]] += 6, -6
    solution = solve(edits.new(X, np.arange(30) // 15))
    weights = weights_of(solution)
    chosen = weights.largest(10)
    assert weights.values == pytest.approx(solution.fit.w, abs=1e-9)
    assert (chosen[0], chosen[-1]) == (7, 99) and (np.diff(weights.values[chosen]) <= 0).all()
    assert "of the 3,000 features" in weights_figure(weights, SIZE, THEME).caption


def test_the_weights_of_pixels_are_a_picture():
    weights = weights_of(solve(edits.configure(real_data("digits"), kernel="linear")))
    (picture,) = (
        shape for shape in weights_figure(weights, SIZE, THEME).shapes if isinstance(shape, Picture)
    )
    assert picture.pixels.shape == (8, 8, 4) and weights.image.ravel().tolist() == weights.values.tolist()


def test_the_planted_motif_is_found_and_marked():
    solution = solve(real_data("dna"))
    weights, text = weights_of(solution), solution.document.texts[0]
    assert all(weights.names[at].upper() in MOTIF for at in weights.largest(20)[:3])
    assert MOTIF in [text[start:end] for start, end, sign in marked_spans(solution, text) if sign > 0]


def documents():
    rng = np.random.default_rng(0)
    yield from map(real_data, ("iris-species", "wine", "dna"))
    yield edits.new(labels=[0, 1, 1], matrix=np.eye(3))
    yield edits.new(labels=[0, 1], texts=["", "a"])
    kernels = [{"kernel": name} for name in ("linear", "rbf", "sigmoid")]
    kernels += [
        {"kernel": "phi", "phi": phi} for phi in ("x1, log(x1)", "x, dot(x, x)", "x3, 1", "x1, x1, x1^2")
    ]
    kernels += [
        {"kernel": "formula", "formula": "sqrt(dot(x, z))"},
        {"kernel": "poly", "degree": 2, "coef0": 0},
    ]
    points = [rng.uniform(0.01, 2, shape) for shape in ((0, 2), (1, 2), (9, 1), (9, 2), (9, 3))]
    for X, task, kernel in product([*points, np.ones((4, 2)), points[3] * 1e30], TASKS.values(), kernels):
        document = edits.new(X, np.arange(len(X)) % 2, settings=Settings(task=task, **kernel))
        yield edits.mark_test(document, np.arange(len(X))[8:])


def test_every_document_gets_finite_figures_or_a_reason():
    drawn = 0
    for document in documents():
        with np.errstate(all="ignore"):
            solution = solve(document)
            views = [LiftedPoints.of(lifted(solution, lift)) for lift in {Lift.AUTO, *lifts_for(document)}]
        figures = [
            view.figure(Camera(rise=0.8 + 0.2 * (drawn % 2)), (120, 90), THEME, drawn % 3 == 0)
            for view in views
        ]
        if not solution.refusal:
            figures.append(gram_figure(gram_of(solution), SIZE, THEME))
        if solution.solved and has_weights(document):
            figures.append(weights_figure(weights_of(solution), SIZE, THEME))
        assert all(figure.caption and np.isfinite(figure.bounds).all() for figure in figures)
        drawn += any(figure.shapes for figure in figures)
    assert drawn > 100


def test_gram_orders_a_curve_by_x():
    gram = gram_of(solve(document := generate("wave", 30)))
    assert (np.diff(document.inputs[gram.points, 0]) >= 0).all()
