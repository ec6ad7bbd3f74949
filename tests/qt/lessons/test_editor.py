"""Writing a lesson in the window."""

import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from svmgui.document.solution import solve
from svmgui.lessons.homework import lesson_for
from svmgui.lessons.library import built_in_lessons, load_lesson
from svmgui.lessons.questions import Prediction, TextQuestion
from tests.qt.driver import LEFT, answer, choose, file, fill, pick, press, turn_to, type_into

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def editor(app):
    """With set A as its first step."""
    app.key("Ctrl+L")
    return app.window.teaching.editor


def ask_for(editor, kind, typed=None, source=None):
    turn_to(editor, "Question")
    pick(editor.question.kind, kind)
    type_into(editor.question.text, "What is it?")
    if source:
        pick(editor.question.source, f"Computed: {source}")
    elif typed:
        type_into(editor.question.answer, typed)
    assert not editor.problem.text() or source


def saved(app, editor, path):
    app.expect(file(path))
    app.press(editor.save_button)
    return load_lesson(str(path))


def delete_point(app, number):
    app.hover(app.points[number - 1])
    app.canvas.setFocus()
    app.key("Del")


@pytest.mark.parametrize("size", [(1366, 700), (1024, 768)])
def test_it_stands_beside_the_plane_and_holds_the_models_controls(app, editor, size):
    app.window.resize(*size)
    app.panel("Table")
    right = editor.mapTo(app.window, QPoint(editor.width(), 0)).x()
    assert editor.isVisible() and right <= app.canvas.mapTo(app.window, QPoint()).x()
    bar = editor.tabs
    assert bar.tabRect(bar.count() - 1).right() <= editor.width() >= editor.minimumSizeHint().width()
    turn_to(editor, "Model")
    app.press(app.controls.soft)
    app.press(editor.add)
    assert [step.controls for step in editor.lesson.steps] == [set(), {"C"}]
    app.press(editor.play)
    assert not editor.isVisible() and app.controls.C.isVisible() and not app.controls.kernel.isVisible()
    app.press(app.stage.player.done)
    assert editor.isVisible()
    app.press(editor.done)
    app.key("Ctrl+1")
    assert not editor.isVisible() and app.controls.kernel.isVisible()


def test_its_pages_follow_the_theme(app, editor):
    app.window.set_theme("dark")
    app.settle()
    for field in (editor.words.title, app.controls.kernel):
        assert field.palette().base().color().name() == app.workspace.theme.paper


def test_search_turns_to_the_page_with_the_control(app, editor):
    app.find("hard margin")
    assert app.controls.hard.isVisible()


def test_save_asks_for_the_name_once_and_ids_last(app, editor, tmp_path):
    first = saved(app, editor, path := tmp_path / "mine.toml")
    app.press(editor.copy)
    app.press(editor.up)
    type_into(editor.title, "Another title")
    app.key("Ctrl+S")
    second = load_lesson(str(path))
    assert (second.title, second.id, second.steps[1].id) == ("Another title", first.id, first.steps[0].id)
    assert first.id and second.steps[0].id not in ("", first.steps[0].id) and not editor.unsaved
    for kind, same in (("The same lesson", True), ("A new lesson", False)):
        app.expect(file(other := tmp_path / f"{same}.toml"), answer(kind))
        choose(editor.menu, "Save as…")
        assert (load_lesson(str(other)).id == first.id) is same


def test_replace_state_and_delete_are_undone_and_redone(app, editor):
    QTest.keyClicks(editor.words.caption, "Some words")
    app.click((5, 4))
    app.press(editor.retake)
    app.press(editor.delete)
    seen = []
    for each in (editor.undo, editor.undo, editor.undo, editor.redo, editor.redo):
        app.press(each)
        seen.append((editor.words.caption.toPlainText(), len(editor.lesson.steps[0].document)))
    assert seen == [("Some words", 7), ("Some words", 6), ("", 6), ("Some words", 6), ("Some words", 7)]
    editor.retake.setFocus()
    app.key("Ctrl+Z")
    assert (len(editor.lesson.steps[0].document), len(app.points)) == (6, 7)


@pytest.mark.parametrize("choice", ["Change the answer", "Keep the answer", "Cancel"])
def test_replace_state_warns_of_renumbered_points(app, editor, choice):
    ask_for(editor, "A set of points", "5, 6")
    delete_point(app, 2)
    app.expect(answer(choice, seen := []))
    app.press(editor.retake)
    step = editor.lesson.steps[0]
    assert "now points 4, 5, not points 5, 6" in seen[0]
    assert step.question.answer == ((4, 5) if choice == "Change the answer" else (5, 6))
    assert len(step.document) == (6 if choice == "Cancel" else 5)


@pytest.mark.parametrize(("kind", "typed"), [("A number", "1.414"), ("A vector", "1/2, 1/2")])
def test_replace_state_warns_only_of_an_answer_that_the_solution_no_longer_has(app, editor, kind, typed):
    ask_for(editor, kind, typed)
    app.click((5, 5))
    app.press(editor.retake)
    app.drag((3, 3), (2.5, 2.5))
    app.expect(answer("Change the answer", seen := []))
    app.press(editor.retake)
    fit = app.workspace.solution.fit
    name, value = ("margin", fit.margin) if kind == "A number" else ("w", fit.w)
    assert f'was the value of "{name}"' in seen[0]
    assert np.allclose(editor.lesson.steps[0].question.answer, value, rtol=1e-5)


def test_a_picture_a_prediction_and_a_written_question_are_written(app, editor, tmp_path):
    Image.new("RGB", (40, 30), "red").save(tmp_path / "red.png")
    app.expect(file(tmp_path / "red.png"))
    app.press(editor.words.choose)
    app.press(editor.add)
    turn_to(editor, "Screen")
    pick(editor.screen_form.results, "None")
    turn_to(editor, "Predict")
    form = editor.prediction
    for field, text in (
        (form.text, "Will it move?"),
        (form.choices.texts[0], "Yes"),
        (form.choices.hints[0], "It is far"),
        (form.choices.texts[1], "No"),
        (form.to_try, "Drag it"),
        (form.explanation, "It has no weight"),
    ):
        assert field.isVisible()
        type_into(field, text)
    assert "letter of the right one" in editor.problem.text()
    press(form.choices.marks[1])
    ask_for(editor, "A few written")
    first, second = saved(app, editor, tmp_path / "mine.toml").steps
    assert (first.show, first.picture[:4], second.show, second.results) == (
        "words",
        b"\x89PNG",
        "plane",
        "none",
    )
    assert second.question == TextQuestion(text="What is it?")
    assert second.prediction == Prediction(
        text="Will it move?",
        choices=("Yes", "No"),
        answer=2,
        hints=("It is far", ""),
        to_try="Drag it",
        explanation="It has no weight",
    )


def test_homework_varies_by_student_and_its_file_holds_no_answer(app, tmp_path):
    app.ready_made("Blobs")
    app.key("Ctrl+L")
    editor, player = app.window.teaching.editor, app.stage.player
    ask_for(editor, "A number", "3")
    press(editor.question.varies)
    assert "this answer does not" in editor.problem.text()
    pick(editor.question.source, "Computed: margin")
    app.press(editor.copy)
    ask_for(editor, "A vector", source="w")
    choose(editor.menu, "Hold feedback back until marking")
    choose(editor.menu, "Count only the first try")
    lesson = saved(app, editor, path := tmp_path / "homework.toml")
    steps = tomllib.loads(path.read_text("utf-8"))["step"]
    assert [step["question"]["answer"] for step in steps] == ["margin", "w"] and "points" not in steps[0]
    assert (lesson.feedback, lesson.counts) == ("later", "first")
    margins = []
    for name in ("First student", "Second student"):
        app.expect(fill(name))
        app.press(editor.play)
        margins.append(solve(app.workspace.document).fit.margin)
        assert lesson_for(lesson, name).steps[0].question.is_right(str(margins[-1]))
        app.press(player.done)
    assert margins[0] != margins[1]


def test_drawn_points_cannot_vary(app, editor):
    turn_to(editor, "Question")
    press(editor.question.varies)
    assert "generated shape" in editor.problem.text() and not editor.lesson.varies


def test_a_lesson_without_ids_keeps_its_progress_when_it_is_edited(app, tmp_path):
    (path := tmp_path / "old.toml").write_bytes((FIXTURES / "lesson_v2.toml").read_bytes())
    editor, player = app.window.teaching.editor, app.stage.player
    app.window.teaching.start(str(path))
    app.key("PgDown")
    app.enter(player.task.number, 0.25)
    app.menu("Lesson editor")
    app.expect(file(path))
    choose(editor.menu, "Open…")
    app.press(editor.save_button)
    assert tomllib.loads(path.read_text("utf-8"))["version"] == 2
    type_into(editor.title, "Week 3")
    QTest.mouseClick(
        editor.steps.viewport(), LEFT, pos=editor.steps.visualItemRect(editor.steps.item(1)).center()
    )
    turn_to(editor, "Question")
    type_into(editor.question.text, "Name the greatest multiplier.")
    app.press(editor.up)
    app.press(editor.save_button)
    app.window.teaching.start(str(path))
    assert player.lesson_session.progress.attempts[0].response == "0.25"


def test_every_field_of_every_built_in_step_is_shown_and_read_back(app):
    editor = app.window.teaching.editor
    for name in (str(FIXTURES / "lesson_v2.toml"), *built_in_lessons()):
        for step in load_lesson(name).steps:
            read = type(step)("", "", step.document, step.screen, id=step.id)
            for form in editor.forms:
                form.blockSignals(True)
                form.show_step(step)
                read = form.read(read)
            assert replace(read, document=step.document) == step
