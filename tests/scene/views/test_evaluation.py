from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_curve
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.svm import SVC, SVR

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.evaluation import EvaluationSettings, ScoredSet
from svmgui.document.scaling import standardize, unstandardize
from svmgui.document.screen import screen_of
from svmgui.document.solution import solve
from svmgui.scene.drawing.shapes import Label, Markers, Stroke
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.evaluation.pins import fitted_pins, with_new_pin
from svmgui.scene.views.printing import printout
from svmgui.scene.views.registry import VIEWS
from svmgui.scene.views.view import Scene
from svmgui.svm.methods.status import Status
from svmgui.svm.ranges import Range

LIGHT = THEMES["light"]
SIZE = (700, 500)
OVERLAP = edits.configure(edits.delete(generate("overlap", 60), range(0, 24, 2)), kernel="linear", C=1)


def scene_of(document, pins=(), **evaluation):
    screen = replace(screen_of(document), pins=pins, evaluation=EvaluationSettings(**evaluation))
    return Scene(solve(document), screen, LIGHT)


def figure_of(name, scene):
    return printout(VIEWS[name], scene).drawings[-1](SIZE)


def shapes_of(figure, kind, color):
    return [shape for shape in figure.shapes if isinstance(shape, kind) and shape.color == color]


def numbers_by_cell(figure):
    """By column and row, counted from the top left."""
    labels = [shape for shape in figure.shapes if isinstance(shape, Label) and shape.text[:1].isdigit()]
    return {(int(each.place[0]), int(-each.place[1])): float(each.text.rstrip("*")) for each in labels}


def test_the_roc_curve_has_false_positives_across_and_true_positives_up():
    positive = OVERLAP.labels == 0
    values = SVC(kernel="linear", tol=1e-9).fit(OVERLAP.X, positive).decision_function(OVERLAP.X)
    figure = figure_of("roc", scene_of(OVERLAP, threshold=-0.5))
    (curve,) = shapes_of(figure, Stroke, LIGHT.heat)[0].lines
    false, true, _ = roc_curve(positive, values.round(4), drop_intermediate=False)
    assert curve[:-1] == pytest.approx(np.column_stack((false, true)))
    assert [axis.title for axis in figure.axes] == ["false positive rate", "true positive rate"]
    handle = [shape for shape in figure.shapes if isinstance(shape, Markers)][-1].places[0]
    assert handle == pytest.approx([(values[side] > -0.5).mean() for side in (~positive, positive)])


def test_the_confusion_matrix_has_the_true_class_in_its_rows():
    values = SVC(kernel="linear", tol=1e-9).fit(OVERLAP.X, OVERLAP.y).decision_function(OVERLAP.X)
    counts = confusion_matrix(OVERLAP.labels, values <= -0.9)
    assert counts[0, 1] != counts[1, 0]
    drawn = numbers_by_cell(figure_of("confusion", scene_of(OVERLAP, threshold=-0.9)))
    assert drawn == {(column, row): count for (row, column), count in np.ndenumerate(counts)}


def test_the_residuals_are_y_minus_f_against_f():
    document = edits.configure(generate("wave", 30), kernel="rbf", C=2, gamma=1, epsilon=0.1)
    X, y, _ = document.problem
    f = SVR(C=2, gamma=1, epsilon=0.1, tol=1e-9).fit(X, y).predict(X)
    figure = figure_of("residuals", scene_of(document))
    inside, outside = (shape.places for shape in figure.shapes if isinstance(shape, Markers))
    places, beyond = np.column_stack((f, y - f)), np.abs(y - f) > 0.1001
    assert inside == pytest.approx(places[~beyond], abs=1e-4) and beyond.any()
    assert outside == pytest.approx(places[beyond], abs=1e-4)


def left_out_error(document, **settings):
    X, y, _ = document.problem
    return 1 - cross_val_score(SVC(tol=1e-9, **settings), X, y, cv=LeaveOneOut()).mean()


def test_each_line_of_the_curve_is_the_error_that_its_legend_names():
    document = edits.configure(edits.hold_out(generate("moons", 30, 0.8), 0.3), C=10)
    figure = figure_of("curve", scene_of(document, folds="loo", ranges=(Range("gamma", 0.01, 1),)))
    lines = {title.split()[0]: stroke.lines[0] for stroke, title in figure.legend}
    (X, y, _), held = document.problem, document.held_out
    for across, gamma in ((0, 0.01), (0.5, 0.1), (1, 1)):
        peer = SVC(C=10, gamma=gamma, tol=1e-9).fit(X, y)
        expected = {
            "training": 1 - peer.score(X, y),
            "test": 1 - peer.score(document.X[held], document.labels[held]),
            "leave-one-out": left_out_error(document, C=10, gamma=gamma),
        }
        assert {name: np.interp(across, *line.T) for name, line in lines.items()} == pytest.approx(expected)


def test_each_cell_of_the_map_is_the_error_at_its_ticks():
    document = generate("moons", 24, 0.6)
    ranges = (Range("C", 1, 100), Range("gamma", 0.01, 1))
    figure = figure_of("map", scene_of(document, folds="loo", ranges=ranges))
    across, up = ({float(text): int(abs(at)) for at, text in axis.ticks} for axis in figure.axes)
    assert [axis.title for axis in figure.axes] == ["C", "γ"] and up[1] == 0
    drawn = numbers_by_cell(figure)
    for C, gamma in ((1, 1), (100, 0.01), (100, 1), (1, 0.01)):
        expected = 100 * left_out_error(document, C=C, gamma=gamma)
        assert drawn[across[C], up[gamma]] == pytest.approx(expected, abs=0.051)


@pytest.mark.parametrize("name", ["confusion", "roc", "errors"])
def test_the_figures_of_an_inexact_fit_carry_a_warning(name):
    scene = scene_of(OVERLAP, folds=2)
    assert not printout(VIEWS[name], scene).warning
    solution = scene.solution
    machines = {solution.key: replace(solution.fit, status=Status.INEXACT)}
    inexact = replace(solution, predictor=replace(solution.predictor, machines=machines))
    assert "not a certified optimum" in printout(VIEWS[name], replace(scene, solution=inexact)).warning


def test_the_errors_on_paper_are_three_numbers_and_both_figures():
    document = edits.hold_out(OVERLAP, 0.25)
    scene = scene_of(document, folds="loo", scored=ScoredSet.TEST)
    paper, left_out = printout(VIEWS["errors"], scene), left_out_error(document, kernel="linear")
    expected = (
        f"{scene.solution.errors} of 36",
        f"{scene.solution.test_errors} of 12",
        f"36 · {left_out:.1%}",
    )
    assert all(text in paper.text for text in expected) and len(paper.drawings) == 2
    assert sum(numbers_by_cell(paper.drawings[0](SIZE)).values()) == 12


@pytest.mark.parametrize("view", ["plane", "compare"])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_pin_is_drawn_in_the_units_of_the_plane(view, kernel):
    blobs = edits.configure(generate("blobs", 40), kernel=kernel, gamma=0.5)
    pinned = standardize(edits.add(blobs, [(30, 12)], 0))
    pins = with_new_pin(screen_of(pinned), pinned)
    plain = unstandardize(edits.delete(pinned, [40]))
    for document in (pinned, plain, standardize(plain)):
        (stroke,) = shapes_of(figure_of(view, scene_of(document, pins)), Stroke, LIGHT.pinned)
        places = np.vstack(stroke.lines)
        if document.scaling is not None:
            places = places * document.scaling[1] + document.scaling[0]
        values = solve(pinned).fit.decision_function((places - pinned.scaling[0]) / pinned.scaling[1])
        assert values == pytest.approx(0, abs=0.01)


def test_a_pin_is_fitted_once():
    pins = with_new_pin(screen_of(OVERLAP), OVERLAP)
    first, second = (fitted_pins(scene_of(edits.delete(OVERLAP, [point]), pins)) for point in (0, 1))
    assert first[0].solution is second[0].solution and len(first[0].solution.document) == len(OVERLAP)
