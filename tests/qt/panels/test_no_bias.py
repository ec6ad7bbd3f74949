"""The switch that fixes b at 0, and the other notations under the primal."""

import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.files.saved import dump_saved
from tests.svm.methods.test_no_bias import POINTS, SIGNS


def four_points(**settings):
    return edits.configure(edits.new(X=POINTS, labels=(SIGNS < 0).astype(int)), **settings)


def click_on_text(browser, words):
    cursor = browser.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 3)
    QTest.mouseClick(browser.viewport(), Qt.MouseButton.LeftButton, pos=browser.cursorRect(cursor).center())


def test_the_switch_waits_under_more_and_fixes_b(app):
    app.load(four_points(hard=True))
    box = app.controls.no_bias.box
    assert not box.isVisible()
    app.press(app.controls.more)
    app.press(box)
    assert app.function == "f(x) = x₂" and not app.controls.penalize.isVisible()
    assert "w = (0, 1), b = 0" in app.math("Primal") and "balance" not in app.math("KKT")
    assert json.loads(dump_saved(app.workspace.document, app.workspace.screen))["version"] == 3
    app.press(app.controls.use_nu)
    assert not box.isVisible() and app.workspace.solution.fit.method.name == "nu-svc"


def test_points_that_need_a_bias_say_so(app):
    document = edits.new(X=POINTS + 10, labels=(SIGNS < 0).astype(int))
    app.load(edits.configure(document, hard=True, fit_intercept=False))
    assert "no boundary with b = 0" in app.notice


def test_kernel_ridge_regression_is_named(app):
    app.load(edits.configure(generate("wave", 20), loss="squared", epsilon=0, fit_intercept=False))
    assert "Kernel ridge regression" in str(app.results)


def test_a_click_unfolds_the_other_notations(app):
    app.load(four_points(hard=False, C=5))
    assert "twice ours" not in app.math("Primal")
    click_on_text(app.panel("Theory", "Primal").text, "Other notations")
    app.settle()
    assert app.workspace.screen.notations
    for part in ("C′ = 10", "1/(nC) = 0.05", "1/(2C) = 0.1", "2/‖w‖ = 3.606", "β₀ = −0.5385"):
        assert part in app.math("Primal")
