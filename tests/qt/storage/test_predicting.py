"""A second file for the open model: rows to predict, or a test set."""

import numpy as np
import pytest

from svmgui.document import edits
from tests.qt.driver import answer, file

LINE = "a,b,class\n0,0,no\n0,1,no\n2,0,yes\n2,1,yes\n"


def drop(app, folder, **files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    app.window.file_actions.open_dropped([folder / name for name in files])
    app.settle()


def test_rows_with_no_labels_are_predicted_follow_the_model_and_are_saved(app, tmp_path, qtbot):
    drop(app, tmp_path, train=LINE)
    workspace = app.window.workspace
    document = workspace.document
    drop(app, tmp_path, new="b,a\n0.5,1.8\n0.5,0.2\n")
    dialog = app.window.file_actions.predicting.dialog
    qtbot.waitUntil(lambda: dialog.predictions is not None)
    assert workspace.document is document and dialog.predictions.columns[0].texts == ["yes", "no"]
    app.settle()
    assert "predicted row" in [words for _, words in app.canvas.figure.legend]
    assert not dialog.geometry().contains(app.window.geometry().center())
    before = dialog.predictions.values
    workspace.editor.apply("C", edits.configure(document, C=0.01, hard=False))
    qtbot.waitUntil(lambda: dialog.predictions is not None)
    assert dialog.predictions.values != pytest.approx(before)
    app.expect(file(tmp_path / "out.csv"))
    app.press(dialog.save_button)
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").startswith("b,a,predicted,f(x)\n0.5,1.8,")
    app.expect(answer("Discard"))
    drop(app, tmp_path, other=LINE.replace("a,b", "c,d"))
    assert app.window.file_actions.predicting.dialog is None


def test_a_training_file_and_its_test_file_are_dropped_together(app, tmp_path, qtbot):
    app.expect(answer("Test set"))
    drop(app, tmp_path, test="a,b,class\n3,3,yes\n", train=LINE)
    qtbot.waitUntil(lambda: app.window.workspace.document.held_out.tolist() == [False] * 4 + [True])


def test_a_file_that_lacks_a_column_is_told_so_and_the_model_stays(app, tmp_path):
    drop(app, tmp_path, train=LINE)
    document = app.window.workspace.document
    app.expect(answer("Cancel", seen := []))
    drop(app, tmp_path, new="a,c\n1,2\n3,5\n")
    assert "needs the columns b" in seen[0] and app.window.workspace.document is document


def predicted_places(app, qtbot):
    qtbot.waitUntil(lambda: app.window.file_actions.predicting.dialog.predictions is not None)
    app.settle()
    shapes = app.canvas.figure.shapes
    return np.vstack([each.places for each in shapes if getattr(each, "symbol", "") == "spark"])


@pytest.mark.parametrize("street", [False, True])
def test_the_plane_zooms_out_to_the_predicted_rows_and_fit_view_keeps_them(app, tmp_path, qtbot, street):
    drop(app, tmp_path, train=LINE)
    display = app.window.workspace.display
    display.show_columns(None, street)
    app.settle()
    drop(app, tmp_path, new="a,b\n30,9\n")
    places = predicted_places(app, qtbot)
    assert np.abs(places) == pytest.approx(np.array([[29, 8.5] if street else [30, 9]]))
    assert display.viewport.holds(np.vstack((places, display.projection.places))).all()
    display.fit_view()
    assert display.viewport.holds(predicted_places(app, qtbot)).all()


def test_with_a_kernel_the_street_view_draws_a_repeated_row_on_its_point(app, tmp_path, qtbot):
    drop(app, tmp_path, train=LINE + "3,4,yes\n")
    workspace = app.window.workspace
    workspace.editor.apply("Kernel", edits.configure(workspace.document, kernel="rbf"))
    workspace.display.show_columns(None, street=True)
    drop(app, tmp_path, new="a,b\n2,1\n")
    assert predicted_places(app, qtbot) == pytest.approx(workspace.display.projection.places[[3]], abs=1e-6)


def test_a_file_that_matches_only_by_its_number_of_columns_is_offered_as_new_data(app, tmp_path):
    def cancel(box):
        seen.extend((box.text(), box.defaultButton().text()))
        answer("Cancel")(box)

    drop(app, tmp_path, train=LINE)
    seen = []
    app.expect(cancel)
    drop(app, tmp_path, other="3.6,79\n1.8,54\n3.3,74\n")
    assert "has no column names" in seen[0] and seen[1] == "New training data"
