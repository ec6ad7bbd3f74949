"""Other learners beside the SVM, in the window."""

import numpy as np

from svmgui.document import edits
from svmgui.document.datasets import generate, real_data
from svmgui.scene.drawing.shapes import Stroke
from tests.samples import set_b


def tick(app, *names):
    page = app.panel("Evaluate", "Compare")
    for name in names:
        app.press(page.learners.boxes[name])
    return page


def legend(app):
    return {text: sample for sample, text in app.workspace.fitter.figure.legend if isinstance(sample, Stroke)}


def test_deleting_a_far_point_moves_logistic_regression_and_not_the_pinned_svm(app):
    app.load(set_b())
    app.press(app.panel("Evaluate", "Compare").pin)
    page, function = tick(app, "logistic"), app.function
    assert "w = (0.5264, 0.5585), b = −3.116" in page.text.toPlainText()
    assert {"A", "Logistic regression: error 14.3%"} <= legend(app).keys()
    app.click((0, 1))
    app.key("Del")
    assert "C = 1, w" in page.text.toPlainText() and "0.5264" not in page.text.toPlainText()
    assert app.function == function


def test_with_the_quadratic_kernel_both_learners_separate_xor_with_curves(app):
    app.load(generate("xor"))
    tick(app, "perceptron", "logistic")
    for name in ("Perceptron", "Logistic regression"):
        line = max(legend(app)[f"{name}: error 0.0%"].lines, key=len)
        length, width = np.linalg.svd(line - line.mean(axis=0), compute_uv=False)
        assert width > 0.05 * length


def test_a_learners_test_error_is_hidden_while_the_user_tunes(app):
    app.load(edits.hold_out(generate("overlap", 20), 0.3))
    tick(app, "logistic")
    assert any(", test " in text for text in legend(app))
    app.stage.open_page("map")
    app.settle()
    assert any("Logistic" in text for text in legend(app)) and not any(
        ", test " in text for text in legend(app)
    )


def test_learners_are_drawn_where_there_is_no_hard_margin(app):
    app.load(set_b(hard=True))
    page = tick(app, "perceptron", "logistic")
    assert (
        "limit of 1,000 passes" in page.text.toPlainText() and "C = 1, w = (0.5264" in page.text.toPlainText()
    )
    assert any(text.startswith("Perceptron") and "limit" in text for text in legend(app))


def test_a_learner_follows_the_points_to_texts_and_is_not_offered_for_regression(app):
    page = tick(app, "perceptron")
    app.load(edits.sample(real_data("dna"), 20), app.workspace.screen)
    assert "Perceptron: error 0.0% (no line in this view)" in legend(app)
    app.load(generate("overlap", 10), app.workspace.screen)
    app.task("Regression")
    assert not page.learners.isVisible() and not any("Perceptron" in text for text in legend(app))


def test_with_three_learners_the_legend_gives_one_error_for_each(app):
    app.load(set_b())
    tick(app, "perceptron", "pegasos", "logistic")
    assert "Logistic regression: 14.3%" in legend(app)
    app.load(edits.hold_out(generate("overlap", 20), 0.3), app.workspace.screen)
    assert sum(": test " in text for text in legend(app)) == 3
