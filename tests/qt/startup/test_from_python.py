"""The window, opened from Python."""

import gc
import os
import signal
import sys
import weakref

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QTimer

import svmgui
from svmgui.document import edits
from svmgui.document.screen import Screen
from svmgui.files.saved import dump_saved, parse_saved
from svmgui.qt.shell.window import Window
from svmgui.qt.startup import launch
from svmgui.qt.startup.from_python import Explored
from svmgui.qt.storage import autosave, slots
from tests.qt.driver import Driver
from tests.samples import A_POINTS

WORDS = ["yes"] * 3 + ["no"] * 3
SPECIES = list("aabbcc")


def explored(act, *data, **options):
    def use():
        app = Driver(Window.opened[-1])
        try:
            app.settle()
            act(app)
        finally:
            app.finish()
            app.window.close()

    QTimer.singleShot(0, use)
    return svmgui.explore(*data, **options)


def test_the_edited_points_come_back_with_their_labels():
    X, y = explored(lambda app: app.click((5, 4)), A_POINTS, WORDS, C=np.inf, start=None)
    assert X[6] == pytest.approx([5, 4]) and y.tolist() == [*WORDS, "yes"]


CASES = {
    "numpy": (
        A_POINTS,
        WORDS,
        {"kernel": "rbf", "gamma": np.float32(0.5), "penalize_bias": np.False_},
        svmgui.fit,
    ),
    "nu": (A_POINTS, WORDS, {"nu": 0.4, "sample_weight": [2, 1, 1, 1, 1, 1]}, svmgui.fit),
    "weights": (A_POINTS, WORDS, {"C": 0.02, "class_weight": {"no": 3}}, svmgui.fit),
    "formula": (np.eye(6), WORDS, {"kernel": "(dot(x, z) + 1)^2"}, svmgui.fit),
    "phi": ([[-2], [-1], [0], [1], [2]], [1, 0, 0, 0, 1], {"phi": "x1, x1^2"}, svmgui.fit),
    "texts": (["aab", "aaa", "bba", "bbb"], [1, 1, 2, 2], {"kernel": "spectrum", "k": 2}, svmgui.fit),
    "matrix": (np.eye(6) + 1, WORDS, {"kernel": "precomputed"}, svmgui.fit),
    "regression": ([[0], [1], [2]], [0, 1, 2], {"task": "regression", "epsilon": 0.5}, svmgui.fit_regression),
}


@pytest.mark.parametrize("case", CASES)
def test_the_window_fits_what_python_fits_and_gives_the_data_back(case):
    (X, y, options, fit), seen = CASES[case], []
    X_back, y_back = explored(
        lambda app: seen.append((app.workspace.solution, app.workspace.screen)), X, y, **options
    )
    assert (X_back.tolist(), y_back.tolist()) == (np.asarray(X).tolist(), y)
    solution, screen = seen[0]
    arguments = {name: value for name, value in options.items() if name != "task"}
    assert solution.values == pytest.approx(fit(X, y, **arguments).values, abs=1e-6)
    assert parse_saved(dump_saved(solution.document, screen)).document.same_as(solution.document)


def test_several_classes_are_opt_in_and_a_new_one_gets_a_label():
    rest = Explored.of(A_POINTS, SPECIES, {"class_weight": {"c": 2}})
    assert rest.arrays(rest.document)[1].tolist() == [1, 1, -1, -1, -1, -1]
    assert rest.document.weights.tolist() == [1, 1, 1, 1, 2, 2]
    for labels, expected in ((SPECIES, [*"bbcc", "D"]), ([5, 5, 7, 7, 8, 8], [7, 7, 8, 8, 9])):
        several = Explored.of(pd.DataFrame(A_POINTS, columns=["u", "v"]), labels, {"multiclass": "ovr"})
        edited = edits.remove_class(edits.add(edits.add_class(several.document), [0, 0], 3), 0)
        assert several.document.column_names == ("u", "v") and several.arrays(edited)[1].tolist() == expected


def test_numpy_texts_as_options_can_be_saved():
    document = Explored.of(A_POINTS, SPECIES, {"multiclass": np.str_("ovr")}).document
    assert parse_saved(dump_saved(document, Screen())).document.settings.multiclass == "ovr"


def test_the_loss_reaches_the_window_where_it_applies():
    X, y = [[0.0], [1.0]], [0, 1]
    assert Explored.of(X, y, {"loss": "squared"}).document.model.method.name == "squared-c-svc"
    with pytest.raises(ValueError, match="does not apply"):
        Explored.of(X, y, {"loss": "squared", "nu": 0.5})


def test_one_class_needs_no_labels():
    document = Explored.of(A_POINTS, None, {"task": "one-class", "nu": 0.3}).document
    assert (len(document), document.model.nu, document.task.name) == (6, 0.3, "one-class")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"task": "ranking"}, "task must"),
        ({"gama": 1}, "no argument 'gama'"),
        ({"kernel": np.dot}, "function"),
    ],
)
def test_a_bad_argument_is_named(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        svmgui.explore(A_POINTS, WORDS, **options)


def test_the_window_is_freed():
    parts = []
    explored(
        lambda app: parts.extend(map(weakref.ref, (app.window, app.workspace.document))), A_POINTS, WORDS
    )
    gc.collect()
    assert [part() for part in parts] == [None, None]


@pytest.fixture
def usual_interrupts():
    """A process that was started in the background ignores them."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("usual_interrupts")
def test_an_interrupt_is_raised_and_the_edits_are_kept_for_recovery():
    def edit_and_interrupt():
        (app := Driver(Window.opened[-1])).click((5, 4))
        app.finish()
        signal.raise_signal(signal.SIGINT)

    QTimer.singleShot(0, edit_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        svmgui.explore(A_POINTS, WORDS)
    assert not Window.opened and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert [
        [path.name for path in slot.files()] for slot in slots.abandoned(autosave.recovery_folders())
    ] == [["work.json"]]


CLOSING_AT_ONCE = """
from PySide6.QtCore import QTimer
from svmgui.qt.shell.window import Window
Window.show = lambda window: QTimer.singleShot(0, window.close)
"""


def test_beside_another_binding_of_qt_the_window_gets_a_process_of_its_own(monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CLOSING_AT_ONCE, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), *sys.path]))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setitem(sys.modules, "PyQt6", None)
    monkeypatch.setattr("pyqtgraph.Qt.QT_LIB", "PyQt6")
    X, y = launch.explore_points(A_POINTS, WORDS, {})
    assert (X.tolist(), y.tolist()) == (np.asarray(A_POINTS).tolist(), WORDS)
