"""Sitting homework in the window, whose score is the one that `svmgui mark` gives."""

import csv
import io
import threading
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from svmgui.document.solution import solve
from svmgui.qt.lessons.progress_file import progress_folder
from svmgui.qt.state import fitter
from tests.qt.driver import answer, file, fill, type_into

FIXTURES = Path(__file__).parents[2] / "fixtures"
HOMEWORK, EXERCISE = (
    (FIXTURES / name).read_text(encoding="utf-8") for name in ("homework.toml", "lesson_v2.toml")
)
PLAIN = """format = "svmgui-lesson"
version = 2
title = "My lesson"
[[step]]
caption = "Look."
points = [[3, 3, 1], [1, 1, -1]]
question = { kind = "number", text = "How many pionts are there?", answer = 2 }
"""


@pytest.fixture
def sit(app, tmp_path):
    """Opens a lesson from its text, under a name if it asks for one."""

    def start(text, *name):
        (path := tmp_path / "lesson.toml").write_text(text, encoding="utf-8")
        if app.stage.player.lesson:
            app.press(app.stage.player.done)
        app.expect(*map(fill, name))
        app.window.file_actions.open(path)
        app.settle()
        return app.stage.player

    return start


@pytest.fixture
def hand_in(app, cli, tmp_path):
    """Gives the title of the dialog, and the row of marks."""

    def run(*name):
        path, titles = tmp_path / f"{len(list(tmp_path.glob('*.json')))}.json", []
        app.expect(lambda form: (titles.append(form.windowTitle()), fill(*name)(form)), file(path))
        app.press(app.stage.player.handing_in)
        (row,) = csv.DictReader(io.StringIO(cli("mark", tmp_path / "lesson.toml", path)[1]))
        return titles[0], row

    return run


def score(player):
    return player.lesson_session.progress.score(player.lesson)


def test_two_students_get_other_numbers_and_their_own_marks(app, sit, hand_in):
    player = sit(HOMEWORK, "First Student")
    fit = app.workspace.solution.fit
    app.enter(player.task.number, f"{fit.margin:.3g}")
    app.press(player.next)
    app.enter(player.task.number, f"{fit.w[0]:.3g}, {fit.w[1]:.3g}")
    app.press(player.next)
    app.enter(app.controls.C, 0.001)
    type_into(player.task.written, "The street is wide.")
    title, row = hand_in()
    assert (title, row["name"], row["marks"]) == ("Hand in: 3 of 3 done", "First Student", "3")
    assert row["step 3 answer"] == "The street is wide."

    sit(HOMEWORK, "Second Student")
    assert score(player) == 0 and app.workspace.solution.fit.margin != pytest.approx(fit.margin, rel=0.02)
    app.enter(player.task.number, f"{fit.margin:.3g}")
    title, row = hand_in()
    assert (title, row["name"], row["marks"]) == ("Hand in: 0 of 3 done", "Second Student", "0")
    assert score(sit(HOMEWORK, "first  STUDENT")) == 3


def test_a_tick_does_not_outlive_a_change_whose_fit_was_left(app, sit, monkeypatch):
    player = sit(EXERCISE)
    app.enter(app.controls.C, 0.02)
    assert score(player) == 1
    released = threading.Event()
    monkeypatch.setattr(fitter, "solve", lambda d, *rest: (rest and released.wait(5), solve(d, *rest))[1])
    app.workspace.editor.undo()
    player.next.click()
    released.set()
    assert score(player) == 0
    app.press(player.back)
    released.clear()
    app.workspace.editor.redo()
    player.next.click()
    released.set()
    app.settle()
    assert score(player) == 1


def test_lessons_with_one_title_keep_their_own_progress_and_a_typo_resets_none(app, sit):
    player = sit(PLAIN)
    app.enter(player.task.number, 2)
    app.drag((3, 3), (3, 2))
    assert score(sit(PLAIN.replace("[3, 3, 1]", "[5, 4, 1]"))) == 0 and app.points[0] == pytest.approx([5, 4])
    mended = PLAIN.replace("pionts", "points")
    assert score(sit(mended)) == 1
    app.expect(answer("Start again"))
    app.press(player.afresh)
    assert score(sit(mended)) == score(sit(mended.replace("?", " ?"))) == 0


def test_a_typed_answer_is_on_disk_before_it_is_checked(sit):
    player = sit(PLAIN)
    type_into(player.task.number, "1/7")
    player.lesson_session.flush()
    (path,) = progress_folder().iterdir()
    assert b'"draft":"1/7"' in path.read_bytes()


def test_only_the_first_try_counts_and_leaving_a_step_is_no_try(app, sit, hand_in):
    player = sit(EXERCISE.replace("version = 2", 'version = 3\ncounts = "first"'))
    app.press(player.task.choices[0])
    app.press(player.task.choices[1])
    assert "first answer, A" in player.task.text.toPlainText()
    app.press(player.next)
    type_into(player.task.number, "1/")
    QTest.keyClicks(player.task.number, "40")
    app.press(player.back)
    app.press(player.next)
    assert player.task.number.text() == "1/40"
    type_into(player.task.number, "1/4")
    title, row = hand_in("A student")
    assert (title, row["marks"], row["step 1 answer"]) == ("Hand in: 1 of 4 done", "1", "A")


def test_with_feedback_held_back_right_and_wrong_look_the_same(app, sit, hand_in):
    player, seen, marks = sit(EXERCISE.replace("version = 2", 'version = 3\nfeedback = "later"')), [], []
    for choice, C in ((0, 5), (1, 0.02)):
        app.press(player.task.choices[choice])
        app.enter(app.controls.C, C)
        shown = player.task.text.toPlainText(), player.task.feedback.text(), player.bar.colors[0]
        app.key(*["PgDown"] * 4)
        title, row = hand_in("A student")
        seen.append((*shown, player.caption.toPlainText(), title))
        marks.append(row["marks"])
        app.key(*["PgUp"] * 4)
    assert seen[0] == seen[1] and marks == ["0", "2"]
