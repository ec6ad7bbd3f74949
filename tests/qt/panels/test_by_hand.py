"""The Math and Line tabs."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QTextBrowser

from svmgui.document import edits
from svmgui.document.datasets import first_example, generate, real_data
from svmgui.document.document import Document
from svmgui.document.screen import Layer, Multiplier, Playback, Start
from svmgui.document.settings import Settings
from svmgui.qt.state.tool_state import Tool
from svmgui.qt.widgets import formulas
from svmgui.qt.widgets.basic import FittingLabel
from svmgui.scene.views.registry import PAGES
from svmgui.svm.tasks.regression import REGRESSION
from tests.qt.driver import LEFT, type_into
from tests.samples import set_a

SET_B = edits.add_signed(set_a(hard=False), (4, 3.3), -1)
WAVE = generate("wave", 30)
SEVEN = [(3, 4), (2, 2), (4, 4), (1, 4), (2, 1), (4, 3), (4, 1)]
NAMES = np.array(["$x$", "<b>", "`", "a&b", "", "$", "7"], object)
GARBLED = re.compile(r"\bnan\b|\\")
DOCUMENTS = {
    "hard": set_a(),
    "weights and odd names": replace(edits.weigh(SET_B, [0, 2], [2, 0]), names=NAMES),
    "ν-SVC": edits.configure(SET_B, use_nu=True, nu=0.6),
    "squared slack": edits.configure(SET_B, loss="squared"),
    "squared slack in a tube": edits.configure(WAVE, loss="squared"),
    "ν too large": edits.configure(SET_B, use_nu=True, nu=0.9),
    "not separable": edits.configure(SET_B, hard=True),
    "ε-SVR": WAVE,
    "ν-SVR": edits.configure(WAVE, use_nu=True, kernel="linear"),
    "one-class": generate("clusters", 30),
    "sigmoid": edits.configure(SET_B, kernel="sigmoid"),
    "formula": edits.configure(SET_B, kernel="formula"),
    "three classes": real_data("iris-species"),
    "many features": edits.keep(real_data("cancer-30"), np.arange(60)),
    "texts": edits.keep(real_data("dna"), np.arange(0, 120, 5)),
    "given": edits.new(None, SET_B.labels, matrix=SET_B.X @ SET_B.X.T),
    "w = 0": edits.configure(generate("xor", 4, 0), kernel="linear"),
    "one class only": edits.keep(set_a(), np.arange(3)),
    "empty": Document(),
    "empty regression": Document(settings=Settings(task=REGRESSION)),
}


def words(widget):
    """All that it shows."""
    texts = []
    for child in widget.findChildren(QLabel) + widget.findChildren(FittingLabel):
        if child.isVisible():
            texts.append(re.sub("<.*?>", " ", child.text()))
    texts += [child.toPlainText() for child in widget.findChildren(QTextBrowser) if child.isVisible()]
    return " ".join(" ".join(texts).split())


def pages_of(app, tab):
    document = app.workspace.document
    for view in PAGES.values():
        if view.panel.title == tab and view.applies(document):
            yield view.title_for(document), app.panel(tab, view.title_for(document))


def unfold(app):
    for step in (2, 3, 4):
        app.panel("Theory", "Derivation").text.anchorClicked.emit(QUrl(f"step:{step}"))


def type_multipliers(app, page, *texts):
    """From the first row down, with Tab between them."""
    cell = page.table.visualRect(page.rows.index(0, 2))
    QTest.mouseClick(page.table.viewport(), LEFT, pos=cell.center())
    for at, text in enumerate(texts, 1):
        for key in (*str(text), Qt.Key.Key_Tab if at < len(texts) else Qt.Key.Key_Return):
            QTest.keyClick(QApplication.focusWidget(), key)
        app.settle()


def with_and_without_fractions(app):
    yield
    app.workspace.editor.set_layer(Layer.FRACTIONS, Layer.FRACTIONS not in app.workspace.screen.layers)
    app.settle()
    yield


def test_every_page_shows_every_kind_of_document(app):
    for name, document in DOCUMENTS.items():
        app.load(document)
        unfold(app)
        app.workspace.selection.select([0])
        for page, panel in pages_of(app, "Theory"):
            for _ in with_and_without_fractions(app):
                text = words(panel)
                assert text and not GARBLED.search(text), (name, page)
                for formula in re.findall(r"\$(.*?)\$", panel.text.source_text):
                    assert formulas.picture(formula, 10, "#000000", 1000, 1).height() < 45, (name, formula)
        for page, panel in pages_of(app, "By hand"):
            if page in ("Perceptron", "Pegasos") and panel.step.isEnabled():
                app.press(panel.step)
                assert panel.result.count == 1, (name, page)
            for _ in with_and_without_fractions(app):
                assert not GARBLED.search(words(panel)), (name, page)
        if app.workspace.solution.fit.solved:
            panel = app.panel("By hand", "SMO")
            app.press(panel.step)
            if panel.step.isEnabled():
                app.press(panel.end)
            for _ in with_and_without_fractions(app):
                assert "the KKT conditions hold" in words(panel), name


def test_the_derivation_has_live_numbers(app):
    assert "0.25 − 0 = 0.25" in app.math("Derivation") and "balance" not in app.math("Derivation")
    unfold(app)
    for text in ("= (0.5, 0.5)", "0.25 − 0.25 = 0", "Σα − ½‖w‖² = 0.5 − 0.25 = 0.25", "primal = 0.25"):
        assert text in app.math("Derivation")
    app.load(DOCUMENTS["ν-SVC"])
    unfold(app)
    assert "2.1 + 2.1 = 4.2" in app.math("Derivation") and "C = 0.1058" in app.math("Primal")


def test_the_interval_of_b_the_matrices_and_a_free_alpha(app):
    assert "A 6 × 3 3 3 1 4 4 1 5 3 1 −1 −1 −1 0 −1 −1 −1 1 −1" in app.math("QP")
    app.press(app.panel("Theory").dual)
    assert "D 6 × 6 18 24 24 −6 −3 0" in app.math("QP") and "not unique" not in app.math("Dual")
    app.load(set_a(hard=False, C=0.01))
    assert "b is not unique" in app.math("Primal")
    app.load(edits.new(SEVEN, [0, 0, 0, 0, 1, 1, 1], settings=Settings(hard=True)))
    assert "α is not unique" in app.math("Dual") and "2.5 · (2, 2)" in app.math("Dual")


def test_a_margin_that_nu_leaves_open_is_said_with_its_range(app):
    app.load(edits.configure(first_example(), hard=False, use_nu=True, nu=0.3))
    for text in (" ".join(app.results), app.math("Primal"), app.math("QP"), app.math("Dual")):
        assert text.count("The margin is not unique: any from 1.666 to 2.201") == 1 and "α is not" not in text


def test_fractions(app):
    app.load(edits.new([(0, 0), (1.5, 1.5)], [1, 0], settings=Settings(hard=True)))
    assert "0.4444 · (0, 0)" in app.math("Dual")
    app.workspace.editor.set_layer(Layer.FRACTIONS, True)
    assert "4/9 · (0, 0)" in app.math("Dual") and "w = (2/3, 2/3), b = −1" in app.math("Primal")


def test_logistic_regression_feels_a_point_that_the_svm_ignores(app):
    app.load(SET_B)
    page, function = app.panel("Theory", "Loss"), app.function
    assert page.plot.figure.places[6] == pytest.approx([-0.788, 1.788])
    app.press(page.learners.boxes["logistic"])
    assert (
        "w\xa0=\xa0(0.5264, 0.5585), b\xa0=\xa0−3.116" in page.caption.text()
        and "Logistic regression" in app.labels
    )
    app.click((0, 1))
    app.key("Del")
    assert (
        "C\xa0=\xa01, w" in page.caption.text()
        and "0.5264" not in page.caption.text()
        and app.function == function
    )


def test_a_typed_line_has_two_margins(app):
    page = app.panel("By hand")

    def margins():
        return [page.cells[f"{kind} margin"][0].text() for kind in ("Functional", "Geometric")]

    type_into(page.w, "1, 1", Qt.Key.Key_Tab)
    app.settle()
    QTest.keyClicks(page.b, "-4\r")
    app.settle()
    assert margins() == ["2", "1.414"] and "x₁ + x₂ − 4 = 0" in words(page) and "your line" in app.labels
    app.press(page.double)
    assert margins() == ["4", "1.414"] and page.b.text() == "-8"
    app.workspace.editor.undo()
    app.settle()
    assert margins() == ["2", "1.414"] and page.w.text() == "1, 1"
    for text, complaint in (("1", "needs 2 numbers"), ("0 0", "no line"), ("1, one", "not a number")):
        app.enter(page.w, text)
        assert complaint in words(page) and margins() == ["2", "1.414"]
    app.press(page.draw)
    app.canvas.setFocus()
    app.key("L")
    app.drag((2, -1), (2, 1), (2, 4))
    assert "x₁ − 2 = 0" in words(page) and margins() == ["1", "1"]


def test_a_line_can_be_typed_for_three_features(app):
    app.load(edits.new([(1, 1, 1), (0, 0, 0)], [0, 1], settings=Settings(hard=True)))
    page = app.panel("By hand")
    app.enter(page.b, "-1")
    app.enter(page.w, "2/3 2/3 2/3")
    assert "100.0% as wide" in words(page) and not page.perceptron.isVisible()


def test_the_probe_lists_f_term_by_term(app):
    page = app.panel("By hand", "Probe")
    app.enter(page.place, "(4, 1)")
    for text in ("f(x) = 0.5", "point 1 0.25 15 3.75", "point 4 −0.25 5 −1.25", "b −2", "0.5·4 + 0.5·1 − 2"):
        assert text in words(page)
    assert len(app.points) == 6
    app.load(DOCUMENTS["texts"])
    app.enter(page.place, app.workspace.document.texts[0])
    assert f"{abs(app.workspace.solution.values[0]):.1f}".rstrip(".0") in words(page).partition(":")[0]


def test_your_multipliers_and_then_smo(app):
    panel = app.panel("By hand", "Your α")
    type_multipliers(app, panel, 0.1)
    assert "Not feasible" in words(panel) and "Σαy = 0.1, not 0" in words(panel)
    type_multipliers(app, panel, 0.1, 0, 0, "1/10")
    assert "Feasible, but not optimal. Dual 0.16 against the optimum's 0.25" in words(panel)
    assert "Only tight points push: not met at points 1, 4" in words(panel) and "your α" in app.labels
    app.click((4, 4))
    app.key("Del")
    assert "Dual 0.16" in words(panel) and "not met at points 1, 3" in words(panel)
    app.press(panel.smo)
    panel = app.panel("By hand")
    assert "dual 0.16" in words(panel) and "your α" not in app.labels
    app.press(panel.step)
    assert "this is the optimum. Primal 0.25, dual 0.25" in words(panel) and {"α₁", "α₃"} < set(app.labels)
    app.press(panel.back)
    assert "dual 0.16" in words(panel)


def test_leaving_a_cell_half_typed_leaves_nothing_on_the_plane(app):
    page = app.panel("By hand", "Your α")
    type_multipliers(app, page, 0.1)
    QTest.mouseClick(page.table.viewport(), LEFT, pos=page.table.visualRect(page.rows.index(3, 2)).center())
    QTest.keyClicks(QApplication.focusWidget(), "2")
    app.panel("By hand", "Probe")
    assert "your α" not in app.labels
    assert app.workspace.screen.multipliers == (Multiplier(0, 0, 0.1), Multiplier(0, 3, 2))


def test_smo_plays_to_the_optimum_and_starts_again_after_an_edit(app, qtbot):
    app.load(SET_B)
    page = app.panel("By hand", "SMO")
    app.press(page.play)
    qtbot.waitUntil(lambda: "optimum" in page.report.text(), timeout=30_000)
    assert "Primal 2.544, dual 2.544" in page.report.text() and page.play.text() == "Play"
    app.drag((3, 3), (2.5, 2.5))
    assert page.result.count == 0 and "SMO" not in app.labels


def test_the_pages_show_the_work_of_a_screen_that_is_opened(app):
    typed = (Multiplier(0, 0, 0.1), Multiplier(0, 3, 0.1))
    work = {
        "multipliers": typed,
        "algorithms": (Playback("perceptron", runs=10), Playback("smo", 1, Start.TYPED)),
    }
    app.load(set_a(), replace(app.workspace.screen, probe=(4.0, 1.0), **work))
    assert "perceptron" in app.labels and "your α" not in app.labels
    assert "10 runs separate" in words(app.panel("By hand", "Perceptron"))
    assert (
        "Feasible, but not optimal. Dual 0.16" in words(app.panel("By hand", "Your α"))
        and "your α" in app.labels
    )
    assert app.panel("By hand", "Probe").place.text() == "4, 1" and "perceptron" in app.labels
    page = app.panel("By hand", "SMO")
    assert page.start.currentText() == "From your α" and "After 1 step" in words(page)


def test_an_answer_that_arrives_leaves_a_half_typed_cell_alone(app):
    page = app.panel("By hand", "Your α")
    QTest.mouseClick(page.table.viewport(), LEFT, pos=page.table.visualRect(page.rows.index(0, 2)).center())
    for key in ("1", Qt.Key.Key_Tab, "2"):
        QTest.keyClick(QApplication.focusWidget(), key)
    app.settle()
    QTest.keyClicks(QApplication.focusWidget(), "5\r")
    app.settle()
    assert app.workspace.screen.multipliers == (Multiplier(0, 0, 1), Multiplier(0, 1, 25))


def test_a_hidden_solution_does_not_leak(app):
    app.load(SET_B)
    app.press(app.panel("Theory", "Loss").learners.boxes["logistic"])
    app.enter(app.panel("By hand", "Your line").w, "1, 0")
    app.enter(app.panel("By hand", "Probe").place, "4, 1")
    app.press(app.panel("By hand", "SMO").end)
    app.workspace.editor.set_layer(Layer.SOLUTION, False)
    app.settle()
    for tab in ("By hand", "Theory"):
        for page, panel in pages_of(app, tab):
            assert not re.search(r"2\.544|0\.32|0\.36|1\.68|0\.788|0\.04|%|0\.5264", words(panel)), page
            assert not {"SMO", "logistic regression"} & set(app.labels)
    assert panel.plot.figure.places is None


def test_your_line_is_not_offered_in_regression(app):
    app.key("L")
    assert app.workspace.tool_state.tool is Tool.LINE
    app.load(generate("trend", 10))
    app.key("L")
    assert app.workspace.tool_state.tool is Tool.POINTS and not app.action("Your line").isVisible()
