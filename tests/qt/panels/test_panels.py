import pytest


def test_a_panel_follows_a_drag_and_rests_while_hidden(app, qtbot, monkeypatch):
    panel = app.panel("Math", "Dual")
    app.drag((3, 3), (2, 2), release=False)
    qtbot.waitUntil(lambda: "primal = dual = 1" in panel.text.toPlainText())
    app.key("Esc")
    app.panel("Points")
    monkeypatch.setattr(panel, "refresh", lambda: pytest.fail("a hidden panel worked"))
    app.key("Ctrl+A", "Up")


def test_a_panel_can_swap_with_the_plane_or_float(app):
    panel, panels = app.panel("Gram"), app.stage.panels
    narrow = panel.width()
    app.press(panels.swap)
    assert panel.width() > 2 * narrow > 1.8 * app.canvas.width() and app.canvas.isVisible()
    app.drag((3, 3), (2, 2))
    assert app.function.startswith("f(x) = ") and app.results["Support vectors"] == "2 of 6"
    app.key("Ctrl+0")
    assert panel.width() == narrow and app.window.focusWidget() is app.canvas
    app.press(panels.detach)
    app.panel("Points")
    app.click((5, 4))
    assert panel.window() is not app.window and len(panel.model.points) == 7
    panel.window().close()
    assert panel.window() is app.window


def test_an_answer_that_comes_as_the_wait_runs_out_is_not_marked_stale(app, monkeypatch):
    panel = app.panel("Gram")
    wait = panel.worker.wait
    monkeypatch.setattr(panel.worker, "wait", lambda seconds: wait(60) and seconds in (60, None))
    app.click((5, 4))
    assert len(panel.model.points) == 7 and not panel.stale
