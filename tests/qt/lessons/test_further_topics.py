"""The sliders of the lessons on further topics lead to their goals."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmgui.lessons.library import load_lesson

UP, DOWN = Qt.Key.Key_Right, Qt.Key.Key_Left


@pytest.mark.parametrize(
    ("name", "step", "parameter", "start", "key"),
    [
        ("regression", "too-close", "gamma", 500, UP),
        ("regression", "noise", "gamma", 1, DOWN),
        ("outliers", "3", "nu", 0.15, UP),
        ("outliers", "new-points", "gamma", 5, UP),
        ("outliers", "1", "nu", 0.65, UP),
        ("many-dimensions", "coins", "C", 0.2, UP),
    ],
)
def test_the_slider_reaches_the_goal(app, name, step, parameter, start, key):
    lesson, player = load_lesson(name), app.stage.player
    player.start(lesson, [each.id for each in lesson.steps].index(step))
    app.enter(getattr(app.controls, parameter), start)
    assert not player.lesson_session.attempt.met
    for _ in range(40):
        QTest.keyClick(getattr(app.controls, f"{parameter}_slider"), key)
        app.settle()
        if player.lesson_session.attempt.met:
            break
    assert player.lesson_session.attempt.met
