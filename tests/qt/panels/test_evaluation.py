import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.document import edits
from svmgui.document.datasets import first_example, generate, real_data
from svmgui.document.evaluation import ScoredSet
from svmgui.document.scaling import standardize
from svmgui.document.screen import Layer
from svmgui.scene.drawing.shapes import Inset, Label, Picture, Stroke
from svmgui.scene.views.evaluation import range_views
from svmgui.scene.views.registry import PAGES
from svmgui.svm.ranges import Range
from tests.qt.driver import answer, fill
from tests.samples import set_a


def page(app, title):
    shown = app.panel("Evaluate", title)
    app.settle()
    return shown


def texts(view):
    return [shape.text for shape in view.figure.shapes if isinstance(shape, Label)]


def legend(view):
    return [text for _, text in view.figure.legend]


def tiles(errors):
    return [tile.value.text() for tile in errors.tiles.values()]


def configure(app, **settings):
    app.workspace.editor.apply("Set", edits.configure(app.workspace.document, **settings))
    app.settle()


def test_the_errors_of_the_cancer_data(app):
    app.load(edits.configure(standardize(real_data("cancer-30")), kernel="linear", C=0.1, hard=False))
    errors, document = page(app, "Errors and ROC"), app.workspace.document
    app.pick(errors.folds, "leave")
    assert tiles(errors) == ["1.4%", "Hold out…", "2.3%"]
    assert [tile.detail.text() for tile in errors.tiles.values()] == [
        "8 of 569",
        "no test points",
        "13 of 569",
    ]
    assert "area 0.9966" in " ".join(texts(errors.plot))
    assert "support vectors" not in errors.caption.text()  # no bound holds when each fold has its own scale
    for name, count in (("benign", 2), ("malignant", 6)):
        label = document.classes.index(name)
        app.click((1.5 - label, -label - 0.5), view=errors.matrix)
        selected = app.workspace.selection.points
        assert document.labels[selected].tolist() == [label] * count
        assert app.workspace.solution.wrong[selected].all()
    app.press(errors.tiles[ScoredSet.VALIDATED])
    counts = [int(text) for text in texts(errors.matrix)[:4]]
    assert sum(counts) == 569 and counts[1] + counts[2] == 13
    app.workspace.editor.apply("Forget the scale", replace(document, scaling=None))
    app.settle()
    assert "≤\xa060 support vectors" in errors.caption.text()


def test_the_errors_show_new_names_of_the_classes(app):
    errors = page(app, "Errors and ROC")
    app.workspace.editor.apply("Names", replace(app.workspace.document, classes=("cat", "dog")))
    app.settle()
    assert {"cat", "dog"} <= set(texts(errors.matrix)) and "of cat" in errors.caption.text()


def test_the_threshold_is_dragged_along_the_roc_curve_and_shows_on_the_plane(app):
    app.load(generate("overlap", 60))
    errors = page(app, "Errors and ROC")
    app.drag((0.1, 0.5), (0.8, 1), view=errors.plot)
    threshold, solution = app.workspace.screen.evaluation.threshold, app.workspace.solution
    assert threshold < 0 and texts(errors.matrix)[:2] == ["30", "0"]
    assert texts(errors.matrix)[2] == str(np.count_nonzero((solution.values > threshold) & (solution.y < 0)))

    def lines():
        strokes = (shape for shape in app.workspace.fitter.figure.shapes if isinstance(shape, Stroke))
        return [
            line for stroke in strokes if stroke.color == app.workspace.theme.own for line in stroke.lines
        ]

    assert solution.fit.decision_function(np.vstack(lines())) == pytest.approx(threshold, abs=1e-6)
    QTest.keyClick(errors.plot, Qt.Key.Key_Right)
    assert app.workspace.screen.evaluation.threshold < threshold
    page(app, "Path")
    assert not lines()


def test_regression_has_residuals_that_select_their_points(app):
    app.load(generate("wave", 40))
    errors, solution = page(app, "Errors and ROC"), app.workspace.solution
    places = errors.plot.figure.places
    assert places[:, 1] == pytest.approx(solution.y - solution.values) and not errors.matrix.isVisible()
    assert errors.tiles[ScoredSet.TRAINING].detail.text() == "RMS error"
    assert not PAGES["path"].applies(app.workspace.document)
    app.click(places[7], view=errors.plot)
    assert app.workspace.selection.points.tolist() == [7]


@pytest.mark.parametrize("name", ["pinwheel", "wave", "clusters", "dna"])
def test_every_page_serves_every_task(app, name):
    app.load(edits.hold_out(edits.sample(real_data(name) if name == "dna" else generate(name), 24), 0.25))
    app.workspace.editor.set_evaluation(folds=2)
    for title in ("Errors and ROC", "Curve", "Map", "Compare"):
        shown = page(app, title)
        assert "Training" in shown.text.toPlainText() if title == "Compare" else shown.plot.figure.shapes
        assert not shown.runner.outdated and "Nothing" not in shown.caption.text()


def test_the_marker_of_the_curve_drags_the_model_in_one_undo_step(app):
    app.load(document := edits.hold_out(generate("rings", 40, 0.6), 0.3))
    curve = page(app, "Curve")
    app.expect(fill("γ", 0.01, 100))
    app.press(curve.range)
    search = curve.result
    app.drag((0.2, 0.1), (0.6, 0.1), (1, 0.1), view=curve.plot)
    assert app.workspace.document.settings.gamma == 100 and curve.result is search
    solution = app.workspace.solution
    assert legend(curve.plot)[:2] == [
        f"training {solution.error:.1%}",
        f"5-fold {search.trials[-1].validated:.1%}",
    ]
    app.key("Ctrl+Z")
    assert app.workspace.document.same_as(document)
    app.pick(curve.parameter, "C")
    QTest.keyClick(curve.plot, Qt.Key.Key_Right)
    assert app.workspace.document.settings.C == 16


def test_a_bad_range_is_explained(app):
    def refused(form):
        fill("C", 5, 1)(form)
        assert "from a lower value" in form.problem.text()
        answer("Cancel")(form)

    app.expect(refused)
    app.press(page(app, "Curve").range)
    assert app.workspace.screen.evaluation.ranges == ()


def test_the_sweep_is_one_undo_step(app, qtbot):
    path = page(app, "Path")
    app.press(path.sweep)
    qtbot.waitUntil(lambda: 0.001 < app.workspace.document.settings.C < 0.5)
    app.press(path.sweep)
    app.key("Ctrl+Z")
    assert app.workspace.document.same_as(set_a())


def test_the_map_marks_the_cells_in_which_f_is_zero(app):
    app.load(first_example())
    configure(app, kernel="rbf")
    app.workspace.editor.set_evaluation(ranges=(Range("gamma", 1, 1024),))
    shown = page(app, "Map")
    assert "50*" in texts(shown.plot) and "f\xa0=\xa00, which predicts −1" in shown.caption.text()


def test_the_map_keeps_the_kernel_and_a_click_uses_a_cell(app):
    app.load(first_example())
    shown = page(app, "Map")
    app.click((4.5, -0.5), view=shown.plot)
    assert (app.workspace.document.settings.kernel, app.controls.C.text()) == ("linear", "8")
    configure(app, kernel="rbf", gamma=0.3, C=3)
    for frame in (shape for shape in shown.plot.figure.shapes if isinstance(shape, Stroke)):
        assert len(np.unique(np.floor(frame.lines[0]), axis=0)) == 1
    colors = next(shape for shape in shown.plot.figure.shapes if isinstance(shape, Picture)).pixels[
        ::-1, :, 0
    ]
    errors = shown.result.table("validated")
    apart = np.abs(errors.ravel()[:, None] - errors.ravel()) > 0.14
    assert np.abs(colors.ravel()[:, None].astype(int) - colors.ravel())[apart].min() > 15
    app.click((2.5, -8.5), view=shown.plot)
    assert app.workspace.document.settings.gamma == shown.result.grids[1][1] and "your model" in legend(
        shown.plot
    )


@pytest.fixture
def gate(monkeypatch):
    """The map's work waits while this is cleared."""
    gate, search = threading.Event(), range_views.map_search

    def slow(document, evaluation, checkpoint):
        while not gate.wait(0.01):
            checkpoint()
        return search(document, evaluation, checkpoint)

    monkeypatch.setattr(range_views, "map_search", slow)
    gate.set()
    return gate


def test_an_old_result_is_veiled_or_cleared_and_work_can_be_cancelled(app, qtbot, gate):
    shown, editor = page(app, "Map"), app.workspace.editor
    gate.clear()
    editor.apply("Delete", edits.delete(app.workspace.document, [0]))
    qtbot.waitUntil(lambda: "Updating…" in texts(shown.plot))
    assert shown.progress.isVisible() and "Least" not in shown.caption.text()
    app.press(shown.cancel)
    assert shown.cancel.text() == "Restart" and not shown.plot.figure.shapes
    gate.set()
    app.press(shown.cancel)
    assert "Least" in shown.caption.text() and not shown.cancel.isVisible()
    gate.clear()
    editor.open(type(editor.session).of(generate("moons", 20), "Other"))
    assert not shown.plot.figure.shapes and "Least" not in shown.caption.text()
    gate.set()


def test_a_hidden_solution_does_not_leak(app):
    app.press(page(app, "Compare").pin)
    app.workspace.editor.set_layer(Layer.SOLUTION, False)
    for title in ("Errors and ROC", "Curve", "Path", "Map", "Compare"):
        shown = page(app, title)
        assert (
            not shown.plot.figure.shapes
            and shown.caption.text() == "The solution is hidden. Press H to show it."
        )
    errors = page(app, "Errors and ROC")
    assert (
        tiles(errors) == ["–", "Hold out…", "–"]
        and not errors.matrix.figure.shapes
        and "A" not in legend(app.canvas)
    )


def test_up_to_four_pins_stay_while_the_model_changes(app):
    compare, fits = page(app, "Compare"), []
    for C in (0.05, 0.1, 0.15, 10):
        configure(app, hard=False, C=C)
        fits.append(app.workspace.solution.fit)
        app.press(compare.pin)
    assert not compare.pin.isEnabled() and "A: C = 0.05" in compare.text.toPlainText()
    app.workspace.editor.apply("Delete", edits.delete(app.workspace.document, [0]))
    app.settle()
    shapes, pinned = app.workspace.fitter.figure.shapes, app.workspace.theme.pinned
    strokes = [shape for shape in shapes if isinstance(shape, Stroke) and shape.color == pinned]
    for stroke, fit in zip(strokes, fits, strict=True):
        assert fit.decision_function(np.vstack(stroke.lines)) == pytest.approx(0, abs=1e-6)
    app.expect(fill("<b>soft"))
    compare.chips["A"].menu().actions()[0].trigger()
    compare.chips["B"].menu().actions()[1].trigger()
    app.press(compare.side_by_side)
    assert sum(isinstance(shape, Inset) for shape in compare.plot.figure.shapes) == 4
    assert texts(compare.plot)[0] == "A: <b>soft" and compare.pin.isEnabled()
    app.load(first_example())
    assert not compare.chips["A"].isVisible()


def test_each_page_fits_the_smallest_window_without_scrolling(app):
    app.window.resize(960, 520)
    app.press(page(app, "Compare").pin)
    for title in ("Errors and ROC", "Curve", "Path", "Map", "Repeated trials", "Learning curve", "Compare"):
        panel = page(app, title).parent()
        QApplication.processEvents()
        needed = panel.minimumSizeHint()
        assert needed.boundedTo(app.stage.panels.host.size()) == needed, title


def test_the_layout_comes_to_rest_at_every_height(app):
    curve, changes = page(app, "Curve"), []
    curve.plot.resized.connect(lambda: changes.append(curve.plot.plot_size))
    for height in range(240, 320, 6):
        curve.plot.setFixedHeight(height)
        app.settle()
        changes.clear()
        app.settle()
        assert not changes


def test_the_test_tile_holds_out_points(app):
    app.load(generate("overlap", 40))
    errors = page(app, "Errors and ROC")
    app.expect(answer("Cancel"))
    app.press(errors.tiles[ScoredSet.TEST])
    assert errors.tiles[ScoredSet.TRAINING].isChecked() and not errors.hold_out.isVisible()
    app.expect(fill(25))
    app.press(errors.tiles[ScoredSet.TEST])
    assert errors.tiles[ScoredSet.TEST].isChecked() and sum(map(int, texts(errors.matrix)[:4])) == 10
    app.press(errors.hold_out.box)
    assert tiles(errors)[1] == "Hold out…"


def test_clicks_on_hold_out_leave_a_loaded_test_set_alone(app):
    moons, test = generate("moons", 130), np.arange(130) >= 100
    moons = replace(moons, held_out=test, test_set=test, features_selected=True)
    app.load(edits.configure(moons, kernel="rbf", gamma=2, C=0.01, hard=False))
    errors = page(app, "Errors and ROC")
    for _ in range(2):
        QTest.mouseClick(errors.hold_out.box, Qt.MouseButton.LeftButton)
        assert (app.workspace.document.held_out == test).all()
    app.pick(errors.folds, "3")
    app.press(errors.tiles[ScoredSet.VALIDATED])
    assert all(words in errors.caption.text() for words in ("mean of 3 folds", "same rows", "commonest"))
