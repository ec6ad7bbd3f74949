"""The pen of the presentation. Events go to the window, so Qt decides which widget gets them."""

from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtGui import QColor, QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.qt.driver import LEFT, NO_BUTTON, PLAIN, RIGHT

ASIDE = QPoint(40, 0)


def centre(app, widget):
    return widget.mapTo(app.window, widget.rect().center())


def stroke(app, middle, button=LEFT, reach=ASIDE):
    window = app.window.windowHandle()
    QTest.mousePress(window, button, pos=middle - reach)
    for place in (middle, middle + reach):
        QTest.mouseMove(window, place)
    QTest.mouseRelease(window, button, pos=middle + reach)
    app.settle()


def inked(app, place):
    return app.window.grab().toImage().pixelColor(place) == QColor(app.workspace.theme.warning)


def test_the_pen_draws_over_everything_and_changes_nothing(app):
    rail = app.stage.rail
    assert not rail.pen_button.isVisible()
    app.key("F5", "Ctrl+1")
    before = app.workspace.document
    app.press(rail.pen_button)
    places = [centre(app, each) for each in (app.canvas, app.stage.panels, app.stage.sidebar)]
    for place in places:
        stroke(app, place)
    assert all(inked(app, place) for place in places) and app.workspace.document is before
    app.key("Ctrl+Z")
    stroke(app, places[1], RIGHT)
    app.key("Esc")
    assert [inked(app, place) for place in places] == [True, False, False]
    assert app.stage.presenting and not rail.pen_button.isChecked()
    stroke(app, places[0] + QPoint(0, 150), reach=QPoint())
    assert app.workspace.document is not before
    app.press(rail.wipe_button)
    assert not inked(app, places[0]) and not rail.wipe_button.isVisible()


def test_each_step_keeps_its_own_ink_which_shows_only_while_presenting(app):
    app.window.teaching.start("widest-street")
    app.key("F5", "D")
    stroke(app, place := centre(app, app.canvas))
    stroke(app, centre(app, app.stage.player.next), reach=QPoint())
    assert app.stage.player.step is app.stage.player.lesson.steps[1]
    assert app.stage.pen.is_on and not app.stage.pen.strokes
    app.key("PgUp")
    assert inked(app, place) and len(app.stage.pen.strokes) == 1
    app.key("F5")
    assert not app.stage.pen.isVisible()
    app.key("F5")
    assert inked(app, place) and not app.stage.pen.is_on


def test_a_finger_draws(app):
    app.key("F5", "D")
    before, place, screen = app.workspace.document, centre(app, app.canvas), QTest.createTouchDevice()
    window = app.window.windowHandle()
    for act, at in (("press", place - ASIDE), ("move", place + ASIDE), ("release", place + ASIDE)):
        touch = QTest.touchEvent(window, screen, False)
        getattr(touch, act)(0, at, window).commit()
    app.settle()
    assert inked(app, place) and app.workspace.document is before


def test_a_stylus_is_left_for_qt_to_turn_into_a_mouse(app):
    app.key("F5", "D")
    place, device = QPointF(centre(app, app.canvas)), QPointingDevice.primaryPointingDevice()
    event = QTabletEvent(
        QEvent.Type.TabletPress, device, place, place, 1, 0, 0, 0, 0, 0, PLAIN, LEFT, NO_BUTTON
    )
    QApplication.sendEvent(app.stage.pen, event)
    assert not event.isAccepted()
