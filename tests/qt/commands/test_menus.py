import re
from collections import Counter

from svmgui.document import datasets
from svmgui.qt.state.tool_state import Tool
from tests.qt.driver import fill


def items_of(menu):
    """With submenus and their entries, and those that the present data hide."""
    menu.aboutToShow.emit()
    for action in menu.actions():
        if not action.isSeparator():
            yield action
        if action.menu():
            yield from items_of(action.menu())


def test_the_menus_have_at_most_100_items(app):
    app.load(datasets.generate("pinwheel"))
    assert sum(len(list(items_of(menu))) for menu in app.window.commands.menus) <= 100


def test_one_word_means_one_thing(app):
    names = [command.name for command in app.window.commands]
    assert [name for name, count in Counter(names).items() if count > 1] == []
    assert not [name for name in names if re.match(r"(Fit|Weigh|Weights|Names)\b", name)]


def test_your_line_is_not_offered_in_regression(app):
    app.key("L")
    assert app.workspace.tool_state.tool is Tool.LINE
    app.load(datasets.generate("wave"))
    app.canvas.setFocus()
    app.key("L")
    assert app.workspace.tool_state.tool is Tool.POINTS and not app.action("Your line").isVisible()


def test_set_class_changes_the_selection(app):
    app.key("Ctrl+A")
    app.expect(fill(app.workspace.document.classes[1]))
    app.menu("Set class")
    assert set(app.workspace.document.labels) == {1}


def test_the_chips_show_whole_names_in_a_small_window(app):
    app.window.resize(960, 520)
    app.load(datasets.real_data("iris-species"))
    chips = app.window.chips.chips[:3]
    assert [chip.text() for chip in chips] == ["setosa", "versicolor", "virginica"]
    assert all(chip.isVisible() and chip.width() >= chip.sizeHint().width() for chip in chips)
    assert app.window.search_button.isVisible()
