"""The model's controls and the result, used with the mouse and the keys."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QStyle, QStyleOptionViewItem

from svmgui.document import datasets, edits
from svmgui.qt.shell.window import Window
from svmgui.scene.drawing.shapes import Mark
from tests.qt.driver import LEFT, NO_BUTTON, PLAIN, Driver, answer, press
from tests.samples import set_a, set_b


def shown(app):
    controls = app.controls
    parts = {
        name: getattr(controls, name)
        for name in ("hard", "use_nu", "sigma", "weights", "columns", "strategy")
    }
    return {name for name, widget in (parts | controls.parameters).items() if widget.isVisible()}


def steps(app):
    return app.workspace.editor.session.history.stack.index()


def test_a_control_shows_only_where_it_applies(app):
    app.press(app.controls.soft)
    assert shown(app) == {"hard", "C"}
    app.pick(app.controls.kernel, "Sigmoid")
    assert shown(app) == {"hard", "C", "gamma", "coef0"} and "(stationary)" in app.function
    app.pick(app.controls.kernel, "RBF")
    app.task("Regression")
    assert shown(app) == {"C", "epsilon", "gamma"}
    app.task("Outliers")
    assert shown(app) == {"nu", "gamma"}
    app.menu("DNA")
    assert shown(app) == {"hard", "C", "k"} and not app.controls.task.list.model().item(1).isEnabled()
    app.menu("Wine")
    app.press(app.controls.more)
    assert shown(app) == {"hard", "C", "use_nu", "weights", "columns", "strategy"}


def test_changing_the_task_is_one_step_and_loses_no_labels(app):
    before = app.workspace.document
    app.task("Regression")
    assert "RMS error" in app.results and steps(app) == 1
    app.task("Outliers")
    assert "Outside" in app.results and not app.window.chips.add.isVisible()
    app.task("Classes")
    assert app.workspace.document.same_as(before)


def test_squared_slack_is_offered_where_it_applies(app):
    app.load(set_b())
    slack = app.controls.slack.list
    assert not slack.isVisible()
    app.press(app.controls.more)
    app.pick(slack, "Squared")
    assert app.function == "f(x) = 0.1773 x₁ + 0.3370 x₂ − 1.3666"
    app.press(app.controls.use_nu)
    assert not slack.isVisible() and app.workspace.solution.fit.method.name == "nu-svc"
    app.press(app.controls.use_nu)
    app.press(app.controls.more)
    assert slack.isVisible() and slack.currentData() == "squared"
    app.press(app.controls.hard)
    assert not slack.isVisible()


def test_nu_shows_its_bounds_its_C_and_its_limit(app):
    app.load(set_b())
    app.press(app.controls.more)
    app.press(app.controls.use_nu)
    assert app.controls.soft.isVisible() and app.controls.soft.isChecked()
    app.enter(app.controls.nu, "0,6")
    assert app.function == "f(x) = 0.2857 x₁ + 0.2857 x₂ − 1.2857"
    assert app.results["The same as"] == "C = 0.1058"
    assert "margin errors 42.9% ≤ ν = 60% ≤ support vectors 85.7%" in app.results
    app.enter(app.controls.nu, 0.9)
    assert "6/7" in app.notice and app.function == "ν is too large"
    app.enter(app.controls.nu, 1.5)
    assert "at most 1" in app.warning and app.controls.nu.text() == "0.9"


def test_three_species_vote_and_one_machine_is_in_focus(app):
    app.menu("Iris, three species")
    assert app.results["Misclassified"] == "5 of 150" and app.controls.focus.list.count() == 3
    assert app.results["By this machine"] == "0 of 100"
    app.press(app.controls.more)
    app.pick(app.controls.strategy.list, "One against the rest")
    assert app.results["Misclassified"] == "11 of 150"
    app.pick(app.controls.focus.list, "versicolor")
    assert app.results["Margin"] == "∞" and "w = 0" in app.notice
    assert (
        app.results["By this machine"] == "50 of 150"
        and "w = 0" in app.stage.sidebar.results.accessibleDescription()
    )


def test_a_chip_adds_a_class_that_a_click_then_uses(app):
    app.press(app.window.chips.add)
    assert app.notice == "Class C has no points, so it is never predicted."
    app.click((5, 0))
    assert (app.workspace.document.classes, app.workspace.document.labels[-1]) == (("A", "B", "C"), 2)
    assert len(app.workspace.solution.keys) == 3
    app.key("Ctrl+Z", "Ctrl+Z")
    assert app.workspace.tool_state.label == 0 and not app.window.chips.chips[2].isVisible()


def test_class_weights(app):
    app.load(set_b())
    app.press(app.controls.more)
    app.press(app.controls.weights.balanced)
    assert [field.text() for field in app.controls.weights.fields] == ["1.167", "0.875"]
    app.enter(app.controls.weights.fields[1], -1)
    assert "at least 0" in app.warning
    app.enter(app.controls.weights.fields[1], 3)
    assert app.workspace.solution.fit.upper[-1] == 3 and not app.controls.weights.balanced.isChecked()


def test_balanced_weights_are_shown_as_the_fit_has_them(app):
    app.load(edits.weigh(set_b(balanced=True), [0], 5))
    for shown_weights in (["1.167", "0.875"], ["0.875", "1.167"]):
        assert [field.text() for field in app.controls.weights.fields] == shown_weights
        assert app.workspace.solution.fit.upper[[1, 3]] == pytest.approx(
            list(map(float, shown_weights)), 1e-3
        )
        app.click((4, 3.3))
        app.key("X")


def test_sigma_is_typed_in_either_form(app):
    app.pick(app.controls.kernel, "RBF")
    app.press(app.controls.more)
    app.enter(app.controls.sigma, 2)
    assert app.controls.gamma.text() == "0.25"
    app.pick(app.controls.all.sigma.form, "exp(−d²/2σ²)")
    assert (app.controls.sigma.text(), app.controls.gamma.text()) == ("1.4142", "0.25")
    app.enter(app.controls.sigma, "1/2")
    assert app.controls.gamma.text() == "2"


def test_features_are_chosen_and_scaling_is_turned_off(app):
    app.menu("Cancer, 30 features")
    assert (app.results["Margin"], app.results["Support vectors"][:9]) == ("0.6757", "60 of 569")

    def choose_two(dialog):
        press(dialog.none)
        for at in (0, 1):
            spot = dialog.list.visualRect(dialog.list.model().index(at, 0)).center()
            QTest.mouseClick(dialog.list.viewport(), LEFT, pos=spot)
        answer("OK")(dialog)

    app.expect(choose_two)
    app.press(app.controls.columns.choose)
    app.pick(app.controls.columns.scaling, "None")
    document = app.workspace.document
    assert document.inputs.tolist() == datasets.real_data("breast-cancer").X.tolist()
    assert document.X.shape == (569, 30) and app.canvas.mapping.holds(document.inputs).all()


def test_a_feature_in_use_has_a_tick(app):
    def look(dialog):
        option = QStyleOptionViewItem()
        for state in (QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_None):
            option.state = state
            dialog.list.itemDelegate().initStyleOption(option, dialog.list.model().index(0, 0))
            ticks.append(option.checkState)
        answer("Cancel")(dialog)

    ticks = []
    app.press(app.controls.more)
    app.expect(look)
    app.press(app.controls.columns.choose)
    assert ticks == [Qt.CheckState.Checked, Qt.CheckState.Unchecked]


def test_a_swipe_on_a_slider_is_one_step(app):
    app.load(set_a(hard=False))
    for _ in range(30):
        spot = QPointF(20, 5)
        event = QWheelEvent(
            spot, spot, QPoint(), QPoint(0, 40), NO_BUTTON, PLAIN, Qt.ScrollPhase.ScrollUpdate, False
        )
        QApplication.sendEvent(app.controls.C_slider, event)
    assert app.workspace.document.settings.C > 10 and steps(app) == 1


def test_play_runs_to_the_end_as_one_step(app, qtbot):
    app.load(set_a(hard=False, C=3e5))
    press(app.controls.parameters["C"].play)
    qtbot.waitUntil(lambda: steps(app) == 1)
    assert app.workspace.document.settings.C == 1e6


def test_a_result_explains_itself_and_lights_its_mark(app):
    line = app.stage.sidebar.results.lines[1]
    assert "alone decide f" in line.toolTip()
    QApplication.sendEvent(line, QEvent(QEvent.Type.Enter))
    assert app.workspace.selection.highlight is Mark.SUPPORT
    QApplication.sendEvent(line, QEvent(QEvent.Type.Leave))
    assert app.workspace.selection.highlight is None


def test_thumbnails_switch_without_a_question_and_undo_brings_the_work_back(app):
    app.click((5, 4))
    mine = app.workspace.document
    app.ready_made("Moons", size_steps=2, noise_steps=4)
    assert app.workspace.document.same_as(datasets.generate("moons", 200, 0.4))
    app.key("Ctrl+Z")
    assert app.workspace.document is mine and app.window.isWindowModified()


@pytest.mark.parametrize("name", [*datasets.REAL_DATA, *datasets.SHAPES])
def test_all_ready_made_data_open_certified(app, name):
    app.load(datasets.ready_made(name)[0])
    assert app.stage.sidebar.certificate.text() == "✓ Certified optimum" and not app.warning


def test_too_many_points_are_refused_with_a_remedy(app):
    app.load(edits.configure(datasets.generate("blobs", 20_001), kernel="rbf"))
    assert app.workspace.solution.status == "refused" and app.function == "Too many points"
    assert "20,000" in app.notice


def test_outliers_start_with_the_rbf_kernel_and_offer_it_again(app):
    app.load(datasets.first_example())
    app.task("Outliers")
    assert app.workspace.solution.has_boundary and app.controls.kernel.currentData() == "rbf"
    assert app.controls.gamma.text() == "0.1" and int(app.results["Outside"]) > 0
    app.pick(app.controls.kernel, "Linear")
    assert "from the origin" in app.notice
    app.press(app.stage.notices.explanation.buttons[0])
    assert (app.notice, app.controls.kernel.currentData()) == ("", "rbf")


def test_three_results_show_and_only_the_formula_is_folded(app):
    results = app.stage.sidebar.results
    assert results.accessibleDescription() == "Margin: 1.414. Support vectors: 2 of 6. Misclassified: 0"
    assert results.focusPolicy() & Qt.FocusPolicy.TabFocus and not results.function.isVisible()
    app.press(app.controls.soft)
    app.pick(app.controls.kernel, "Sigmoid")
    assert "⚠ Stationary, not optimal" in results.rows
    app.press(results.fold)
    assert results.function.isVisible() and "f(x) = " in results.accessibleDescription()


def test_a_slider_tells_a_screen_reader_its_real_value(app):
    app.press(app.controls.soft)
    reader = QAccessible.queryAccessibleInterface(app.controls.C_slider)
    assert (reader.role(), reader.text(QAccessible.Text.Value)) == (QAccessible.Role.Slider, "1")
    QTest.keyClick(app.controls.C_slider, Qt.Key.Key_Right)
    assert (reader.text(QAccessible.Text.Name), reader.text(QAccessible.Text.Value)) == ("C = 1.1", "1.1")


def test_an_empty_class_leaves_focus_with_a_name(app):
    app.press(app.window.chips.add)
    assert " against " in app.controls.focus.list.currentText()


def test_fractions_wait_under_more_and_stay_while_in_use(app):
    assert not app.controls.fractions.isVisible()
    for widget in (app.controls.more, app.controls.fractions.box, app.controls.more):
        app.press(widget)
    assert app.controls.fractions.isVisible() and "/" in app.function


@pytest.mark.parametrize("name", ["wine", "wave", "dna"])
def test_the_column_scrolls_and_is_never_too_narrow(app, name):
    app.window.resize(960, 520)
    app.load(edits.sample(datasets.ready_made(name)[0], 24))
    app.press(app.controls.more)
    app.press(app.stage.sidebar.results.fold)
    areas = [area for area in app.stage.sidebar.findChildren(QScrollArea) if area.isVisible()]
    for kernel in (app.controls.kernel.currentText(), "Custom"):
        app.pick(app.controls.kernel, kernel)
        assert areas and all(area.widget().width() <= area.viewport().width() for area in areas)


def test_the_welcome_outlasts_the_first_drag(qtbot):
    window = Window()
    window.show()
    app = Driver(window)
    app.settle()
    before = app.points
    app.drag(before[0], (0, 3))
    assert app.points != before and window.welcome.isVisible()
    app.press(window.welcome.dismiss)
    assert not window.welcome.isVisible()
    app.finish()


def test_tab_goes_down_the_column(app):
    app.press(app.controls.soft)
    controls, results = app.controls, app.stage.sidebar.results
    controls.task.list.setFocus()
    play = controls.parameters["C"].play
    for stop in (
        controls.kernel,
        controls.soft,
        play,
        controls.C,
        controls.C_slider,
        controls.more,
        results,
        results.fold,
    ):
        app.key("Tab")
        assert app.window.focusWidget() is stop


def test_your_line_is_put_away_where_there_are_no_classes(app):
    line = app.action("Your line")
    line.trigger()
    assert line.isChecked()
    app.task("Outliers")
    assert not line.isVisible() and not line.isChecked()
