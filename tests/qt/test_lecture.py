"""A whole lecture, given with the mouse and the keyboard, in each theme."""

import subprocess
import sys

import pytest

from svmgui.document.evaluation import ScoredSet
from svmgui.scene.drawing.shapes import Fill
from tests.qt.driver import LEFT, MOVE, RELEASE, RIGHT, answer, file, fill
from tests.samples import A_POINTS, A_SIGNS

SET_A = "f(x) = 0.5 x₁ + 0.5 x₂ − 2"


def click_in(app, points, signs):
    for (x, y), sign in zip(points, signs, strict=True):
        app.click((x + 0.06, y - 0.05), button=LEFT if sign > 0 else RIGHT)


def new_set(app, points=A_POINTS, signs=A_SIGNS):
    app.new()
    click_in(app, points, signs)


def present_and_click_in_set_a(app):
    app.key("Ctrl+N", "F5", "G")
    assert "No points yet" in app.notice
    click_in(app, A_POINTS[:3], A_SIGNS[:3])
    assert "needs both classes" in app.notice
    click_in(app, A_POINTS[3:], A_SIGNS[3:])
    assert (app.points, app.notice, app.function) == ([list(point) for point in A_POINTS], "", SET_A)
    across, down = app.canvas.mapping.pixel
    assert across == pytest.approx(-down)
    app.key("F5")


def guess_then_reveal(app):
    app.key("H", "L")
    assert (app.function, app.labels) == ("The solution is hidden", [])
    app.drag((2, -2), (2, 1), (2, 4))
    panel = app.panel("By hand")
    app.press(panel.perceptron)
    app.press(app.panel("By hand").many)
    assert "10 runs separate" in app.panel("By hand").report.text()
    assert app.panel("By hand", "Your line") is panel and "perceptron" in app.labels
    app.press(panel.hide_solution)
    assert [label.text() for label in panel.cells["Geometric margin"]] == ["1", "1.414"]
    app.press(panel.draw)
    assert (app.function, app.results["Margin"]) == (SET_A, "1.414")


def move_support_vectors(app):
    app.click((4, 4))
    app.key("Del")
    assert (len(app.points), app.function) == (5, SET_A)
    app.key("Ctrl+Z")
    app.drag((3, 3), (2.5, 2.5), release=False)
    assert app.function == "f(x) = 0.6667 x₁ + 0.6667 x₂ − 2.3333"
    app.mouse(MOVE, (2, 2))
    app.mouse(RELEASE, (2, 2), LEFT)
    app.settle()
    assert app.function == "f(x) = x₁ + x₂ − 3"
    app.key("Ctrl+Z")


def read_the_dual(app):
    for text in ("primal = dual = 0.25", "+ 0.25 · (3, 3)", "− 0.25 · (1, 1)"):
        assert text in app.math("Dual")
    assert "Certified optimum" in app.math("KKT")


def iris(app):
    app.menu("Iris")
    for text in ("w = (0.8333, −3.3333), b = 0.0833", "α₄₂ = 3.241, α₄₄ = 2.662, α₆₈ = 5.903", "150 × 3"):
        assert text in app.math("QP")
    assert app.results["Margin"] == "0.2910"
    app.click(app.points[41])
    app.key("Del")
    assert app.results["Margin"] == "0.3744"


def penalize_b(app):
    new_set(app)
    app.expect(fill(10, 0))
    app.key("M")
    app.press(app.controls.more)
    app.press(app.controls.penalize)
    assert (app.results["Margin"], app.results["b penalized"]) == ("1.414", "nearest point at 0.6644")
    assert "b penalized" in app.labels
    app.key("Ctrl+Z", "Ctrl+Z")


def overlap_and_slack(app):
    app.expect(fill(4, 3.3, "−1"))
    app.key("Ctrl+Return")
    assert ("hulls overlap" in app.notice, app.function, app.labels) == (True, "Not separable", [])
    assert sum(isinstance(shape, Fill) for shape in app.canvas.figure.shapes) == 2
    app.press(app.stage.notices.explanation.buttons[0])
    assert app.function == "f(x) = 0.32 x₁ + 0.36 x₂ − 1.68"
    assert app.results["½‖w‖² + C Σξ"].endswith("= 2.544")
    assert app.table_row(7) == ["4", "3.3", "▲ −1", "1.000", "−0.788", "1.788", "misclassified"]


def sweep_c(app):
    app.click((4, 3.3))
    app.key("Del")
    app.panel("Evaluate", "Path")
    app.settle()
    assert "Every C\xa0≥\xa00.25 gives the hard margin" in app.panel("Evaluate").caption.text()
    for C in (0.25, 1000):
        app.enter(app.controls.C, C)
        assert app.function == SET_A
    app.click((-2, 1.5), view=app.panel("Evaluate").plot)
    assert (app.controls.C.text(), app.results["Support vectors at C"]) == ("0.01", "6")


def xor(app):
    new_set(app, [(1, -1), (-1, 1), (1, 1), (-1, -1)], [1, 1, -1, -1])
    app.enter(app.controls.C, 1)
    assert app.notice.startswith("w = 0")
    app.pick(app.controls.kernel, "Polynomial")
    app.enter(app.controls.degree, 2)
    assert [app.table_row(number)[3] for number in (1, 2, 3, 4)] == ["0.125"] * 4
    cells = [
        shape.text
        for shape in app.panel("Kernel", "Gram matrix").plot.figure.shapes
        if hasattr(shape, "text")
    ]
    assert "".join(cells[:16]) == "9111191111911119"
    app.pick(app.panel("Kernel", "Feature space").height_choice, "Height: x₁x₂")
    assert "a plane separates the points" in app.panel("Kernel", "Feature space").caption.text()


def overfit(app):
    app.ready_made("Rings", size_steps=2, noise_steps=14)
    app.panel("Evaluate", "Errors and ROC")
    app.settle()
    app.expect(answer("OK"))
    app.press(app.panel("Evaluate").tiles[ScoredSet.TEST])
    assert (app.results["Error, training"], app.results["Error, test"]) == ("8.6%", "10.0%")
    app.enter(app.controls.gamma, 200)
    assert (app.results["Error, training"], app.results["Error, test"]) == ("0.0%", "26.7%")


def save_and_export(app, folder):
    new_set(app)
    app.pick(app.controls.kernel, "Linear")
    state = (app.points, app.workspace.document.settings, app.workspace.screen)
    app.expect(file(folder / "a"), file(folder / "a.svmgui"), fill("Plane", "SVG"), file(folder / "a.svg"))
    app.key("Ctrl+S", "Ctrl+N", "Ctrl+O", "Ctrl+E")
    assert (app.points, app.workspace.document.settings, app.workspace.screen) == state
    assert "f = 0" in (folder / "a.svg").read_text("utf-8")
    app.expect(file(folder / "a.py"))
    app.menu("Python script")
    words = subprocess.check_output([sys.executable, folder / "a.py"], encoding="utf-8").split()
    assert [float(words[at]) for at in (2, 3, 6)] == pytest.approx([0.5, 0.5, -2], abs=1e-5)


@pytest.mark.parametrize("theme", ["Light", "Dark", "High contrast"])
def test_the_lecture(app, tmp_path, theme):
    app.menu(theme)
    assert app.canvas.theme.title == theme
    for part in (present_and_click_in_set_a, guess_then_reveal, move_support_vectors, read_the_dual, iris):
        part(app)
    for part in (penalize_b, overlap_and_slack, sweep_c, xor, overfit):
        part(app)
    save_and_export(app, tmp_path)
