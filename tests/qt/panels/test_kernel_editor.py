"""Writing a kernel in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmgui.document import edits
from svmgui.document.solution import solve
from svmgui.qt.panels.kernel_editor import EXAMPLES, with_custom_kernel
from svmgui.svm.kernels.protocol import Reads
from tests.samples import set_a


@pytest.fixture
def editor(app):
    app.pick(app.controls.kernel, "Custom")
    editor = app.controls.all.kernel.editor
    editor.field.setFocus()
    return editor


def write(app, editor, text, afresh=True):
    if afresh:
        editor.field.selectAll()
    for letter in text:
        QTest.keyClicks(editor.field, letter)
        app.settle()


def marked(editor):
    return [each.cursor.selectedText() for each in editor.field.extraSelections()]


def test_choosing_custom_lets_the_formula_be_typed_at_once(app):
    app.pick(app.controls.kernel, "Custom")
    QTest.keyClicks(app.window.focusWidget(), "dot(x, z)")
    app.settle()
    assert app.workspace.document.settings.formula == "dot(x, z)"


def test_the_fit_follows_the_typing_as_one_undo_step(app, editor):
    before = app.workspace.editor.session.history.stack.index()
    write(app, editor, "2 * dot(x, z)")
    assert app.workspace.solution.fit.margin == pytest.approx(2)
    app.key("Ctrl+Z")
    assert editor.field.toPlainText() == app.workspace.document.settings.formula == "(dot(x, z) + 1)^2"
    assert app.workspace.editor.session.history.stack.index() == before


def test_a_mistake_is_marked_and_the_last_good_fit_stays(app, editor):
    write(app, editor, "dot(x, z)")
    good = app.workspace.solution
    write(app, editor, " + gama", afresh=False)
    assert marked(editor) == ["gama"] and "did you mean gamma" in editor.message.text()
    assert app.workspace.solution.fit.margin == pytest.approx(good.fit.margin)
    QTest.keyClick(editor.field, Qt.Key.Key_Escape)
    assert editor.field.toPlainText().strip() == "dot(x, z)" and not marked(editor)


def test_a_feature_that_the_points_lack_is_marked(app, editor):
    write(app, editor, "x1 * z1 + x3 * z3")
    assert marked(editor) == ["x3"] and "x3" not in app.workspace.document.settings.formula


def test_an_example_can_change_the_form(app, editor):
    menu = editor.examples.menu()
    menu.popup(editor.pos())
    bowl = next(action for action in menu.actions() if "bowl" in action.text())
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(bowl).center())
    app.settle()
    assert (editor.form.currentText(), app.workspace.document.kernel.phi) == ("φ(x) =", "x, dot(x, x)")


def test_every_example_fits_and_all_but_one_are_proved_valid():
    texts = edits.new(labels=[0, 0, 1], texts=["a cat sat", "the cat", "a dog"])
    for reads, document in ((Reads.NUMBERS, set_a()), (Reads.TEXTS, texts)):
        assert solve(with_custom_kernel(document)).solved
        for title, example in EXAMPLES[reads].items():
            solution = solve(example.applied_to(edits.configure(document, hard=False)))
            assert solution.solved and bool(solution.document.kernel.definite) != title.startswith("Not")
