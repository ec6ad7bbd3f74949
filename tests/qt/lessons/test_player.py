from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QScrollBar

from svmgui.document.screen import Multiplier, Pin, Playback
from svmgui.files.readers.reading import read_file
from svmgui.lessons.library import load_lesson
from svmgui.qt.storage import autosave
from svmgui.qt.widgets import formulas
from svmgui.scene.views.registry import PAGES
from svmgui.svm.arrays import never_cancel
from tests.qt.driver import answer, file


def test_presenting_keeps_only_the_essentials_and_editing_still_works(app):
    window, stage = app.window, app.stage
    QTest.keyClick(
        app.canvas, Qt.Key.Key_F5
    )  # the driver's own keys would trade the full screen for a projector
    assert window.isFullScreen() and app.canvas.theme.scale > 1.5
    app.key("P")
    assert not any(part.isVisible() for part in (window.menuBar(), window.commands.toolbar, stage.panels))
    app.drag((3, 3), (2, 2))
    assert app.function == "f(x) = x₁ + x₂ − 3" and app.results["Margin"] == "0.7071"
    assert any(getattr(shape, "width", 0) == 3 for shape in app.canvas.helpers())  # the click's ring
    app.key("Ctrl+5")
    assert stage.panels.isVisible()
    app.key("Ctrl+5", "Esc", "F5")
    assert not window.isFullScreen() and window.menuBar().isVisible() and stage.sidebar.isVisible()


def test_a_lesson_is_played_with_a_clicker_and_costs_no_unsaved_work(app):
    app.click((5, 4))
    app.find("support vectors lesson")
    player = app.stage.player
    app.key("PgDown", "G")
    app.press(player.prediction.choices.buttons[1])
    assert player.bar.accessibleDescription() == "Step 2 of 5" and player.task.text.toPlainText().startswith(
        "○ Goal"
    )
    app.drag((3, 3), (2, 2))
    assert player.task.text.toPlainText().startswith("✓ Done")
    app.press(player.again)
    assert player.task.text.toPlainText().startswith("○ Goal")
    kinds = (QAbstractButton, QAbstractSlider, QComboBox)
    assert not any(each.isVisible() for kind in kinds for each in app.controls.findChildren(kind))
    assert app.window.autosave.flush()
    assert len(read_file(next(autosave.recovery_root().glob("*/work.json"))).document) == 7
    app.expect(answer("Cancel"))
    app.key("PgUp", "Ctrl+Q")
    app.press(player.done)
    assert len(app.points) == 7 and app.window.isWindowModified()
    app.key("Ctrl+Z")
    assert len(app.points) == 6


def test_a_control_stays_where_it_was_from_step_to_step(app):
    app.window.teaching.start("kernels")
    app.key("PgDown", "PgDown")
    slider, before = app.controls.gamma_slider, app.stage.player.text.widget().heightForWidth(300)
    place = slider.mapTo(app.window, slider.rect().center())
    app.key("PgDown")
    assert app.stage.player.text.widget().heightForWidth(300) != before
    assert slider.isVisible() and slider.mapTo(app.window, slider.rect().center()) == place


def test_a_text_that_is_too_long_shrinks_and_then_scrolls(app):
    player, lesson, seen = app.stage.player, load_lesson("support-vectors"), []
    captions = ("Short.", "Many words. " * 400, "Short.")
    player.start(replace(lesson, steps=tuple(replace(lesson.steps[0], caption=each) for each in captions)))
    for _ in captions:
        app.settle()
        seen.append((player.caption.fontInfo().pixelSize(), player.text.verticalScrollBar().maximum() > 0))
        app.key("PgDown")
    assert seen == [(15, False), (12, True), (15, False)]


def test_the_slider_does_not_step_over_a_goal_with_two_ends(app):
    (player := app.stage.player).start(load_lesson("regression"), 2)
    notches = 0
    while app.workspace.document.settings.epsilon < 2:
        QTest.keyClick(app.controls.epsilon_slider, Qt.Key.Key_Right)
        app.settle()
        notches += player.lesson_session.attempt.met
    assert notches >= 3


def test_the_ending_offers_the_next_lesson(app):
    player = app.stage.player
    app.window.teaching.start("widest-street")
    app.key(*["PgDown"] * len(player.lesson.steps))
    assert "Support vectors" in player.caption.toPlainText() and player.next.text() == "Next lesson"
    app.press(player.next)
    assert (player.lesson.title, player.lesson_session.index) == ("Support vectors", 0)


def test_a_teacher_builds_a_lesson_without_a_text_editor(app, tmp_path):
    editor = app.window.teaching.editor
    app.panel("Table")
    for caption, place in (("First $w$", (5, 4)), ("Second", (5, 2)), ("Third", (4, 2))):
        app.click(place)
        app.key("Ctrl+L")
        QTest.keyClicks(editor.words.caption, caption)
    for each in (editor.up, editor.up, editor.delete, editor.undo, editor.down, editor.down, editor.up):
        app.press(each)
    editor.steps.setCurrentRow(2)
    app.press(editor.delete)
    app.expect(answer("Cancel", seen := []), file(tmp_path / "mine"))
    app.key("Ctrl+Q")
    app.press(editor.save_button)
    assert "My lesson" in seen[0]
    steps = load_lesson(str(tmp_path / "mine.svmlesson")).steps
    assert [(step.caption, len(step.document), step.screen.page) for step in steps] == [
        ("First $w$", 7, "points"),
        ("Third", 9, "points"),
    ]


def test_a_caption_runs_no_markup_and_survives_a_bad_formula(app):
    caption = app.stage.player.caption
    caption.show_text(r"<b>x</b> **y** costs $5 or $6, $\frac{$", markdown=True)
    app.settle()
    assert caption.toPlainText().startswith("<b>x</b> y costs $5 or $6,")


def test_costly_formulas_show_as_text_and_hold_up_no_others(app):
    caption, deep = app.stage.player.caption, "}" * 20 + r"\sqrt{" * 27 + "x" + "}" * 7
    caption.show_text(
        rf"![f](formula:ff) ![f](inline:7) $\rule{{1em}}{{99999em}}$ ${deep}$ a $$x$$ b", markdown=True
    )
    app.settle()
    assert "99999em" in caption.toPlainText() and caption.toPlainText().endswith("a\n\ufffcx\nb")
    assert (
        caption.document().lastBlock().previous().blockFormat().alignment() == Qt.AlignmentFlag.AlignHCenter
    )
    formulas.typeset([endless := r"\left(" * 30 + "x" + r"\right)" * 30], never_cancel)
    assert not formulas.is_valid(endless)


def test_the_manual_lists_the_real_shortcuts(app):
    app.key("F1")
    manual = app.window.manual
    assert manual.page.verticalScrollBar().value() == 0
    for at in range(manual.contents.count()):
        manual.contents.setCurrentRow(at)
        app.settle()
        assert len(manual.page.toPlainText()) > 300
    manual.contents.setCurrentRow(1)
    for action in app.window.commands.values():
        assert action.shortcut().toString() in manual.page.toPlainText()


def test_no_two_commands_share_a_key(app):
    keys = [keys.toString() for action in app.window.commands.values() for keys in action.shortcuts()]
    assert len(keys) == len(set(keys)) and all(keys)


def test_controls_have_names_and_tooltips_and_tools_have_icons(app):
    for page in PAGES:
        app.workspace.editor.set_screen(page=page)
    for kind in (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox):
        for widget in app.stage.findChildren(kind):
            if not (isinstance(widget, QScrollBar) or widget.objectName() or type(widget) is QAbstractButton):
                assert widget.accessibleName() and widget.toolTip(), widget
    assert not any(
        action.icon().isNull() for action in app.window.commands.toolbar.actions() if action.text()
    )


def do_some_work(workspace):
    pin = Pin("A", workspace.document, workspace.screen.plane)
    typed = (Multiplier(0, 1, 0.5),)
    workspace.editor.set_screen(multipliers=typed, algorithms=(Playback("perceptron", runs=2),), pins=(pin,))
    return workspace.screen


def test_a_step_takes_the_whole_screen_and_leaving_a_lesson_gives_it_back(app):
    own = do_some_work(app.workspace)
    app.key("Ctrl+L")
    editor = app.window.teaching.editor
    assert editor.lesson.steps[0].screen == own
    app.window.teaching.start("support-vectors")
    assert not app.workspace.screen.pins
    app.stage.player.leave()
    assert app.workspace.screen == own
    app.workspace.editor.set_screen(pins=())
    app.press(editor.play)
    assert (app.workspace.screen.pins, app.workspace.screen.multipliers) == (own.pins, own.multipliers)


def test_work_on_the_pages_is_part_of_a_lessons_progress(app):
    app.window.teaching.start("support-vectors")
    left = do_some_work(app.workspace)
    app.stage.player.leave()
    app.window.teaching.start("support-vectors")
    screen = app.workspace.screen
    assert (screen.multipliers, screen.algorithms) == (left.multipliers, left.algorithms)
    assert screen.pins[0].document.same_as(left.pins[0].document)
