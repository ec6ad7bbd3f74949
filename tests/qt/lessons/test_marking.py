"""Marking in the window: a drop of hand-ins, the marks, a student's step and the CSV."""

import csv
import io
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.document import edits
from svmgui.lessons import marking
from svmgui.lessons.homework import lesson_for
from svmgui.lessons.library import load_lesson
from svmgui.lessons.progress import Attempt, Progress, dump_progress
from tests.archives import zipped
from tests.marking.test_marking import LESSON, unpacked, work
from tests.qt.driver import LEFT, PLAIN, answer, file, fill

HOMEWORK = """
format = "svmgui-lesson"
version = 3
id = "week-1"
title = "Week 1"
feedback = "later"
counts = "first"

[[step]]
title = "Your own points"
caption = "These points are yours."
data = { name = "blobs", size = 20, seed = "student" }
settings = { hard = false, C = 10 }
goal = { text = "lower $C$ to 1.", C = { max = 1 } }
question = { kind = "number", text = "What was the margin at $C = 10$?", answer = "margin" }

[[step]]
title = "A smaller C"
caption = "Think."
question = { kind = "choice", text = "The street?", choices = ["narrower", "wider", "the same"], answer = 2 }

[[step]]
title = "In your words"
caption = "Explain."
question = { kind = "text", text = "Why?" }
"""
WHY = "=<b>Errors</b> cost less.\nSo the street is wider."


def drop(app, *paths):
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(path) for path in paths])
    event = (Qt.DropAction.CopyAction, data, LEFT, PLAIN)
    QApplication.sendEvent(app.window, QDragEnterEvent(QPoint(300, 300), *event))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(300, 300), *event))
    app.settle()
    return app.window.teaching.marker.dialog


def cells(table):
    model = table.model()
    return [
        [model.index(row, column).data().strip() for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def click(table, row, column, how=QTest.mouseClick):
    how(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, column)).center())


@pytest.fixture
def homework(tmp_path):
    """The lesson's file, a zip of its hand-ins, and each student's variant. B and C copy A's number."""
    (path := tmp_path / "week.toml").write_text(HOMEWORK, encoding="utf-8")
    own = {name: lesson_for(load_lesson(str(path)), name) for name in "ABC"}
    files = {"D_4_assignsubmission_file_/essay.pdf": b"%PDF"}
    for name, choices in zip("ABC", ("B", "AB", "A"), strict=True):
        first, second, third = map(Attempt.untouched, steps := own[name].steps)
        first = replace(first, document=edits.configure(first.document, C=0.5 if name != "C" else 5))
        for choice in choices:
            second = second.with_response(steps[1], choice)
        first = first.with_response(steps[0], own["A"].steps[0].question.key)
        attempts = [first, second, third.with_response(steps[2], WHY)]
        hand_in = dump_progress(own[name], Progress(dict(enumerate(attempts)), name=name))
        files[f"{name}_1_assignsubmission_file_/work.json"] = hand_in
    (archive := tmp_path / "class.zip").write_bytes(zipped(files))
    return path, archive, own


def test_a_dropped_zip_shows_the_marks_and_how_each_question_went(app, cli, homework, tmp_path):
    path, archive, own = homework
    keys = [each.steps[0].question.key for each in own.values()]
    assert len(set(keys)) == 3
    app.expect(file(path))
    marks = drop(app, archive)
    assert [row[:5] for row in cells(marks.students)] == [
        ["A", "3 of 3", "✓", f"✓ {keys[0]}", "✓ B"],
        ["B", "1 of 3", "✓", f"✗ {keys[0]}", "✗ A"],  # the first try counts
        ["C", "0 of 3", "✗", f"✗ {keys[0]}", "✗ A"],
        ["D_4_assignsubmission_file_", "not marked", "", "", ""],
    ]
    click(marks.students, 3, 0)
    assert "only essay.pdf" in marks.answers.toPlainText() and not marks.open_step.isEnabled()
    click(marks.students, 1, 3)
    assert f"The right answer: {keys[1]}" in marks.answers.toPlainText()
    QTest.mouseClick(marks.tabs.tabBar(), LEFT, pos=marks.tabs.tabBar().tabRect(1).center())
    assert cells(marks.questions)[2] == ["2  A smaller C", "question", "33%  (1 of 3)", "0", "A  (2×)"]
    click(marks.questions, 3, 0)
    assert f"B:\n{WHY}" in marks.answers.toPlainText()
    app.expect(file(tmp_path / "marks.csv"))
    app.press(marks.save)
    saved = (tmp_path / "marks.csv").read_text(encoding="utf-8-sig")
    assert saved == cli("mark", path, archive)[1]
    assert next(csv.DictReader(io.StringIO(saved)))["step 3 answer"] == "'" + WHY.replace("\n", " ")


def test_a_students_step_opens_on_the_plane_and_the_teachers_work_comes_back(app, homework):
    path, archive, own = homework
    app.click((5, 4))
    mine = app.workspace.document
    marks = drop(app, archive, path)
    click(marks.students, 1, 2)
    app.press(marks.open_step)
    player = app.stage.player
    assert app.workspace.document.same_as(edits.configure(own["B"].steps[0].document, C=0.5))
    assert player.name.text() == "B" and not marks.isVisible() and not player.handing_in.isVisible()
    app.press(player.done)
    assert marks.isVisible() and app.workspace.document is mine and app.workspace.editor.session.modified


def test_an_open_lesson_is_not_asked_for_and_its_keys_are_each_students_own(app, homework):
    path, archive, _ = homework
    app.expect(fill("B"))
    drop(app, path)
    for _ in range(2):  # also once a student's step has taken the lesson's place
        marks = drop(app, archive)
        assert [row[1] for row in cells(marks.students)][:2] == ["3 of 3", "1 of 3"]
        app.press(marks.open_step)


def test_a_student_who_drops_a_hand_in_is_not_shown_the_marks_that_are_held_back(app, homework, tmp_path):
    path, _, own = homework
    (mine := tmp_path / "mine.json").write_bytes(dump_progress(own["A"], Progress(name="A")))
    app.expect(answer("Cancel"))
    assert drop(app, mine, path) is None


def test_a_built_in_lesson_is_not_asked_for(app, tmp_path):
    lesson = load_lesson("slack")
    progress = Progress({0: Attempt.untouched(lesson.steps[0])}, name="A")
    folder = unpacked(tmp_path / "class", {"a/w.json": dump_progress(lesson, progress)})
    app.expect(answer("In a folder…"), file(folder))
    app.menu("Mark hand-ins")
    assert cells(app.window.teaching.marker.dialog.students)[0][:2] == ["A", f"0 of {lesson.marks}"]


def test_a_folder_without_hand_ins_says_so_and_a_zip_of_a_table_is_a_table(app, tmp_path):
    unpacked(tmp_path, {"none/a.pdf": b"%PDF", "t.zip": zipped({"t.csv": "a,b,y\n1,2,1\n2,3,1\n0,1,-1\n"})})
    app.expect(answer("OK", seen := []))
    assert drop(app, tmp_path / "none") is None and "No hand-in was found" in seen[0]
    assert drop(app, tmp_path / "t.zip") is None and app.points == [[1, 2], [2, 3], [0, 1]]


def test_slow_marking_can_be_cancelled(app, tmp_path, monkeypatch):
    def endless(step, attempt, checkpoint):
        while not threading.Event().wait(0.01):
            checkpoint()

    def cancel(dialog):
        answer("Cancel")(dialog)

    cancel.for_progress = True
    monkeypatch.setattr(marking, "meets_goal", endless)
    app.expect(cancel)
    assert drop(app, unpacked(tmp_path / "class", {"a.json": work("A")}), LESSON) is None
