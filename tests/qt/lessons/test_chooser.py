from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmgui.lessons.library import built_in_lessons
from tests.qt.driver import file


def shown(app):
    app.window.teaching.show_lessons()
    app.settle()
    return app.window.teaching.chooser


def test_a_click_starts_a_lesson_and_the_list_then_shows_the_progress(app):
    chooser = shown(app)
    row = chooser.rows["support-vectors"]
    assert list(chooser.rows) == list(built_in_lessons()) and row.text(2).strip() == "5 steps"
    place = chooser.list.visualItemRect(row).center()
    QTest.mouseClick(chooser.list.viewport(), Qt.MouseButton.LeftButton, pos=place)
    app.settle()
    assert app.stage.player.lesson.title == "Support vectors" and not chooser.isVisible()
    app.press(app.stage.player.next)
    app.drag((3, 3), (2, 2))
    shown(app)
    assert row.text(2).strip() == "At step 2 of 5"


def test_the_keyboard_starts_a_lesson_and_a_button_opens_a_file(app):
    chooser = shown(app)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(chooser.list, key)
    app.settle()
    assert app.stage.player.lesson.title == "Support vectors"
    app.expect(file(built_in_lessons()["regression"]))
    app.press(shown(app).from_file)
    assert app.stage.player.lesson.title == "Regression"


def test_the_ideas_come_first_under_a_heading_that_starts_nothing(app):
    chooser = shown(app)
    titles = [chooser.list.topLevelItem(at).text(0).strip() for at in range(9)]
    assert titles == ["The ideas", *"123456", "The mathematics, and more", "7"]
    for heading in chooser.headings.values():
        place = chooser.list.visualItemRect(heading).center()
        QTest.mouseClick(chooser.list.viewport(), Qt.MouseButton.LeftButton, pos=place)
        assert chooser.isVisible()
    chooser.list.setCurrentItem(chooser.rows["overfitting"])
    QTest.keyClick(chooser.list, Qt.Key.Key_Down)
    assert chooser.list.currentItem().text(0).strip() == "7"
