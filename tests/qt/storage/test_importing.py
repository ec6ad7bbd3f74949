"""Tables in the window: the import dialog, test sets and typed numbers."""

import numpy as np
import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.qt.storage.import_dialog import ImportDialog
from svmgui.qt.widgets.typed import NumberBox
from tests.files.sample_tables import csv_of
from tests.qt.driver import answer, file, type_into

AGE, PAY, HEIGHT = (
    np.random.default_rng(0).normal([[40], [9000], [1.7]], [[9], [900], [0.1]], (3, 90)).round(2)
)
KIND = np.where(AGE > 44, "a", np.where(HEIGHT > 1.7, "b", "c"))
PEOPLE = csv_of(age=AGE, pay=PAY, height=HEIGHT, kind=KIND)


@pytest.fixture
def opened(app, tmp_path):
    """Opens a table; gives the dialog, if one appears."""

    def open_table(content):
        (path := tmp_path / "table.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        app.expect(file(path))
        app.key("Ctrl+O")
        return app.window.findChild(ImportDialog)

    return open_table


def finish(app, dialog):
    answer("Open")(dialog)
    app.settle()
    return app.workspace.document


def toggle(app, dialog, row):
    dialog.features.setCurrentIndex(dialog.features.model().index(row))
    QTest.keyClick(dialog.features, Qt.Key.Key_Space)
    app.settle()


def test_the_dialog_suggests_a_pair_keeps_all_classes_and_columns_and_can_be_reopened(app, opened):
    dialog = opened(PEOPLE)
    assert QApplication.activeModalWidget() is None and dialog.width() <= 960 and dialog.height() <= 520
    assert dialog.plot.figure.axes[1].title == "height (standardized)"
    document = finish(app, dialog)
    assert (document.classes, len(document.column_names), document.input_columns) == (
        ("a", "b", "c"),
        3,
        (0, 2),
    )
    app.key("Ctrl+I")
    dialog = app.window.findChild(ImportDialog)
    app.pick(dialog.positive, "b")
    app.pick(dialog.negative, "c")
    app.press(dialog.every)
    app.pick(dialog.scaling, "None")
    document = finish(app, dialog)
    assert document.classes == ("b", "c") and (document.inputs == np.c_[AGE, PAY, HEIGHT][KIND != "a"]).all()


def test_the_dialog_scales_to_plus_or_minus_one_and_keeps_that_choice(app, opened):
    dialog = opened(PEOPLE)
    app.pick(dialog.scaling, "[")
    app.pick(dialog.label, "pay")
    document = finish(app, dialog)
    assert document.scaling_kind == "min-max"
    assert np.allclose(document.inputs.min(axis=0), -1) and np.allclose(document.inputs.max(axis=0), 1)
    app.key("Ctrl+I")
    assert app.window.findChild(ImportDialog).scaling.currentData() == "min-max"


def test_another_target_weights_and_a_column_of_names_as_features(app, opened):
    dialog = opened(PEOPLE)
    app.pick(dialog.label, "pay")
    app.pick(dialog.weights, "height")
    toggle(app, dialog, 0)
    assert "no feature" in dialog.summary.toPlainText() and not dialog.buttons.buttons()[0].isEnabled()
    toggle(app, dialog, 3)
    document = finish(app, dialog)
    assert [document.column_names[at] for at in document.chosen] == ["kind=a", "kind=b", "kind=c", "pay"]
    assert document.task.name == "regression" and (document.weights == HEIGHT).all()


def test_a_regression_and_texts_open_with_no_question(app, opened):
    assert opened(csv_of(Index=range(90), time=np.sort(AGE), pay=PAY)) is None
    assert (app.workspace.document.task.name, app.workspace.document.column_names) == (
        "regression",
        ("time", "pay"),
    )
    assert opened(csv_of(text=[f"word {age} and more" for age in AGE], kind=KIND)) is None
    assert app.workspace.solution.solved and len(app.workspace.document.texts) == 90


def test_a_table_with_no_label_offers_outliers(app, opened):
    dialog = opened(csv_of(" ", False, a=AGE, b=PAY))
    assert "outliers" in dialog.summary.toPlainText()
    app.pick(dialog.task, "Outliers")
    document = finish(app, dialog)
    assert (document.task.name, document.inputs.std(axis=0).round(9).tolist()) == ("one-class", [1, 1])


def test_the_file_can_be_turned_and_decoded_otherwise(app, opened):
    rows = (("class", ["żółw", "kot"] * 4), ("u", AGE[:8]), ("v", HEIGHT[:8]), ("w", PAY[:8]))
    dialog = opened("".join(f"{name},{','.join(map(str, row))}\n" for name, row in rows).encode("cp1250"))
    assert "samples could be the columns" in dialog.summary.toPlainText()
    app.press(dialog.file.transpose)
    app.pick(dialog.file.encoding, "Central")
    document = finish(app, dialog)
    assert (len(document), document.classes) == (8, ("żółw", "kot"))


def test_a_precomputed_kernel_opens_whole(app, opened):
    K, kinds = np.outer(AGE[:9], AGE[:9]), (AGE[:9] > 40) * 1
    rows = (" ".join(f"{at}:{value}" for at, value in enumerate([row + 1, *K[row]])) for row in range(9))
    assert opened("".join(f"{kind} {row}\n" for kind, row in zip(kinds, rows, strict=True))) is None
    assert app.workspace.document.matrix == pytest.approx(K)


def test_of_several_labels_one_is_picked_before_anything_is_suggested(app, opened):
    dialog = opened(PEOPLE.replace("age,", "c#age,").replace("kind", "c#kind"))
    assert "several labels" in dialog.summary.toPlainText() and not dialog.best.isVisible()
    app.pick(dialog.label, "kind")
    assert finish(app, dialog).classes == ("a", "b", "c")


def test_a_test_set_is_one_undo_step_in_the_scale_of_the_document(app, opened, tmp_path):
    before = finish(app, opened(PEOPLE))
    (path := tmp_path / "test.csv").write_text(
        csv_of(kind=KIND[:5], height=HEIGHT[:5], age=AGE[:5], pay=PAY[:5]), encoding="utf-8"
    )
    app.expect(file(path))
    app.menu("Open a test set")
    document = app.workspace.document
    assert document.X[document.held_out] == pytest.approx(before.X[:5])
    assert (document.labels[90:] == before.labels[:5]).all()
    app.key("Ctrl+Z")
    assert app.workspace.document is before


@pytest.mark.parametrize("locale", ["de_DE", "en_US"])
@pytest.mark.parametrize(
    ("text", "value"), [("0.2", 0.2), ("1,250", 1.25), ("1/8", 0.125), ("99", 10), ("x", 3)]
)
def test_a_number_box_reads_alike_in_every_locale(qtbot, request, locale, text, value):
    request.addfinalizer(lambda usual=QLocale(): QLocale.setDefault(usual))  # noqa: B008
    QLocale.setDefault(QLocale(locale))
    qtbot.addWidget(box := NumberBox(3, 0, 10))
    type_into(box, text, Qt.Key.Key_Return)
    assert box.value() == value


def test_a_box_of_whole_numbers_reads_a_comma_as_thousands(qtbot):
    qtbot.addWidget(box := NumberBox(3, 1, 5_000, whole=True))
    type_into(box, "2,000", Qt.Key.Key_Return)
    assert box.value() == 2_000
