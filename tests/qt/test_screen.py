"""Any screen, saved and reopened, paints the same picture."""

import random

import pytest
from PySide6.QtCore import QPointF

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.screen import WORK_FIELDS, Layer
from svmgui.files.saved import dump_saved, parse_saved
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.toml_format import dump_lesson, parse_lesson
from svmgui.qt.state import fitter
from svmgui.scene.views.printing import with_overlays
from svmgui.scene.views.registry import PAGES
from svmgui.scene.views.view import Scene
from tests.samples import set_b


@pytest.fixture(autouse=True)
def cold_fits(monkeypatch):
    """A warm start changes the last bits of f, and so now and then a pixel."""
    solve = fitter.solve
    monkeypatch.setattr(fitter, "solve", lambda document, start=None, *more: solve(document, None, *more))


def pin(app, rng):
    if (button := app.panel("Evaluate", "Compare").pin).isEnabled():
        app.press(button)
    app.enter(app.controls.C, rng.choice([0.05, 0.3, 7]))


def run_perceptron(app, rng):
    perceptron = app.panel("By hand", "Perceptron")
    app.press(rng.choice([perceptron.step, perceptron.many]))


def type_alpha(app, rng):
    rows = app.panel("By hand", "Your α").table.model()
    for row in (0, 3):
        rows.setData(rows.index(row, 2), str(rng.choice([0.01, 0.04])))


def step_smo(app, rng):
    if (step := app.panel("By hand", "SMO").step).isEnabled():
        app.press(step)


def probe(app, rng):
    app.enter(app.panel("By hand", "Probe").place, f"{rng.randint(0, 4)}, 1")


def add_learner(app, rng):
    app.press(rng.choice(list(app.panel("Evaluate", "Compare").learners.boxes.values())))


def validate(app, rng):
    page = app.panel("Evaluate", "Errors and ROC")
    app.pick(page.folds, rng.choice(["3", "leave"]))
    app.press(list(page.tiles.values())[-1])
    app.click((0.6, 0.9), view=page.plot)


def turn_lift(app, rng):
    app.drag(
        QPointF(20, 20), QPointF(20 + 90 * rng.random(), 30), view=app.panel("Kernel", "Feature space").plot
    )


def select(app, rng):
    app.click(app.workspace.document.X[rng.randrange(6)])


def switch_layer(app, rng):
    """The ghost shows the last edit, which like the undo history is not saved."""
    layer = rng.choice([layer for layer in Layer if layer not in (Layer.SOLUTION, Layer.GHOST)])
    app.workspace.editor.set_layer(layer, layer not in app.workspace.screen.layers)


HABITS = [
    pin,
    pin,
    run_perceptron,
    type_alpha,
    step_smo,
    probe,
    add_learner,
    validate,
    turn_lift,
    select,
    switch_layer,
]


def painted(app):
    """The plane and the open page, without the marks of the mouse and the keyboard."""
    app.canvas.leaveEvent(None)
    app.workspace.selection.point_at()
    app.canvas.setFocus()
    app.settle()
    return [widget.grab().toImage() for widget in (app.canvas, app.stage.panels.host.panel.page)]


@pytest.mark.parametrize("seed", range(len(PAGES)))
def test_a_saved_screen_paints_the_same_picture(app, seed):
    rng = random.Random(seed)
    app.load(set_b() if seed % 2 else edits.configure(generate("blobs", 8), hard=False))
    for habit in rng.sample(HABITS, 4):
        habit(app, rng)
        app.settle()
    app.stage.open_page(list(PAGES)[seed])
    before, step = painted(app), Step("", "Words", app.workspace.document, app.workspace.screen)
    if seed % 3:
        saved = parse_saved(dump_saved(step.document, step.screen))
    else:
        (saved,) = parse_lesson(dump_lesson(Lesson("One", (step,))).decode()).steps
    app.load(generate("xor", 8))
    app.stage.open_page("points")
    app.load(saved.document, saved.screen)
    assert painted(app) == before

    exported = with_overlays(Scene(app.workspace.solution, saved.screen, app.workspace.theme))
    assert list(map(type, exported.extras.overlays)) == list(map(type, app.workspace.display.extras.overlays))


def test_a_lesson_leaves_the_users_own_screen_alone(app):
    rng = random.Random(0)
    app.load(set_b())
    for habit in (pin, add_learner, type_alpha):
        habit(app, rng)
    before, screen = painted(app), app.workspace.screen
    app.window.teaching.start("widest-street")
    app.settle()
    assert not app.workspace.screen.pins and not app.workspace.screen.multipliers
    app.stage.player.leave()
    assert painted(app) == before and app.workspace.screen == screen


@pytest.mark.parametrize("edit", ["task", "class", "delete", "cancelled drag"])
def test_undo_and_escape_bring_back_the_work_that_an_edit_took(app, edit):
    rng = random.Random(0)
    app.load(set_b())
    for habit in (type_alpha, probe, run_perceptron):
        habit(app, rng)
    editor, before = app.workspace.editor, app.workspace.screen
    if edit == "cancelled drag":
        app.drag((3, 3), (2, 2), release=False)
    else:
        change = {
            "task": lambda document: edits.configure(document, task="regression"),
            "class": edits.add_class,
            "delete": lambda document: edits.delete(document, [0]),
        }[edit]
        editor.apply("Edit", change(editor.document))
    assert (editor.screen.multipliers, editor.screen.algorithms) != (before.multipliers, before.algorithms)
    app.canvas.setFocus()
    app.key("Esc" if edit == "cancelled drag" else "Ctrl+Z")
    assert all(getattr(editor.screen, name) == getattr(before, name) for name in WORK_FIELDS)


def test_a_slice_stays_with_its_point(app):
    editor = app.workspace.editor
    editor.set_screen(through=5)
    editor.apply("Delete", edits.delete(editor.document, [0]))
    assert editor.screen.through == 4
