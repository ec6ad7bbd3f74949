"""Predict, try, explain; hints; and vector and written answers."""

from dataclasses import replace

import pytest
from msgspec import structs
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.document.screen import Layer
from svmgui.lessons.goals import Goal
from svmgui.lessons.lesson import Feedback, Lesson
from svmgui.lessons.library import load_lesson
from svmgui.lessons.locks import Lock
from svmgui.lessons.questions import MAX_WRITTEN, NumberQuestion
from svmgui.qt.lessons.fitted_text import Paragraphs
from svmgui.qt.shell.window import Window
from tests.lessons.test_toml_format import FIXTURES
from tests.qt.driver import type_into
from tests.qt.shell.test_layout import SMALL, assert_fits, resize

_, PREDICTING, CHOICE, VECTOR, WRITTEN, *_ = load_lesson(str(FIXTURES / "lesson_v3_teaching.toml")).steps
EXPLANATION, HINTS = PREDICTING.prediction.explanation, PREDICTING.prediction.hints
HIDDEN = replace(PREDICTING.screen, layers=PREDICTING.screen.layers - {Layer.SOLUTION})


def play(app, *steps, source=None, **options):
    app.stage.player.start(Lesson("Mine", steps, **options), source=source)
    app.settle()
    return app.stage.player


def words(player):
    return " ".join(
        each.toPlainText() for each in player.findChildren(Paragraphs) if each.isVisibleTo(player)
    )


def choose(app, at):
    app.press(app.stage.player.prediction.choices.buttons[at])


def test_the_explanation_waits_for_a_change_after_the_prediction(app):
    player = play(app, PREDICTING)
    app.enter(app.controls.C, 5)
    assert "Predict:" in words(player) and "Now try" not in words(player)
    choose(app, 0)
    assert HINTS[0] in words(player) and HINTS[2] not in words(player) and "Move C" in words(player)
    app.press(player.prediction.change)
    choose(app, 2)
    assert HINTS[2] in words(player) and HINTS[0] not in words(player)
    app.workspace.editor.set_screen(bounds=(0, 9, 0, 9))
    app.press(player.again)
    assert EXPLANATION not in words(player)
    app.drag((3, 3), (2, 2), release=False)
    assert EXPLANATION not in words(player)
    app.workspace.editor.end_gesture()
    app.settle()
    assert EXPLANATION in words(player) and "The answer: It gets wider" in words(player)
    app.press(player.again)
    assert EXPLANATION in words(player) and player.lesson.marks == 0


def test_with_a_goal_only_the_goal_is_a_try_and_the_question_comes_last(app):
    goal, question = Goal("make C small.", (("C", 0, 0.1),)), NumberQuestion(text="And b?", answer=1)
    player = play(app, replace(PREDICTING, goal=goal, question=question))
    assert goal.text not in words(player)
    choose(app, 1)
    app.enter(app.controls.C, 1)
    assert goal.text in words(player) and EXPLANATION not in words(player) and "And b?" not in words(player)
    app.enter(app.controls.C, 0.05)
    assert all(each in words(player) for each in ("✓ You chose", EXPLANATION, "And b?"))
    assert player.prediction.chosen.palette().text().color() == QColor(app.workspace.theme.good)


def test_with_feedback_held_back_the_explanation_says_nothing_about_the_goal(app):
    step = replace(PREDICTING, goal=Goal("make C small.", (("C", 0, 0.1),)))
    player = play(app, step, feedback=Feedback.LATER)
    choose(app, 1)
    app.enter(app.controls.C, 1)
    assert EXPLANATION in words(player)


def test_with_a_hidden_solution_the_try_is_to_reveal_it(app):
    player = play(app, replace(PREDICTING, screen=HIDDEN))
    choose(app, 1)
    app.enter(app.controls.C, 1)
    assert EXPLANATION not in words(player)
    app.canvas.setFocus()
    app.key("H")
    assert EXPLANATION in words(player)


def test_there_is_no_dead_end(app):
    locked = replace(PREDICTING, locks=frozenset(Lock), controls=frozenset())
    idle = replace(PREDICTING, prediction=structs.replace(PREDICTING.prediction, to_try=""))
    player = play(app, locked, idle, replace(PREDICTING))
    choose(app, 0)
    app.press(player.prediction.skip)
    assert EXPLANATION in words(player)
    app.key("PgDown")
    choose(app, 0)
    assert EXPLANATION in words(player) and HINTS[0] in words(player)
    app.key("PgDown", "PgDown")
    assert player.lesson_session.ended and "Predict" not in words(player)
    assert [color == app.workspace.theme.good for color in player.bar.colors] == [True, True, False]


@pytest.mark.parametrize("key", ["Space", "Return"])
def test_the_keyboard_chooses_and_a_screen_reader_hears_the_formula(app, key):
    pane = play(app, PREDICTING).prediction
    pane.text.setFocus()
    app.key("Tab", "Down")
    name = app.window.focusWidget().accessibleName()
    assert name.startswith("B: It gets wider, since") and " w " in name and not set(name) & set("$\\…")
    app.key(key)
    assert pane.outcome.hasFocus() and pane.chosen.toPlainText().startswith("You chose: It gets wider")


def test_a_wrong_choice_shows_its_hint_unless_feedback_is_held_back(app):
    player = play(app, CHOICE)
    app.press(player.task.choices[0])
    assert "It touches the street." in words(player)
    app.press(player.task.choices[1])
    assert "✓ Right" in words(player) and "It touches" not in words(player)
    play(app, CHOICE, feedback=Feedback.LATER)
    seen = []
    for choice in player.task.choices:
        app.press(choice)
        assert choice.taken
        seen.append((words(player), player.task.feedback.text()))
    assert seen[0] == seen[1] and "Hint" not in words(player)


def test_a_vector_is_typed(app):
    task = play(app, VECTOR).task
    for typed, said in (("w", "✗ Not a list of numbers"), ("1", "✗ Type 2 numbers"), ("1, 1", "✗ Not 1, 1")):
        app.enter(task.number, typed)
        assert task.feedback.text() == said
    app.enter(task.number, "(1/2, 0.5)")
    assert task.text.toPlainText().startswith("✓ Right: (0.5, 0.5)")


def test_a_written_answer_is_kept_up_to_its_limit(app):
    player = play(app, WRITTEN, PREDICTING)
    assert player.handing_in.isVisible()
    type_into(player.task.written, "He x *p*", Qt.Key.Key_Return)
    QTest.keyClicks(player.task.written, "more")
    app.press(player.next)
    app.press(player.back)
    assert player.lesson_session.attempt.response == player.task.written.toPlainText() == "He x *p*\nmore"
    QApplication.clipboard().setText("a" * MAX_WRITTEN)
    player.task.written.setFocus()
    app.key("Ctrl+V")
    text = player.task.written.toPlainText()
    assert len(text) == MAX_WRITTEN and text.endswith("more") and "limit" in player.task.feedback.text()


@pytest.mark.parametrize("step", [VECTOR, WRITTEN, PREDICTING])
def test_what_is_not_yet_checked_outlives_the_window(app, tmp_path, step):
    player = play(app, step, source=(source := str(tmp_path / "mine.toml")))
    if step.prediction:
        choose(app, 0)
    else:
        type_into(player.task.number if step is VECTOR else player.task.written, "0.5, ")
    player.lesson_session.flush()
    (again := Window().stage.player).start(player.lesson, source=source)
    shown = again.task.number.text() + again.task.written.toPlainText()
    assert HINTS[0] in words(again) if step.prediction else shown == "0.5,"


def test_a_long_text_lets_the_window_shrink(app):
    play(app, replace(PREDICTING, caption="Many words. " * 400))
    resize(app, SMALL)
    assert_fits(app, SMALL, "a long caption")


def test_a_step_says_which_results_show(app):
    results, seen = app.stage.sidebar.results, []
    play(app, PREDICTING, CHOICE, VECTOR, replace(PREDICTING))
    for key in ("PgDown", "PgDown", "PgDown", "Ctrl+W", "Esc"):
        seen.append((results.isVisible(), results.function.isVisible()))
        app.key(key)
    assert seen == [(False, False), (True, True), (True, False), (False, False), (True, False)]


@pytest.mark.parametrize(
    ("size", "presenting"), [((1366, 700), False), ((1024, 768), False), ((1366, 700), True)]
)
def test_every_stage_fits(app, size, presenting):
    if presenting:
        app.key("F5")
    resize(app, QSize(*size))
    player = play(app, PREDICTING, WRITTEN, VECTOR)
    for widget in (player.prediction.choices.buttons[2], player.prediction.skip, player.next, player.back):
        app.press(widget)
        assert player.handing_in.isVisible() and player.next.geometry().right() < player.width() - 6
        assert_fits(app, QSize(*size), widget.accessibleName())
        assert player.text.verticalScrollBar().maximum() == 0
