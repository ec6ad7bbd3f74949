"""The picture comes first: the window's parts share any screen, in every task, page and lesson step."""

import time

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea, QSpinBox, QTableView

from svmgui.document import datasets, edits
from svmgui.document.evaluation import ScoredSet
from svmgui.document.screen import NO_PAGE
from svmgui.lessons.library import built_in_lessons
from svmgui.qt.shell.window import Window
from svmgui.qt.widgets.dialogs import Form
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.registry import PAGES, pages_of
from tests.qt.driver import Driver, answer

SMALL, LAPTOP = QSize(960, 520), QSize(1366, 700)


def resize(app, size):
    app.window.resize(size)
    for _ in range(3):  # a layout takes a round of events for each level that changes
        QApplication.processEvents()


def assert_fits(app, size, state):
    needed = app.window.minimumSizeHint()
    assert needed.boundedTo(SMALL) == needed and app.window.size() == size, state
    assert app.canvas.height() >= 0.75 * size.height(), state
    if size == LAPTOP or not app.stage.player.step:
        assert app.canvas.width() >= 400, state
    if size == LAPTOP:
        may_fold = app.workspace.screen.enlarged and not app.stage.player.step
        assert app.stage.rail.isVisible() and (may_fold or app.stage.sidebar.isVisible()), state


def assert_page_is_legible(app, state):
    host = app.stage.panels.host
    for area in (*host.findChildren(QScrollArea), *host.findChildren(QTableView)):
        assert not (area.isVisible() and area.horizontalScrollBar().maximum()), state
    if (page := host.panel.page).plots and page.plot.isVisible():
        assert page.caption.height() >= page.caption.heightForWidth(page.caption.width()), state
        assert page.plot.height() >= 100, state


@pytest.fixture(params=["working", "presenting"])
def sizes(app, request):
    """The window sizes to try. It starts at the first, which is the hardest."""
    if request.param == "presenting":
        app.key("F5")
    sizes = [LAPTOP] if app.stage.presenting else [SMALL, LAPTOP]
    resize(app, sizes[0])
    return sizes


@pytest.mark.parametrize("name", ["xor", "wine", "wave", "clusters", "dna"])
def test_every_page_fits(app, sizes, name):
    app.load(document := edits.sample(datasets.ready_made(name)[0], 24))
    app.controls.more.setChecked(True)
    for page, view in PAGES.items():
        if view.applies(document):
            app.stage.open_page(page)
            app.settle()
            assert_fits(app, sizes[0], page)
            if name in ("xor", "wave") and page != "points":  # a table of many columns may scroll
                assert_page_is_legible(app, page)
    # The panels' place asks for the same room whatever its page, so one page stands for all from here on.
    for key in ("Ctrl+0", "Ctrl+0", "Ctrl+D"):
        app.key(key)
        for size in sizes:
            resize(app, size)
            assert_fits(app, size, key)


@pytest.mark.parametrize("name", built_in_lessons())
def test_every_step_of_every_lesson_fits_and_shows_its_caption_whole(app, sizes, name):
    app.stage.toggle_panel(Panel.THEORY)
    app.window.teaching.start(name)
    player, places = app.stage.player, set()
    for step in player.lesson.steps:
        app.settle(slow_panels=False)
        shown = app.workspace.screen
        assert (shown.page, shown.enlarged) == (step.screen.page, step.screen.enlarged)
        for size in sizes:
            resize(app, size)
            assert_fits(app, size, step.title)
            for text in (player.caption, player.task.text):
                assert "$" not in text.toPlainText()
                assert not text.isVisible() or text.verticalScrollBar().maximum() == 0, step.title
            assert player.text.verticalScrollBar().maximum() == 0, step.title
            places.add(player.next.mapTo(app.window, player.next.rect().center()).toTuple())
        sizes.reverse()  # so that the next step starts at the present size
        app.press(player.next)
    assert len(places) == len(sizes) and player.lesson_session.ended


@pytest.mark.parametrize(
    ("panel", "tab", "page"),
    [
        (Panel.BY_HAND, "Algorithms", "smo"),
        (Panel.KERNEL, "Feature weights", "weights"),
        (Panel.EVALUATE, "Errors and ROC", "errors"),
    ],
)
def test_two_clicks_from_the_rail_find_a_page(app, panel, tab, page):
    app.press(app.stage.rail.buttons[panel])
    widget = app.stage.panels.host.panel
    app.press(next(each for each in widget.tabs.buttons() if each.text() == tab))
    assert widget.page.isVisible() and widget.view.name == app.workspace.screen.page == page
    if page == "errors":
        assert any(plot.isVisible() and "ROC" in plot.accessibleName() for plot in widget.page.plots)
        app.expect(answer("OK"))
        app.press(widget.page.tiles[ScoredSet.TEST])
        assert app.workspace.document.held_out.any()


def test_the_panel_is_closed_at_first_and_opens_at_the_page_it_showed_last(app):
    stage, button = app.stage, app.stage.rail.buttons[Panel.THEORY]
    assert not stage.panels.isVisible()
    app.panel("Theory", "Dual")
    assert button.isChecked() and stage.panels.height() == app.canvas.height()
    app.panel("Theory", "KKT")
    app.press(stage.panels.host.panel.tabs.button(0))
    for closer in (button, stage.panels.put_away):
        assert app.workspace.screen.page == "dual"
        app.press(closer)
        assert not stage.panels.isVisible() and not button.isChecked()
        app.press(button)


def test_the_rail_leaves_out_a_panel_with_no_page_that_applies(app, monkeypatch):
    app.panel("Kernel")
    for view in pages_of(Panel.KERNEL):
        monkeypatch.setattr(type(view), "applies", lambda _, document: len(document) == 6)
    app.click((5, 4))
    assert not app.stage.rail.buttons[Panel.KERNEL].isVisible() and not app.stage.panels.isVisible()
    app.key("Ctrl+Z")
    assert app.stage.rail.buttons[Panel.KERNEL].isChecked() and app.stage.panels.isVisible()


def test_on_a_narrow_screen_the_column_folds_and_its_handle_brings_it_back(app):
    stage = app.stage
    resize(app, QSize(1024, 768))
    assert stage.sidebar.isVisible() and not stage.handle.isVisible()
    app.controls.kernel.setFocus()
    app.key("Ctrl+1")
    assert not stage.sidebar.isVisible() and stage.handle.text() == "Show the model"
    assert app.window.focusWidget() is app.canvas
    app.press(stage.handle)
    app.key("Ctrl+3")
    assert stage.sidebar.isVisible() and stage.panels.isVisible()
    app.press(stage.handle)
    app.key("Ctrl+3")
    assert stage.sidebar.isVisible() and not stage.handle.isVisible()


def test_the_width_is_remembered_and_so_is_a_closed_panel_but_not_a_lessons_page(app):
    app.panel("Table")
    splitter = app.stage.splitter
    splitter.moveSplitter(splitter.width() - splitter.handleWidth() - 480, 1)
    app.key("Ctrl+1")
    app.window.teaching.start("widest-street")
    app.stage.open_page("dual")
    app.key("Ctrl+Q")
    layout = Window().stage.saved_layout
    assert (layout.page, layout.panel_width) == (NO_PAGE, 480)


@pytest.mark.parametrize("kernel", ["Linear", "Poly"])
def test_an_open_more_leaves_the_results_in_sight(app, sizes, kernel):
    app.press(app.controls.soft)
    app.pick(app.controls.kernel, kernel)
    app.press(app.controls.more)
    for size in sizes:
        resize(app, size)
        rows = [row for row in app.stage.sidebar.results.lines if row.isVisible()]
        assert len(rows) >= 3 and all(row.visibleRegion().boundingRect() == row.rect() for row in rows[:3])


def test_f6_goes_round_the_parts_of_the_window(app):
    stage = app.stage
    app.panel("Table")
    app.canvas.setFocus()
    parts = [stage.panels, stage.rail, app.window.commands.toolbar, stage.sidebar, app.canvas]
    for key, order in (("F6", parts), ("Shift+F6", [*parts[-2::-1], app.canvas])):
        for part in order:
            app.key(key)
            assert part.isAncestorOf(app.window.focusWidget()), (key, part)


@pytest.mark.parametrize("page", ["points", "smo", "dual", "errors"])
def test_while_presenting_the_plot_inside_its_axes_keeps_its_width_beside_a_panel(app, page):
    app.key("F5")
    resize(app, LAPTOP)
    app.stage.open_page(page)
    app.settle()
    assert app.stage.sidebar.isVisible() and app.canvas.plot_size[0] >= 400


def test_on_a_small_projector_the_column_folds_before_the_plane_shrinks(app):
    app.key("F5")
    resize(app, QSize(800, 600))
    assert app.stage.handle.isVisible() and app.canvas.width() >= 400


def test_while_presenting_the_rail_leads_to_the_menus(app):
    assert not app.stage.rail.menu_button.isVisible()
    app.key("F5")
    app.press(app.stage.rail.menu_button)
    assert QApplication.activePopupWidget() is app.stage.menu
    app.stage.menu.close()


def test_a_message_from_while_presenting_does_not_lie_on_the_hint(app):
    status = app.window.status
    app.key("F5")
    app.workspace.told.emit("Saved")
    app.key("F5")
    assert status.currentMessage() and not status.hint.isVisible()
    status.clearMessage()
    assert status.hint.isVisible()


def test_typing_replaces_the_number_that_a_dialog_opens_with(app):
    share = QSpinBox(value=30)
    form = Form(app.window, "Hold out", {"Share": share}, lambda: None)
    form.show()
    QTest.keyClicks(share, "20")
    assert share.value() == 20
    form.close()


def test_no_button_of_the_toolbar_is_cut_off(app):
    app.window.resize(SMALL)
    app.load(edits.sample(datasets.real_data("digits-all"), 40))
    toolbar = app.window.commands.toolbar
    assert all(
        toolbar.widgetForAction(action).isVisible() for action in toolbar.actions() if action.isVisible()
    )


def test_presenting_scales_dialogs_and_keeps_the_menu_keys_and_the_class_column(app):
    sizes = []

    def measure(dialog):
        sizes.append(dialog.fontInfo().pixelSize())
        answer("Cancel")(dialog)

    for keys in (["M"], ["F5", "M"], ["F5", "M"]):
        app.expect(measure)
        app.key(*keys)
    assert sizes[0] == sizes[2] < sizes[1]
    app.key("F5", "Alt+D")
    assert QApplication.activePopupWidget().title() == "&Data"
    QApplication.activePopupWidget().close()
    table = app.panel("Table").table
    assert app.table_row(1)[2] == "● +1" and not table.isColumnHidden(3)


def test_an_escape_that_deselects_does_not_also_end_presenting(app, monkeypatch):
    app.key("F5", "Ctrl+A", "Esc", "Esc")
    assert app.stage.presenting and not len(app.workspace.selection.points)
    later = time.monotonic() + 5
    monkeypatch.setattr("svmgui.qt.shell.window.monotonic", lambda: later)
    app.key("Esc")
    assert not app.stage.presenting


def test_the_first_screen_says_what_to_do(qtbot):
    window = Window()
    window.show()
    app = Driver(window)
    app.settle()
    assert window.welcome.isVisible() and "An SVM finds" in window.welcome.label.text()
    fold = window.stage.sidebar.results.fold
    qtbot.waitUntil(lambda: fold.visibleRegion().boundingRect() == fold.rect())
    app.press(window.welcome.start)
    assert app.stage.player.lesson and not window.welcome.isVisible()
    app.finish()


def test_a_warning_leads_the_results_in_a_lesson_where_they_may_scroll(app):
    app.press(app.controls.soft)
    app.pick(app.controls.kernel, "Sigmoid")
    sidebar, warning = app.stage.sidebar, "⚠ Stationary, not optimal"
    sidebar.set_lesson(app.stage.player)
    assert next(iter(sidebar.results.rows)) == warning
    sidebar.set_lesson(None)
    assert list(sidebar.results.rows).index(warning) > 0


def test_the_focus_of_a_page_that_goes_passes_to_the_plane_and_not_to_another_tab(app):
    panel = app.panel("By hand", "Your line")
    field = next(each for each in panel.findChildren(QLineEdit) if each.isVisible())
    QTest.mouseClick(field, Qt.MouseButton.LeftButton)
    assert app.window.focusWidget() is field
    app.stage.open_page("weights")
    app.settle()
    assert app.window.focusWidget() is app.canvas
