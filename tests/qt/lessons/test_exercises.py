"""Writing an exercise, sitting it, handing it in, and printing it."""

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.document import edits
from svmgui.lessons.goals import MEASURES
from svmgui.lessons.library import load_lesson
from svmgui.qt.lessons import handout, paper
from svmgui.qt.shell.window import Window
from tests.qt.driver import RIGHT, answer, choose, file, fill, pick, press, turn_to, type_into

EXERCISE = str(Path(__file__).parents[2] / "fixtures" / "lesson_v2.toml")
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def player(app):
    app.window.teaching.start(EXERCISE)
    app.settle()
    return app.stage.player


def test_an_exercise_is_written_sat_handed_in_and_marked(app, cli, tmp_path):
    editor, player, path = app.window.teaching.editor, app.stage.player, tmp_path / "exercise.toml"
    app.press(app.controls.soft)
    app.key("Ctrl+L")
    turn_to(editor, "Screen")
    press(editor.screen_form.locks["points"])
    press(editor.screen_form.locks["settings"])
    turn_to(editor, "Goal")
    type_into(editor.goal.text, "choose C for a margin of 2.")
    assert "needs a text, and a limit" in editor.problem.text()
    pick(editor.goal.limits[0].measure, "margin")
    type_into(editor.goal.limits[0].low, 2)
    app.key("Ctrl+L")
    turn_to(editor, "Question")
    pick(editor.question.kind, "A number")
    type_into(editor.question.text, "What is b?")
    app.expect(lambda box: QTest.keyClick(box, Qt.Key.Key_Return))  # Enter discards nothing
    app.press(editor.save_button)
    type_into(editor.question.answer, -2)
    app.expect(file(path))
    app.press(editor.save_button)
    app.press(editor.done)

    app.window.file_actions.open(path)
    app.settle()
    for place in ((3, 3), (1, 1)):
        app.hover(place)
        app.key("Del")
    assert len(app.points) == 6 and player.task.text.toPlainText().startswith("○ Goal")
    app.enter(app.controls.C, 0.02)
    assert player.task.text.toPlainText().startswith("✓ Done")
    app.press(player.next)
    app.enter(player.task.number, 2)
    assert player.task.feedback.text() == "✗ Not 2"
    type_into(player.task.number, "-4/2")
    app.expect(fill("A student"), file(tmp_path / "answers.json"))
    app.press(player.handing_in)
    (row,) = csv.DictReader(io.StringIO(cli("mark", path, tmp_path / "answers.json")[1]))
    assert (row["name"], row["marks"], row["out of"]) == ("A student", "2", "2")


def test_locked_points_and_settings_hold_by_every_route(app, player):
    start = app.workspace.document
    app.click((5, 0))
    app.click((5, 0), button=RIGHT)
    app.drag((3, 3), (2, 2))
    assert player.locks.text() == "The points are locked in this step."
    QApplication.clipboard().setText("9\t9\t1\n")
    app.key("Ctrl+V", "Ctrl+A", "X", "Right", "Del", "Ctrl+X", "Ctrl+N", "Ctrl+Z", "Ctrl+Y", "E")
    app.drag((3, 3), (4, 4))
    app.menu("Wine")
    app.menu("Standardize")
    for changed in (edits.weigh(start, [0], 0), edits.mark_test(start, [0]), edits.use_columns(start, [0])):
        assert not app.workspace.editor.apply("Cheat", changed)
    assert not app.workspace.editor.apply("Cheat", edits.configure(start, kernel="rbf"))
    assert app.workspace.document is start


def test_a_locked_solution_stays_hidden_and_in_the_window(app, player, tmp_path):
    QApplication.clipboard().setText("as it was")
    app.key("PgDown", "H", "Ctrl+S", "Ctrl+L", "Ctrl+E", "Ctrl+R", "Ctrl+C")
    assert QApplication.clipboard().text() == "as it was"
    assert not app.workspace.revealed and not app.window.teaching.editor.lesson.steps
    assert not any(
        app.action(name).isEnabled() for name in ("Copy picture", "CSV with results", "Python script")
    )
    assert not app.window.file_actions.write(tmp_path / "a.py", b"")
    app.key("PgDown", "PgDown")
    assert app.workspace.revealed and app.action("Python script").isEnabled()


def test_choices_and_points_are_answered_and_progress_outlives_the_window(app, player):
    app.press(player.task.choices[0])
    assert player.task.feedback.text() == "✗ Not A"
    app.press(player.task.choices[1])
    app.enter(app.controls.C, 0.02)
    app.key("PgDown", "PgDown")
    app.click((3, 3))
    app.press(player.task.check)
    assert player.task.feedback.text() == "✗ Not these points"
    app.click((1, 1), modifiers=SHIFT)
    app.press(player.task.check)
    assert player.task.text.toPlainText().startswith("✓ Right: points 1, 4")
    app.window.close()

    (window := Window()).teaching.start(EXERCISE)
    again = window.stage.player
    assert (again.lesson_session.index, again.lesson_session.progress.score(again.lesson)) == (2, 3)
    again.go(-2)
    assert window.workspace.document.settings.C == 0.02
    app.expect(answer("Start again"))
    again.start_again()
    again.leave()
    window.teaching.start(EXERCISE)
    assert again.lesson_session.progress.score(again.lesson) == 0


def test_two_windows_in_one_lesson_keep_each_others_work_and_say_so(app, player):
    (window := Window()).teaching.start(EXERCISE)
    other = window.stage.player
    other.go(1)
    other.task.answered.emit("0.25")
    other.lesson_session.flush()
    for choice in player.task.choices[:2]:
        app.press(choice)
        app.key("PgDown", "PgUp")  # only to look at a step is no work
        player.lesson_session.flush()
    assert "Another window has work in this lesson" in app.warning
    other.leave()
    app.window.teaching.start(EXERCISE)
    assert [player.lesson_session.progress.attempts[at].response for at in (0, 1)] == ["B", "0.25"]


def test_the_editor_keeps_what_was_saved_when_its_file_is_opened_again(app, tmp_path):
    editor, path = app.window.teaching.editor, tmp_path / "mine.toml"
    app.key("Ctrl+L")
    app.expect(file(path))
    app.press(editor.save_button)
    QTest.keyClicks(editor.words.caption, "New words")
    app.expect(file(path), answer("Save"))
    choose(editor.menu, "Open…")
    assert editor.lesson.steps[0].caption == load_lesson(str(path)).steps[0].caption == "New words"


@pytest.mark.parametrize("answers", [False, True])
def test_a_handout_has_answers_only_when_asked(qapp, monkeypatch, answers):
    texts, scenes, fill_in, scene = [], [], handout.FormulaDocument.fill, paper.Scene
    monkeypatch.setattr(
        handout.FormulaDocument,
        "fill",
        lambda *given, **named: (texts.append(given[1]), fill_in(*given, **named)),
    )
    monkeypatch.setattr(
        paper, "Scene", lambda *given, **named: scenes.append(scene(*given, **named)) or scenes[-1]
    )
    pdf = handout.handout(load_lesson(EXERCISE), answers)
    assert pdf.startswith(b"%PDF") and len(scenes) == 4
    assert "What is the largest α?" in "".join(texts)
    assert ["Both are equal" in "".join(texts), "solution" in scenes[1].screen.layers] == [answers] * 2


def test_the_editor_exports_a_handout_whose_long_caption_runs_over_pages(app, tmp_path):
    editor, lesson = app.window.teaching.editor, load_lesson(EXERCISE)
    editor.show_lesson(replace(lesson, steps=(replace(lesson.steps[0], caption="A line, $x$.\n\n" * 100),)))
    app.expect(answer("With answers"), file(tmp_path / "long.pdf"))
    choose(editor.menu, "Handout…")
    assert int(re.search(rb"/Count (\d+)", (tmp_path / "long.pdf").read_bytes())[1]) >= 3


def test_opening_other_data_meets_no_goal_and_the_step_says_why(app, tmp_path):
    step = 'caption = "c"\ndata.name = "overlap"\ngoal = { text = "make no error.", errors.max = 0 }'
    path = tmp_path / "lesson.toml"
    path.write_text(f'format = "svmgui-lesson"\nversion = 1\ntitle = "T"\n[[step]]\n{step}', encoding="utf-8")
    app.window.teaching.start(str(path))
    app.ready_made("Iris")
    said = app.stage.player.task.text.toPlainText()
    assert app.workspace.solution.errors == 0 and said.startswith("○ Goal") and "own data" in said
    app.key("Ctrl+Z")
    assert "own data" not in app.stage.player.task.text.toPlainText()


@pytest.mark.parametrize("student", ["", "a"])
def test_a_handout_for_nobody_says_that_its_varying_points_are_an_example(qapp, monkeypatch, student):
    texts, typeset = [], paper.typeset
    monkeypatch.setattr(paper, "typeset", lambda text, *rest: texts.append(text) or typeset(text, *rest))
    homework = load_lesson(str(Path(EXERCISE).with_name("homework.toml")))
    handout.handout(replace(homework, steps=homework.steps[:1]), False, student=student)
    assert ("only an example" in "".join(texts)) == (not student)


def test_no_two_measures_have_the_same_title_and_none_is_a_key_of_the_file():
    titles = [measure.title for measure in MEASURES.values()]
    assert len(set(titles)) == len(titles) and not any("_" in title for title in titles)
