"""Seeded random use of the whole window. For a long run: SVMGUI_ACTIONS=10000 pytest -s -k monkey"""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from svmgui.document import datasets, edits
from svmgui.lessons.library import built_in_lessons
from tests.qt.driver import (
    LEFT,
    MIDDLE,
    MOVE,
    NO_BUTTON,
    PLAIN,
    PRESS,
    RELEASE,
    RIGHT,
    answer,
    pick,
    press,
    type_into,
)

KEYS = """P P P S V E L O 1 2 3 G X N H W A B U F T T + - Del Esc Left Up Return Shift+Return PgDown PgUp
Shift+A Shift+S Shift+L Shift+T Ctrl+R Ctrl+W Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+A Ctrl+C Ctrl+V Ctrl+Left
Ctrl+0 Ctrl+1 Ctrl+2 Ctrl+3 Ctrl+4 Ctrl+5 F6 F5"""
MAX_POINTS = 250


@cache
def unusual_documents():
    """One of each kind that is not two columns."""
    rng = np.random.default_rng(0)
    X, labels = rng.normal(size=(14, 3)), np.arange(14) % 2
    return [
        *(edits.sample(datasets.real_data(name), 30) for name in datasets.REAL_DATA),
        edits.new(X[:, :1], labels),
        edits.new(X[:0], labels[:0]),
        edits.new(X.round(), labels, weights=rng.integers(3, size=14)),
        edits.new(X[:, :1], labels, matrix=X @ X.T),
        edits.new(None, labels, matrix=np.cos(X @ X.T)),
    ]


class Monkey:
    def __init__(self, app, seed, files):
        self.app, self.rng, self.files = app, np.random.default_rng(seed), files
        self.habits = [self.drag] * 8 + [self.key] * 8 + [self.setting] * 3 + [self.poke_panel] * 4
        self.habits += [self.choose, self.choose, self.choose_axis]

    def act(self):
        crowded = len(self.app.workspace.document) > MAX_POINTS
        (self.load if crowded or self.rng.random() < 0.03 else self.one_of(self.habits))()
        self.app.settle(slow_panels=False)

    def one_of(self, things):
        return things[self.rng.integers(len(things))]

    def spot(self, view):
        X = self.app.workspace.display.projection.places
        X = X[np.isfinite(X).all(axis=1)]
        if view is self.app.canvas and len(X) and self.rng.random() < 0.5:
            return view.pixel_of(self.one_of(X))
        return QPointF(*(self.rng.random(2) * view.size().toTuple()))

    def drag(self, view=None):
        app, view, button = (
            self.app,
            view or self.app.canvas,
            self.one_of([LEFT] * 6 + [RIGHT] * 3 + [MIDDLE]),
        )
        modifiers, spot = self.one_of([PLAIN] * 8 + [Qt.KeyboardModifier.ShiftModifier]), self.spot(view)
        app.mouse(MOVE, spot, view=view)
        app.mouse(PRESS, spot, button, modifiers, view)
        for _ in range(self.rng.integers(4)):
            spot += QPointF(*self.rng.normal(0, 40, 2))
            app.mouse(MOVE, spot, NO_BUTTON, modifiers, view)
            if self.rng.random() < 0.1:
                self.key()
        app.mouse(RELEASE, spot, button, modifiers, view)

    def key(self):
        self.app.window.activateWindow()
        QApplication.processEvents()
        keys = QKeySequence(self.one_of(KEYS.split()))[0]
        QTest.keyClick(self.app.canvas, keys.key(), keys.keyboardModifiers())

    def setting(self):
        controls = self.app.controls
        shown = [
            controls.kernel,
            controls.C,
            controls.gamma,
            controls.degree,
            controls.C_slider,
            controls.nu,
            controls.epsilon,
        ]
        widget = self.one_of([*shown, controls.hard, controls.soft, controls.penalize, controls.use_nu])
        if not (widget.isVisible() and widget.isEnabled()):
            return
        if widget is controls.kernel:
            pick(
                widget,
                self.one_of(
                    [name for name in map(widget.itemText, range(widget.count())) if "…" not in name] or [""]
                ),
            )
        elif widget is controls.C_slider:
            QTest.keyClick(
                widget, self.one_of([Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End])
            )
        elif widget in shown:
            type_into(widget, self.one_of(["0.01", "1", "2", "3", "8", "50", "0", "x"]), Qt.Key.Key_Return)
        else:
            press(widget)

    def choose(self):
        """A task, or the machine in focus."""
        tasks = self.app.controls.task.list
        if tasks.isVisible() and self.rng.random() < 0.6:
            QTest.keyClick(tasks, self.one_of([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        else:
            self.app.workspace.editor.set_screen(focus=int(self.rng.integers(4)))

    def choose_axis(self):
        canvas, plot = self.app.canvas, self.app.canvas.plot_rect
        title = self.one_of([QPointF(plot.center().x(), plot.bottom() + 30), QPointF(10, plot.center().y())])
        self.app.mouse(PRESS, title, LEFT)
        self.app.mouse(RELEASE, title, LEFT)
        for menu in canvas.findChildren(QMenu):
            if menu.isVisible():
                menu.setActiveAction(self.one_of([each for each in menu.actions()[:8] if each.text()]))
                QTest.keyClick(menu, Qt.Key.Key_Return)

    def poke_panel(self):
        panel = self.app.stage.panels.host.panel
        page = panel.page
        buttons = [*panel.findChildren(QAbstractButton), *self.app.canvas.findChildren(QAbstractButton)]
        buttons = [each for each in buttons if each.isVisible() and each.isEnabled()]
        buttons = [each for each in buttons if "…" not in each.text() + each.accessibleName()]  # a dialog
        if page.plots and page.plot.isVisible() and self.rng.random() < 0.5:
            self.drag(page.plot)
        elif buttons:
            press(self.one_of(buttons))

    def load(self):
        app, choice = self.app, self.rng.integers(7)
        app.workspace.editor.end_gesture()
        if choice == 0:
            app.window.teaching.start(self.one_of(list(built_in_lessons())[:7]))
            return
        if choice > 3:
            app.window.file_actions.show_data(self.one_of(unusual_documents()), "Unusual")
        elif choice == 1:
            if unsaved := app.workspace.editor.session.own_work.unsaved:
                app.expect(answer("Discard all" if len(unsaved) > 1 else "Discard"))
            app.window.file_actions.open(self.one_of(self.files))
        else:
            name = self.one_of(list(datasets.SHAPES))
            app.window.file_actions.show_data(datasets.generate(name, self.one_of([2, 12, 80])), name)
