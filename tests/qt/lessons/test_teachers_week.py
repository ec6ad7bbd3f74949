"""A lesson's whole way in the window: written, saved, sat, handed in, marked and printed."""

import csv

import pypdfium2
from PySide6.QtCore import Qt

from svmgui.document.solution import solve
from tests.archives import zipped
from tests.qt.driver import answer, choose, file, fill, pick, press, turn_to, type_into
from tests.qt.lessons.test_editor import ask_for, delete_point, saved
from tests.qt.lessons.test_marking import cells, click, drop


def set_goal(editor, text, measure, least):
    turn_to(editor, "Goal")
    type_into(editor.goal.text, text)
    pick(editor.goal.limits[0].measure, measure)
    type_into(editor.goal.limits[0].low, least)


def handed_in(app, path, *name):
    app.expect(fill(*name), file(path))
    app.press(app.stage.player.handing_in)
    app.press(app.stage.player.done)
    return path


def test_an_exercise_with_locked_points(app, tmp_path):
    app.press(app.controls.soft)
    app.key("Ctrl+L")
    editor, player = app.window.teaching.editor, app.stage.player
    type_into(editor.words.caption, "Make the street wider.")
    turn_to(editor, "Screen")
    press(editor.screen_form.locks["points"])
    set_goal(editor, "reach a margin of 2.", "margin", 2)
    app.press(editor.add)
    ask_for(editor, "A set of points", "1, 4")
    saved(app, editor, path := tmp_path / "exercise.toml")
    app.expect(answer("With answers"), file(handout := tmp_path / "handout.pdf"))
    choose(editor.menu, "Handout…")
    app.settle()
    assert (
        "reach a margin of 2"
        in pypdfium2.PdfDocument(handout.read_bytes())[0].get_textpage().get_text_bounded()
    )
    drop(app, path)
    delete_point(app, 1)
    assert len(app.points) == 6
    app.enter(app.controls.C, 0.01)
    app.press(player.next)
    app.click((3, 3))
    assert "Shift" in player.task.feedback.text()
    app.click((1, 1), modifiers=Qt.KeyboardModifier.ShiftModifier)
    marks = drop(app, handed_in(app, tmp_path / "a.json", "A"))
    assert cells(marks.students)[0][:2] == ["A", "2 of 2"]


def test_homework_that_varies_by_student(app, tmp_path):
    app.ready_made("Blobs")
    app.press(app.controls.soft)
    app.key("Ctrl+L")
    editor, player = app.window.teaching.editor, app.stage.player
    type_into(editor.title, "Week 1")
    type_into(editor.words.caption, "These points are yours.")
    ask_for(editor, "A number", source="margin")
    press(editor.question.varies)
    assert "lock the solution" in editor.problem.text()
    app.press(editor.copy)
    ask_for(editor, "A few written")
    set_goal(editor, "reach a margin of 2.", "margin", 2)
    choose(editor.menu, "Hold feedback back until marking")
    saved(app, editor, path := tmp_path / "week.toml")
    app.expect(file(slides := tmp_path / "slides.pdf"))
    choose(editor.menu, "Slides…")
    app.settle()
    assert [page.get_size() for page in pypdfium2.PdfDocument(slides.read_bytes())] == [(960, 540)] * 2
    files, left, margin = {}, {}, None
    for name in "AB":
        app.expect(fill(name))
        drop(app, path)
        margin = margin or solve(app.workspace.document).fit.margin  # B copies it from A
        type_into(player.task.number, f"{margin:.4g}")
        app.press(player.next)
        app.enter(app.controls.C, 0.001)
        type_into(player.task.written, "Errors cost less")
        left[name] = app.workspace.document
        app.press(player.next)
        files[f"{name}/work.json"] = handed_in(app, tmp_path / f"{name}.json").read_bytes()
    (archive := tmp_path / "class.zip").write_bytes(zipped(files))
    marks = drop(app, archive)
    click(marks.students, 1, 2)
    assert [row[:2] + row[-2:] for row in cells(marks.students)] == [
        ["A", "2 of 2", "Errors cost less", ""],
        ["B", "1 of 2", "Errors cost less", ""],
    ]
    click(marks.students, 1, 3)
    app.press(marks.open_step)
    assert app.workspace.document.same_as(left["B"])
    app.window.set_theme("dark")
    app.press(player.done)
    tick = marks.students.model().index(0, 2).data(Qt.ItemDataRole.ForegroundRole)
    assert tick.name() == app.workspace.theme.good
    app.expect(file(table := tmp_path / "marks.csv"))
    app.press(marks.save)
    rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert [(row["name"], row["marks"]) for row in rows] == [("A", "2"), ("B", "1")]
