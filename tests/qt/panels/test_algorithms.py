"""The player of SMO, the perceptron and Pegasos."""

import html
import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import svmgui
from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.screen import Playback, Start
from svmgui.scene.text.words import number
from tests.samples import set_a


def report(page):
    return page.report.text().replace("\xa0", " ")


def line_of(page):
    now = page.result.position.now
    return [*now.w.tolist(), now.b]


def test_course_step_17_smo_goes_on_from_typed_multipliers(app):
    app.load(edits.configure(set_a(), hard=True))
    page = app.panel("By hand", "Your α")
    for row in (0, 3):
        place = page.table.visualRect(page.rows.index(row, 2)).center()
        QTest.mouseClick(page.table.viewport(), Qt.MouseButton.LeftButton, pos=place)
        QTest.keyClicks(app.window.focusWidget(), "0.1\r")
        app.settle()
    text = re.sub("<.*?>", "", html.unescape(page.report.text()))
    assert "Feasible, but not optimal. Dual 0.16 against the optimum's 0.25" in text
    assert "Only tight points push: not met at points 1, 4" in text
    app.press(page.smo)
    page = app.panel("By hand")
    assert page.start.currentText() == "From your α" and "dual 0.16" in report(page)
    app.press(page.step)
    assert "this is the optimum. Primal 0.25, dual 0.25.\nw = (0.5, 0.5), b = −2" in report(page)
    app.press(page.restart)
    assert "dual 0.16" in report(page) and not page.back.isEnabled()


def test_course_step_29_the_perceptron_and_then_pegasos(app):
    app.load(edits.configure(set_a(), hard=False, C=1))
    page = app.panel("By hand", "Perceptron")
    app.press(page.step)
    assert line_of(page) == [3, 3, 1]
    app.press(page.step)
    assert line_of(page) == [2, 2, 0] and {"perceptron", "point 4"} <= set(app.labels)
    assert report(page).splitlines()[:3] == [
        "Update 2: point 4 has y·f = −7, so it is wrong.",
        "w ← w + y·x = (3, 3) − (1, 1) = (2, 2)",
        "b ← b + y = 1 − 1 = 0",
    ]
    for _ in range(7):
        app.press(page.step)
    assert line_of(page) == [1, 1, -5] and not page.step.isEnabled()
    assert "after 9 updates. Its margin is 0.7071; the widest possible is 1.414" in report(page)

    page = app.panel("By hand", "Pegasos")
    for w in (18, 9, 6, 3):
        app.press(page.step)
        assert line_of(page) == pytest.approx([w, w, 0])
    assert "w = 3/4·(6, 6) − 1.5·(1, 1) = (3, 3)" in report(page)
    best = svmgui.fit(*set_a().training, C=1, fit_intercept=False).primal
    assert f"Objective 21; the optimum with no bias and C = 1 is {number(best)}" in report(page)
    app.press(page.back)
    assert line_of(page) == pytest.approx([6, 6, 0])
    app.press(page.end)
    assert best <= page.result.position.chart[-1, 1] < 1.01 * best
    assert app.panel("By hand", "Perceptron").result.count == 9


def test_the_perceptron_plays_to_its_end_and_starts_again_after_an_edit(app, qtbot):
    app.load(set_a())
    page = app.panel("By hand", "Perceptron")
    app.press(page.play)
    qtbot.waitUntil(lambda: "after 9 updates" in report(page), timeout=30_000)
    assert page.play.text() == "Play"
    app.drag((3, 3), (2.5, 2.5))
    assert page.result.count == 0 and "perceptron" not in app.labels


def test_a_seed_chooses_the_random_order(app):
    app.load(generate("blobs", 24))
    page = app.panel("By hand", "Perceptron")
    assert not page.seed.isVisible()
    QTest.keyClick(page.start, Qt.Key.Key_Down)
    app.settle()
    lines = []
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Down):
        QTest.keyClick(page.seed, key)
        app.settle()
        app.press(page.step)
        lines.append(line_of(page))
    assert lines[0] == lines[2] != lines[1]
    assert app.workspace.screen.algorithms == (Playback("perceptron", 1, Start.RANDOM, 2),)


def test_many_runs_end_on_different_lines_which_stay_until_they_are_cleared(app):
    app.load(generate("blobs", 24))
    page = app.panel("By hand", "Perceptron")
    app.press(page.many)
    X, y = app.workspace.document.training
    assert len({each.w[0] / each.w[1] for each in page.result.endings}) > 5
    assert all((y * each.values(X) > 0).all() for each in page.result.endings)
    app.panel("By hand", "Your line")
    assert "perceptron" in app.labels
    app.press(app.panel("By hand", "Perceptron").clear)
    assert "perceptron" not in app.labels and app.workspace.screen.algorithms == ()


def test_xor_needs_a_kernel(app):
    xor = generate("xor", 4, 0)
    app.load(edits.configure(xor, kernel="linear"))
    page = app.panel("By hand", "Perceptron")
    app.press(page.end)
    assert "No line separates" in report(page)
    for settings, words in (
        ({"kernel": "poly", "degree": 2}, "y·φ(x) = ("),
        ({"kernel": "rbf"}, "Σ βᵢφ(xᵢ)"),
    ):
        app.load(edits.configure(xor, **settings))
        page = app.panel("By hand", "Perceptron")
        app.press(page.end)
        assert "✓ It separated" in report(page) and words in report(page)
        assert np.array_equal(np.sign(page.result.position.now.training_values), xor.training[1])


def test_the_perceptron_keeps_a_hidden_solution_hidden(app):
    app.load(set_a())
    app.key("H")
    page = app.panel("By hand", "Perceptron")
    app.press(page.many)
    app.press(page.end)
    assert "0.7071" in report(page) and "widest" not in report(page) and page.result.level is None


def test_with_no_bias_the_perceptron_has_none_and_smo_is_not_offered(app):
    app.load(edits.configure(generate("blobs", 24), fit_intercept=False))
    page = app.panel("By hand", "Perceptron")
    app.press(page.step)
    assert line_of(page)[2] == 0 and "b ←" not in report(page)
    assert app.find("SMO", go=False).obstacle().startswith("It needs a model with a bias")


def test_search_finds_each_algorithm(app):
    for words, page in (
        ("SMO", "smo"),
        ("perceptron", "perceptron"),
        ("Pegasos", "pegasos"),
        ("SGD", "pegasos"),
    ):
        app.find(words)
        assert app.workspace.screen.page == page


@pytest.mark.parametrize("nu", [0.05, 0.5, 1.0])
def test_beside_nu_pegasos_has_the_same_C_as_on_compare(app, nu):
    app.load(edits.configure(generate("overlap", 20), use_nu=True, nu=nu))
    compare = app.panel("Evaluate", "Compare")
    app.press(compare.learners.boxes["pegasos"])
    (C,) = re.findall(r"C = ([^ ]+), w", compare.text.toPlainText())
    assert f"C = {C} is" in report(app.panel("By hand", "Pegasos"))
