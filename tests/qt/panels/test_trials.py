from dataclasses import replace

import numpy as np

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.evaluation import TrialSettings
from tests.qt.driver import press, type_into


def legend(figure):
    return {text: sample for sample, text in figure.legend}


def test_the_boundaries_follow_the_settings_while_the_page_is_open(app):
    def length():
        app.settle()
        lines = legend(app.canvas.figure)["20 trials"].lines
        return sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in lines)

    app.load(edits.configure(generate("rings", 40, 0.6), gamma=0.1))
    page = app.panel("Evaluate", "Repeated trials")
    smooth = length()
    assert "40 new points of Rings" in page.caption.text()
    app.workspace.editor.apply("Set γ", edits.configure(app.workspace.document, gamma=5))
    assert length() > 1.3 * smooth
    app.key("Ctrl+5")
    app.settle()
    assert "20 trials" not in legend(app.canvas.figure)


def test_the_choices_are_kept_in_the_screen_and_shared_with_the_learning_curve(app):
    app.load(generate("overlap"))
    page = app.panel("Evaluate", "Repeated trials")
    app.enter(page.repeat, "12")
    app.enter(page.points, "10")
    app.pick(page.against, "Against logistic")
    before = list(legend(page.plot.figure))
    app.press(page.again)
    assert list(legend(page.plot.figure)) != before
    assert app.workspace.screen.evaluation.trials == TrialSettings(10, None, 12, "logistic", 1)
    assert "in 12 trials. The SVM beats logistic regression in" in page.caption.text()
    curve = app.panel("Evaluate", "Learning curve")
    assert list(legend(curve.plot.figure)) == ["training", "test", "logistic regression test", "Bayes 11.5%"]


def test_cancel_keeps_the_trials_so_far(app, qtbot):
    page = app.panel("Evaluate", "Repeated trials")
    type_into(page.repeat, "10000")
    page.repeat.interpretText()
    qtbot.waitUntil(lambda: page.fresh_result is not None and page.fresh_result.repeat == 10_000)
    press(page.cancel)
    app.settle()
    assert 0 < page.result.done < 1 and "% done" in page.caption.text()


def test_a_tiny_bayes_error_is_not_written_as_zero(app):
    evaluation = replace(app.workspace.screen.evaluation, trials=TrialSettings(repeat=2))
    app.load(generate("pinwheel"), replace(app.workspace.screen, evaluation=evaluation))
    for title in ("Repeated trials", "Learning curve"):
        page = app.panel("Evaluate", title)
        assert "Bayes under 0.1%" in legend(page.plot.figure)
    assert page.result.sizes == (8, 12, 20, 32, 52, 80, 128, 200)  # each of the four classes has as many
