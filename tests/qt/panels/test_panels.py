"""What every page does alike: it follows, rests, veils, warns and tells of faults."""

import threading

import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.screen import Layer
from svmgui.qt.state import fitter
from svmgui.scene.views.registry import PAGES
from svmgui.scene.views.view import SolutionUse


def test_a_panel_follows_a_drag_and_rests_while_hidden(app, qtbot, monkeypatch):
    panel = app.panel("Theory", "Dual")
    app.drag((3, 3), (2, 2), release=False)
    qtbot.waitUntil(lambda: "primal = dual = 1" in panel.text.toPlainText())
    app.key("Esc")
    app.panel("Table")
    monkeypatch.setattr(panel.runner, "ask", lambda scene: pytest.fail("a hidden panel worked"))
    app.key("Ctrl+A", "Up")


def test_a_panel_can_swap_with_the_plane_or_float(app):
    panel, panels = app.panel("Kernel", "Gram matrix"), app.stage.panels
    narrow = panel.width()
    app.press(panels.swap)
    assert panel.width() > narrow >= app.canvas.width() >= 400 and app.canvas.isVisible()
    assert app.stage.splitter.widget(0).isAncestorOf(panel)
    app.drag((3, 3), (2, 2))
    assert app.function.startswith("f(x) = ") and app.results["Support vectors"] == "2 of 6"
    app.key("Ctrl+0")
    assert panel.width() == narrow and app.window.focusWidget() is app.canvas
    app.press(panels.detach)
    app.panel("Table")
    app.click((5, 4))
    assert panel.window() is not app.window and len(panel.result.points) == 7
    panel.window().close()
    assert panel.window() is app.window


def test_an_answer_that_comes_as_the_wait_runs_out_is_not_marked_stale(app, monkeypatch):
    panel = app.panel("Kernel", "Gram matrix")
    wait = panel.runner.worker.wait
    monkeypatch.setattr(panel.runner.worker, "wait", lambda seconds: wait(60) and seconds in (60, None))
    app.click((5, 4))
    assert len(panel.result.points) == 7 and not panel.runner.outdated


def test_an_outdated_figure_is_veiled_until_the_new_one_comes(app, monkeypatch, qtbot):
    page, release = app.panel("Kernel", "Gram matrix"), threading.Event()
    compute = page.view.compute
    monkeypatch.setattr(type(page.view), "compute", lambda _, scene: release.wait(60) and compute(scene))
    app.workspace.editor.apply("Add", edits.add(app.workspace.document, (5, 4), 0))
    qtbot.waitUntil(lambda: page.caption.text() == "Working…")
    assert page.plot.figure.shapes[-1].text == "Updating…" and len(page.result.points) == 6
    release.set()
    app.settle()
    assert len(page.result.points) == 7 and not page.runner.outdated


def test_a_fault_in_a_view_is_reported_and_not_shown_as_advice(app, monkeypatch, qtbot):
    page = app.panel("Kernel", "Gram matrix")

    def transposed(view, scene):
        yield scene.document.X @ scene.document.X

    monkeypatch.setattr(type(page.view), "compute", transposed)
    with qtbot.captureExceptions() as reported:
        app.click((5, 4))
    assert [kind for kind, *_ in reported] == [ValueError]
    assert "fault in svmgui" in page.caption.text() and "dimension" not in page.caption.text()


def test_every_page_that_shows_the_solution_warns_of_a_fit_that_is_not_optimal(app):
    document = edits.configure(generate("moons", 12), kernel="sigmoid")
    app.load(document)
    assert app.workspace.solution.status == "stationary"
    for name, view in PAGES.items():
        if view.applies(document):
            app.stage.open_page(name)
            app.settle()
            page = app.stage.panels.host.panel.page
            assert page.warning.isVisible() == (view.uses_solution is not SolutionUse.NONE), name


@pytest.fixture
def slow_fits(app, monkeypatch):
    """Once this is called, each fit waits until the event that it returns is set."""
    release, solve = threading.Event(), fitter.solve

    def slowly(document, *more):
        assert not more or release.wait(60)
        return solve(document, *more)

    def begin():
        monkeypatch.setattr(fitter, "solve", slowly)
        return release

    yield begin
    release.set()


def test_hiding_the_solution_does_not_wait_for_a_slow_fit(app, slow_fits, qtbot):
    page = app.panel("By hand", "Probe")
    app.enter(page.place, "4, 1")
    assert "0.5" in page.text.toPlainText()
    slow_fits()
    app.workspace.editor.apply("Add", edits.add(app.workspace.document, (5, 4), 0))
    app.workspace.editor.set_layer(Layer.SOLUTION, False)
    qtbot.waitUntil(lambda: "0.5" not in page.text.toPlainText())
    assert not any(getattr(shape, "mark", None) for shape in app.canvas.figure.shapes)


def test_a_page_says_again_why_it_is_empty_after_a_slow_fit_is_undone(app, slow_fits, qtbot):
    app.load(edits.new([(0, 0), (1, 1)]))
    page = app.panel("Evaluate", "Errors and ROC")
    reason, release = page.caption.text(), slow_fits()
    app.workspace.editor.apply("Add", edits.add(app.workspace.document, (5, 4), 1))
    qtbot.waitUntil(lambda: page.caption.text() == "Working…")
    app.workspace.editor.undo()
    release.set()
    app.settle()
    assert page.caption.text() == reason


def test_after_a_failed_fit_no_page_shows_the_old_model(app, monkeypatch):
    page, solve = app.panel("Theory", "Dual"), fitter.solve
    monkeypatch.setattr(fitter, "solve", lambda document, *more: 1 / 0 if more else solve(document))
    app.click((5, 4))
    assert "solver failed" in page.text.toPlainText()
