"""The goals of the lessons on the ideas can be reached with the mouse and the keys."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmgui.document.screen import NO_PAGE, Lift
from svmgui.lessons import goals
from svmgui.lessons.library import load_lesson
from tests.qt.driver import RIGHT
from tests.qt.lessons.screen_text import screen_text


def begin(app, name, step_id):
    lesson = load_lesson(name)
    app.stage.player.start(lesson, [step.id for step in lesson.steps].index(step_id))
    app.settle()
    if app.stage.player.lesson_session.step.prediction:
        app.press(app.stage.player.prediction.choices.buttons[0])
    return app.stage.player.lesson_session


def move_line(app, *places):
    for handle, place in zip(app.workspace.document.line, places, strict=True):
        app.drag(handle, place)


def delete(app, place):
    app.click(place)
    app.key("Del")


MOVES = {
    ("widest-street", "separate"): lambda app: move_line(app, (0, -2), (0.3, 2)),
    ("widest-street", "new-point"): lambda app: app.click((-0.25, -0.3)),
    ("widest-street", "3"): lambda app: move_line(app, (2.6, 2.2), (-1, -2)),
    ("widest-street", "widest"): lambda app: app.click((0.5, 0.3)),
    ("support-vectors", "3"): lambda app: app.drag((4, 4), (4, 1)),
    ("support-vectors", "5"): lambda app: delete(app, (2.3, 0.3)),
    ("slack", "1"): lambda app: app.click((4, 3.3), button=RIGHT),
    ("lifting", "best-line"): lambda app: move_line(app, (-0.3, 1.5), (1.5, -0.3)),
    ("lifting", "one-map"): lambda app: app.click((3.5, 0)),
    ("overfitting", "two-errors"): lambda app: app.enter(app.controls.gamma, 1),
}


@pytest.mark.parametrize("key", MOVES, ids=str)
def test_doing_what_the_step_says_meets_its_goal(app, key):
    session = begin(app, *key)
    assert not session.attempt.met
    MOVES[key](app)
    assert session.attempt.met


def test_the_slider_stops_where_the_soft_margin_becomes_hard(app):
    session, met = begin(app, "slack", "soft-to-hard"), []
    while app.workspace.document.settings.C < 1:
        QTest.keyClick(app.controls.C_slider, Qt.Key.Key_Right)
        app.settle()
        met.append(session.attempt.met)
    assert sum(met) >= 2 and not met[-1]


@pytest.mark.parametrize(
    ("key", "shown"), [(("lifting", "2"), "a plane separates"), (("kernels", "alike"), "0.61")], ids=str
)
def test_a_panel_prints_no_mathematics_that_is_not_yet_explained(app, key, shown):
    begin(app, *key)
    text = screen_text(app)
    assert shown in text and not [term for term in ("φ", "w =", "eigenvalue") if term in text]


def test_a_goal_that_cross_validates_is_judged_off_the_windows_thread(app, monkeypatch):
    threads, validate = set(), goals.validate

    def watched(*args, **options):
        threads.add(threading.current_thread())
        return validate(*args, **options)

    monkeypatch.setattr(goals, "validate", watched)
    session = begin(app, "overfitting", "validate")
    app.enter(app.controls.gamma, 2**-9)
    assert not session.attempt.met
    app.enter(app.controls.C, 2048)
    assert session.attempt.met and session.attempt.tried
    assert threads and threading.main_thread() not in threads


def test_turning_or_closing_the_picture_is_not_a_try(app):
    session = begin(app, "lifting", "height")
    for change in ({"camera": (1.0, 0.5)}, {"enlarged": False}, {"page": NO_PAGE}, {"lift": Lift.RADIUS}):
        assert not session.attempt.tried
        app.workspace.editor.set_screen(**change)
        app.settle()
    assert session.attempt.tried
