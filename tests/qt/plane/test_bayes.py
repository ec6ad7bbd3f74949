"""The Bayes boundary on the plane, and the cards of test points while the model is chosen."""

from dataclasses import replace

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate, real_data
from svmgui.document.scaling import rescale
from svmgui.document.screen import DEFAULT_LAYERS, Layer, screen_of
from svmgui.document.solution import solve
from svmgui.errors import UserError
from svmgui.files.saved import dump_saved, header_of, parse_saved
from svmgui.lessons.toml_format import dump_lesson, parse_lesson
from svmgui.qt.plane.helpers import hover_marks
from svmgui.scene.views.plane.bayes import bayes_boundary
from svmgui.scene.views.plane.feature_projection import project
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.tasks.regression import REGRESSION


def with_layer(document, **view):
    return replace(screen_of(document), layers=DEFAULT_LAYERS | {Layer.BAYES}, **view)


@pytest.fixture
def drawn(app):
    def places_and_words(document, **view):
        solution, screen = solve(document), with_layer(document, **view)
        projection = project(solution, screen)
        viewport = projection.viewport(screen, (800, 600))
        context = PlotContext(solution, projection, viewport, screen, app.workspace.theme)
        lines = [line for stroke in bayes_boundary(context) for line in stroke.lines]
        return np.concatenate(lines) if lines else None, context.legend[-1][1]

    return places_and_words


def test_it_is_offered_only_for_a_known_distribution(app):
    for document in (real_data("iris"), generate("clusters")):
        app.load(document)
        assert not app.action("Bayes boundary").isVisible()
    app.ready_made("Overlap")
    app.find("Bayes error")
    assert "Bayes error 11.5%" in [words for _, words in app.workspace.fitter.figure.legend]


@pytest.mark.parametrize("kind", [None, "standard", "min-max"])
@pytest.mark.parametrize("columns", [(0, 1), (1, 0)])
def test_it_follows_scaling_and_the_axes(drawn, kind, columns):
    document = rescale(generate("overlap"), kind)
    places, words = drawn(document, columns=columns)
    offset, divisor = (0, 1) if kind is None else document.scaling
    assert np.abs((places[:, columns] * divisor + offset) @ (-0.9, 0.6)).max() < 0.005
    assert words == "Bayes error 11.5%"


def test_each_border_among_three_classes_is_drawn_once(drawn):
    places, _ = drawn(generate("three-blobs"))
    assert len(np.unique(places.round(6), axis=0)) > len(places) - 4 > 150


def test_for_regression_it_is_the_true_curve(drawn):
    places, words = drawn(generate("wave"))
    assert places[:, 1] == pytest.approx(2 * np.sin(1.1 * places[:, 0])) and words == "Bayes error 0.25"


def test_it_says_what_has_changed(drawn):
    overlap, one = generate("overlap"), np.array([3])
    for edited in (edits.flip(overlap, one), edits.delete(overlap, one), edits.shift(overlap, one, (0, 1))):
        assert drawn(edited)[1] == "Bayes error 11.5% before your edits"
    assert drawn(edits.hold_out(overlap, 0.3))[1] == "Bayes error 11.5%"
    for other in (edits.flip(overlap, np.arange(60)), edits.configure(overlap, task=REGRESSION)):
        assert drawn(other) == (None, "no Bayes boundary: the distribution is not known")
    assert drawn(overlap, street=True)[0] is None and drawn(edits.use_columns(overlap, (0,)))[0] is None


def test_files_and_lessons_keep_the_shape_while_it_is_shown():
    document = generate("random-line", 30, 0.1, 4)
    data = dump_saved(document, with_layer(document))
    assert parse_saved(data).document.recipe == document.recipe and header_of(data).version == 3
    assert header_of(dump_saved(document, screen_of(document))).version == 1
    with pytest.raises(UserError, match="not a known shape"):
        parse_saved(data.replace(b"random-line", b"random-circle"))
    lesson = parse_lesson(
        'format = "svmgui-lesson"\nversion = 3\ntitle = "T"\n[[step]]\ncaption = "C"\n'
        'data = {name = "random-line", size = 30, noise = 0.1, seed = 4}\nview = {layers = ["bayes"]}'
    )
    assert parse_lesson(dump_lesson(lesson).decode()).steps[0].document.recipe == document.recipe


def test_a_test_point_keeps_its_outcome_to_itself_while_tune_is_open(app):
    app.load(edits.mark_test(generate("overlap", 20), np.array([0])))
    assert "test point, " in hover_marks(app.workspace, 0)[0].text
    app.find("Tune")
    assert hover_marks(app.workspace, 0)[0].text.endswith("test point")


def test_a_lesson_whose_noise_is_no_number_is_refused():
    with pytest.raises(UserError, match='"noise" must be a finite number'):
        parse_lesson(
            'format = "svmgui-lesson"\nversion = 3\ntitle = "T"\n[[step]]\ncaption = "C"\n'
            'data = {name = "random-line", noise = nan}'
        )
