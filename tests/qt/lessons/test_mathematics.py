"""The lessons on the mathematics and the recipe: each try, made in the window, shows what is claimed."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

import svmgui
from svmgui.document import edits
from svmgui.document.solution import solve
from svmgui.lessons.library import load_lesson
from svmgui.lessons.questions import listed
from svmgui.scene.views.by_hand.trial import trial_of
from svmgui.scene.views.lagrange import duality
from svmgui.svm.learners.losses import HINGE, LOGISTIC
from svmgui.svm.learners.smooth import linear_classifier
from tests.qt.driver import fill
from tests.qt.lessons.screen_text import NUMBER, is_among, numbers_in, prose, screen_text

NAMES = ("practical-recipe", "primal", "dual", "losses", "smo", "learning-by-steps")
LESSONS = {name: load_lesson(name) for name in NAMES}
STEPS = {(name, step.id): step for name, lesson in LESSONS.items() for step in lesson.steps}


def keys_with(part):
    return [key for key, step in STEPS.items() if getattr(step, part)]


def play(app, key):
    lesson = LESSONS[key[0]]
    app.window.resize(1366, 700)
    app.stage.player.start(lesson, [step.id for step in lesson.steps].index(key[1]))
    app.settle()


def click(app, text):
    buttons = app.stage.panels.findChildren(QAbstractButton)
    app.press(next(each for each in buttons if each.isVisible() and each.text() == text))


def delete(app, place):
    app.click(place)
    app.key("Del")
    return app.workspace.solution


def dragged(app, start, end):
    app.drag(start, end)
    return app.workspace.solution


def page(app):
    return next(host for host in app.stage.panels.hosts if host.isVisible()).panel.page


def hinge(s):
    return HINGE.value(s.y * s.values)


def logistic(document):
    return linear_classifier(LOGISTIC, *document.training, np.ones(len(document)))


# Each makes a prediction's try, given the solution before it, and returns words of the true choice.


def use_best(app, before):
    click(app, "Use best")
    after = app.workspace.solution
    assert after.document.settings == STEPS["practical-recipe", "test"].document.settings
    assert before.errors == 0 < after.errors and after.test_errors < before.test_errors
    return "goes up"


def open_errors(app, before):
    assert app.results["Error, test"] == "hidden"
    click(app, "Errors and ROC")
    assert 0 < abs(before.test_error - 0.08) < 0.03
    return "Near"


def probe_both_places(app, before):
    offset, divisor = before.document.scaling
    assert np.abs(((0.7, 200) - offset) / divisor).max() < 0.2
    app.enter(page(app).place, "0.7, 200")
    assert "good" not in page(app).text.toPlainText()
    app.enter(page(app).place, "0, 0")
    assert "good" in page(app).text.toPlainText()
    return "(0, 0)"


def halve_the_street(app, before):
    after = dragged(app, (3, 3), (2, 2))
    assert after.fit.margin == pytest.approx(before.fit.margin / 2)
    assert after.fit.w == pytest.approx(2 * before.fit.w)
    return "twice"


def delete_a_far_flower(app, before):
    assert "150 × 3" in screen_text(app)
    after = delete(app, before.document.X[before.values.argmin()])
    assert after.fit.w == pytest.approx(before.fit.w)
    assert "149 × 3" in screen_text(app) and "3 × 3" in screen_text(app)
    return "loses a row"


def move_right(app, before):
    app.expect(fill("10", "0"))
    app.key("M")
    after = app.workspace.solution
    assert pytest.approx(before.document.X + np.array((10, 0))) == after.document.X
    assert after.fit.w == pytest.approx(before.fit.w) and after.penalized_distance < after.fit.margin / 2
    return "penalized"


def come_near(app, before):
    after = dragged(app, (5, 3), (4, 2.5))
    assert 1 < after.values[2] < before.values[2] and after.alpha[2] == 0
    return "stays at zero"


def delete_the_triangle(app, before):
    after = delete(app, before.document.X[before.alpha.argmax()])
    assert after.fit.margin > before.fit.margin
    assert after.alpha.sum() == pytest.approx(after.fit.w @ after.fit.w)
    assert all(after.alpha[after.y == y].sum() < before.alpha[before.y == y].sum() for y in (-1, 1))
    return "falls for both"


def go_farther(app, before):
    after = dragged(app, (4, 3.3), (4.5, 3.8))
    assert hinge(after).sum() > hinge(before).sum() and after.errors == before.errors == 1
    return "Only the hinge"


def delete_the_farthest(app, before):
    assert before.document.X[(before.y * before.values).argmax()].tolist() == [1, -1]
    after = delete(app, (1, -1))
    assert after.fit.w == pytest.approx(before.fit.w) and after.fit.b == pytest.approx(before.fit.b)
    assert np.abs(logistic(after.document) - logistic(before.document)).max() > 0.05
    return "Only logistic"


def type_a_pair(app, before):
    table = page(app).table
    cell = next(
        index
        for at in range(table.model().columnCount())
        if (index := table.model().index(3, at)).flags() & Qt.ItemFlag.ItemIsEditable
    )
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(cell).center())
    app.key(*"0.1", "Return")
    pairs = {point: 0.1 * np.isin(np.arange(1, 7), (1, point)) for point in (1, 2, 4)}
    (partner,) = (point for point, alpha in pairs.items() if trial_of(before, alpha).feasible)
    return f"point {partner}"


def step_to_the_edge(app, before):
    click(app, "Step")
    step = page(app).result.step
    assert step.clipped and step.wanted == pytest.approx([0.25, 0.25]) and step.pair.tolist() == [0, 3]
    return f"To {step.after[0]:g}"


def update_again(app, before):
    click(app, "Step")
    return "({:g}, {:g})".format(*page(app).result.position.now.w)


def run_the_perceptron(app, before):
    click(app, "End")
    assert "margin is 0.7071; the widest possible is 1.414" in screen_text(app)
    click(app, "Run 10")
    assert "margins from" in screen_text(app)
    return "smaller"


def run_in_vain(app, before):
    click(app, "End")
    assert "would never finish" in screen_text(app)
    return "Never"


def shrink(app, before):
    click(app, "Step")
    position = page(app).result.position
    assert position.update.row == 1 and position.now.w == pytest.approx(position.before.w / 2)
    return "half"


def run_pegasos(app, before):
    click(app, "End")
    moment = page(app).result
    objectives = moment.position.chart[:, 1]
    assert (np.diff(objectives[1:]) > 0).any() and moment.level < objectives.min()
    assert objectives[-1] < 1.05 * moment.level
    return "up and down"


TRIES = {
    ("practical-recipe", "tune"): use_best,
    ("practical-recipe", "test"): open_errors,
    ("practical-recipe", "predict"): probe_both_places,
    ("primal", "length"): halve_the_street,
    ("primal", "3"): delete_a_far_flower,
    ("primal", "5"): move_right,
    ("dual", "multiplier"): come_near,
    ("dual", "4"): delete_the_triangle,
    ("losses", "count"): go_farther,
    ("losses", "far-point"): delete_the_farthest,
    ("smo", "1"): type_a_pair,
    ("smo", "3"): step_to_the_edge,
    ("learning-by-steps", "update"): update_again,
    ("learning-by-steps", "stop"): run_the_perceptron,
    ("learning-by-steps", "no-line"): run_in_vain,
    ("learning-by-steps", "shrink"): shrink,
    ("learning-by-steps", "noisy"): run_pegasos,
}


@pytest.mark.parametrize("key", keys_with("prediction"), ids=str)
def test_the_try_shows_the_right_choice_and_the_numbers_of_the_explanation(app, key):
    prediction = STEPS[key].prediction
    play(app, key)
    app.key("G")  # so that drags end on round numbers
    shown = screen_text(app)
    player = app.stage.player
    app.press(player.prediction.choices.buttons[0])
    assert not player.lesson_session.attempt.tried
    outcome = TRIES[key](app, app.workspace.solution)
    assert player.lesson_session.attempt.tried
    assert [at for at, choice in enumerate(prediction.choices, 1) if outcome in choice] == [prediction.answer]
    numbers = numbers_in(f"{shown}\n{screen_text(app)}")
    assert [
        each for each in NUMBER.findall(prose(prediction.explanation)) if not is_among(each, numbers)
    ] == []


def two_points(x):
    return svmgui.fit([x, np.negative(x)], [1, -1], C=np.inf)


ANSWERS = {
    ("primal", "1"): lambda s: two_points([0.12, 0.16]).margin,  # their w is (3, 4)
    ("dual", "price"): lambda s: max(np.arange(81) / 10, key=duality.dual),
    ("dual", "5"): lambda s: s.alpha[0],
    ("losses", "1"): lambda s: HINGE.value(-0.5),
    ("losses", "2"): lambda s: listed(((hinge(s) > 1e-6).nonzero()[0] + 1).tolist()),
    ("smo", "parabola"): lambda s: two_points([1, 0]).beta[0],
    ("learning-by-steps", "shrink"): lambda s: 18 * (1 - 1 / 2) * (1 - 1 / 3),
    ("smo", "4"): lambda s: 14 - 12.5,
}


@pytest.mark.parametrize("key", keys_with("question"), ids=str)
def test_every_answer_is_right(key):
    assert STEPS[key].question.is_right(str(ANSWERS[key](solve(STEPS[key].document))))


WORK = {
    ("practical-recipe", "tune"): lambda document: edits.configure(document, C=4096, gamma=2**-8),
    ("primal", "5"): lambda document: edits.shift(document, np.arange(len(document)), (10, 0)),
    ("dual", "2"): lambda document: edits.place(document, [0], (2, 2)),
}


@pytest.mark.parametrize("key", keys_with("goal"), ids=str)
def test_a_goal_starts_unmet_and_is_met_by_the_work(key):
    step = STEPS[key]
    done = WORK[key](step.document)
    assert not step.goal.is_met(solve(step.document)) and step.goal.is_met(solve(done))
    assert step.lock_against(done) is None and step.shortcut_in(done) is None


def test_standardizing_in_the_first_step_leads_to_the_second_and_a_line_fails_there(app):
    play(app, ("practical-recipe", "scale"))
    raw = app.workspace.solution
    app.menu("Standardize")
    scaled = app.workspace.solution
    assert pytest.approx(STEPS["practical-recipe", "kernel"].document.X) == scaled.document.X
    assert scaled.test_error < raw.test_error / 3
    assert solve(edits.configure(scaled.document, kernel="linear")).error > 0.4


def test_the_lagrangian_is_least_at_the_optimal_w_and_flat_in_b():
    s = solve(STEPS["dual", "1"].document)

    def lagrangian(w, b):
        return w @ w / 2 - s.alpha @ (s.y * (s.document.X @ w + b) - 1)

    assert [lagrangian(s.fit.w, b) for b in (-50, s.fit.b, 50)] == pytest.approx([s.fit.dual] * 3)
    nudges = np.random.default_rng(0).normal(0, 0.1, (20, 2))
    assert min(lagrangian(s.fit.w + nudge, s.fit.b) for nudge in nudges) > s.fit.dual


def test_the_captions_lagrangian_is_the_panels(app):
    play(app, ("dual", "1"))
    derivation = page(app)
    panel = derivation.view.draw(derivation.result, derivation.runner.answer.scene).text

    def bare(latex):
        for mark in (" ", "{", "}", r"\,", r"\textstyle", r"\left", r"\right", r"\big", r"\Vert", r"\|"):
            latex = latex.replace(mark, "")
        return latex.replace("tfrac", "frac")

    assert bare(STEPS["dual", "1"].caption.split("$$")[1]) in bare(panel)


def test_the_captions_parabola_is_the_one_that_the_page_draws(app):
    play(app, ("smo", "parabola"))
    t = np.linspace(0, 0.5, 6)
    assert page(app).result.step.gain(t) == pytest.approx(2 * t - 8 * t**2 / 2)  # d² = 8
    assert page(app).plots[1].isVisible() and "α₁ = 0.25" in screen_text(app)
