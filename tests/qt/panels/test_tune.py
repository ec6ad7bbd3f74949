from dataclasses import replace

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.qt.shell.results import ResultBox
from svmgui.scene.views.evaluation import grid


def test_one_click_uses_the_best_and_the_test_error_is_hidden_meanwhile(app):
    app.load(document := edits.configure(edits.hold_out(generate("moons", 30), 0.3), kernel="linear", C=3))
    results = app.window.findChild(ResultBox)
    page = app.panel("Evaluate", "Map")
    app.settle()
    assert "hidden" in results.accessibleDescription()
    app.press(page.use_best)
    assert page.result.winner[0] == {"C": app.workspace.document.settings.C} and not page.use_best.isEnabled()
    app.panel("Evaluate", "Errors and ROC")
    assert "hidden" not in results.accessibleDescription()
    app.key("Ctrl+Z")
    assert app.workspace.document.same_as(document)


def test_a_long_search_waits_until_it_is_asked_for(app, monkeypatch):
    monkeypatch.setattr(grid, "_QUICK_WORK", 1)
    page = app.panel("Evaluate", "Map")
    app.settle()
    assert page.result is None and "Press Search" in page.caption.text()
    app.press(page.start)
    assert page.result.winner and not page.start.isVisible()


def test_features_chosen_on_the_same_rows_are_told_beside_the_map_and_the_curve(app):
    app.load(replace(edits.configure(generate("moons", 30), kernel="linear"), features_selected=True))
    for page in ("Map", "Curve"):
        assert "same rows" in app.panel("Evaluate", page).caption.text()
