from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from svmgui.document import datasets
from svmgui.lessons.library import built_in_lessons
from svmgui.qt.commands.actions import Kind
from svmgui.qt.shell import manual
from svmgui.scene.views.registry import PAGES
from tests.qt.driver import LEFT


def test_course_step_24_takes_three_actions_each(app):
    """The key, the words and Enter."""
    assert "search" not in vars(app.window)  # nothing is built before the first use
    for words, page in (("SMO", "smo"), ("the ROC curve", "errors"), ("features' weights", "weights")):
        app.find(words)
        assert app.workspace.screen.page == page and app.stage.panels.isVisible()
        assert not app.window.search.isVisible()
    app.find("Hold out")
    assert app.window.focusWidget().accessibleName().startswith("Hold out")


def test_the_usual_other_names_come_first(app):
    app.key("Ctrl+K")
    expected = {
        "AUC": PAGES["errors"].title,
        "confusion matrix": PAGES["errors"].title,
        "cross validation": PAGES["errors"].title,
        "grid search": PAGES["map"].title,
        "kernel trick": PAGES["lift"].title,
        "feature importance": "Feature weights",
        "train/test split": "Hold out",
        "scaling": "Standardize",
        "dark mode": "Dark",
        "moons": "Moons",
    }
    assert {words: app.window.search.catalogue.find(words)[0].title for words in expected} == expected


def test_all_that_is_registered_is_found_by_its_title(app):
    catalogue = app.window.search.catalogue
    kinds = [entry.kind for entry in catalogue.entries]
    assert kinds.count(Kind.PAGE) == len(PAGES) and kinds.count(Kind.LESSON) == len(built_in_lessons())
    assert kinds.count(Kind.DATA) == len(datasets.REAL_DATA) + len(datasets.SHAPES)
    assert {command.name for command in app.window.commands} <= {entry.title for entry in catalogue.entries}
    assert [entry.title for entry in catalogue.entries if entry not in catalogue.find(entry.title)] == []


def test_each_control_that_a_view_names_gets_the_focus(app):
    for view in PAGES.values():
        for control, _ in view.findable_controls:
            app.find(f"{control} {view.title}")  # a page may have the same name
            assert app.window.focusWidget().accessibleName().startswith(control)


def test_a_control_of_the_model_gets_the_focus_wherever_it_is(app):
    app.press(app.controls.soft)
    app.window.resize(960, 520)
    app.find("AUC")
    assert not app.controls.C.isVisible()  # the column has folded
    assert "price of slack" in app.find("cost").description
    app.key("5", "Return")
    assert app.workspace.document.settings.C == 5
    app.find("imbalanced")
    assert app.controls.more.isChecked() and app.controls.weights.isAncestorOf(app.window.focusWidget())
    app.key("F5")
    app.find("RBF")
    assert app.controls.kernel.hasFocus()
    assert "such as RBF" in app.find("gamma").obstacle()


def test_a_control_that_a_lesson_leaves_out_says_so(app):
    assert app.find("widest street").kind is Kind.LESSON and app.stage.player.step
    assert "lesson does not offer" in app.find("kernel").obstacle()


def test_typing_runs_no_shortcut_and_escape_only_closes_the_search(app):
    app.key("F5", "Ctrl+A")
    before = (app.workspace.screen.layers, app.workspace.tool_state.tool, app.points)
    app.find("save", go=False)
    app.key("Backspace", "Del", "Esc")
    assert before == (app.workspace.screen.layers, app.workspace.tool_state.tool, app.points)
    assert app.stage.presenting and len(app.workspace.selection.points) == len(app.points)
    assert app.canvas.hasFocus() and not app.window.search.isVisible()


def test_the_mouse_opens_chooses_and_closes(app):
    QTest.mouseClick(app.window.search_button, LEFT)
    search = app.window.search
    QTest.keyClicks(search.field, "iris")
    app.key("Down")
    assert search.list.currentRow() == 1
    QTest.mouseClick(
        search.list.viewport(), LEFT, pos=search.list.visualItemRect(search.list.item(0)).center()
    )
    app.settle()
    assert app.workspace.editor.session.name == "Iris" and not search.isVisible()
    app.key("Ctrl+K")
    QTest.keyClicks(search.field, "qqqq")
    app.key("Return")
    assert search.isVisible() and "Nothing has this name" in search.note.text()
    app.canvas.setFocus()
    assert not search.isVisible()


def test_a_result_shows_its_kind_and_key_or_why_it_does_not_apply(app):
    search = app.window.search
    app.find("hulls", go=False)
    assert search.list.currentItem().text().startswith("Convex hulls, U · Layer.")
    app.key("Esc")
    app.find("wave")
    page = app.workspace.screen.page
    for words in ("hulls", "perceptron", "SGD", "feature importance"):
        entry = app.find(words)
        assert entry.obstacle().startswith("It needs") and entry.obstacle() in search.note.text()
        assert search.isVisible() and app.workspace.screen.page == page


def test_a_section_of_the_manual_is_scrolled_to(app):
    assert app.find("python manual").kind is Kind.MANUAL
    book = app.window.manual
    assert book.isVisible()
    for section in manual.sections(app.window.commands.values()):
        if section.title == "Commands":
            book.show_section(section)
            top = book.page.cursorForPosition(book.page.rect().topLeft() + QPoint(20, 12))
            assert top.block().text() == "Commands"
            return
    raise AssertionError("the section is missing")
