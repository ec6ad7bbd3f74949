"""Use the window as a person does: with mouse and key events, reading what it shows."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QProgressDialog,
)

from svmgui.qt.state.session import Session
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.views.registry import pages_of

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
NO_BUTTON, PLAIN = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
PRESS, MOVE, RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease


def press(widget):
    assert widget.isVisible() and widget.isEnabled()
    spot = widget.rect().center()
    if isinstance(widget, QAbstractButton) and widget.inherits("QPushButton") is widget.inherits(
        "QToolButton"
    ):
        spot.setX(8)  # a check box or radio button ends with its text
    QTest.mouseClick(widget, LEFT, pos=spot)


def type_into(field, text, then=None):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, str(text))
    if then:
        QTest.keyClick(field, then)


def pick(box, start):
    """Choose a combo box's item with the arrow keys."""
    wanted = next(at for at in range(box.count()) if box.itemText(at).startswith(start))
    while box.currentIndex() != wanted:
        QTest.keyClick(box, Qt.Key.Key_Down if box.currentIndex() < wanted else Qt.Key.Key_Up)


def choose(menu, title):
    action = next(each for each in menu.actions() if each.text() == title)
    assert action.isEnabled()
    menu.popup(menu.parentWidget().mapToGlobal(menu.parentWidget().rect().center()))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def turn_to(editor, heading):
    """Click a tab of the lesson editor."""
    bar = editor.tabs
    at = next(at for at in range(bar.count()) if bar.tabText(at) == heading)
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(at).center())
    assert bar.currentIndex() == at
    QApplication.processEvents()


def answer(title, seen=None):
    def act(dialog):
        if seen is not None:
            seen.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
        press(
            next(
                each for each in dialog.findChildren(QAbstractButton) if each.text().replace("&", "") == title
            )
        )

    return act


def fill(*texts):
    def act(form):
        for field, text in zip(form.fields.values(), texts, strict=False):
            pick(field, text) if field.inherits("QComboBox") else type_into(field, text, Qt.Key.Key_Tab)
        answer("OK")(form)

    return act


def file(path):
    def act(dialog):
        assert isinstance(dialog, QFileDialog)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        # All at once: on Windows, Qt's own dialog selects each folder that a half-typed path names.
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)

    return act


class Controls:
    """The widgets of a set of model controls, by short names."""

    def __init__(self, controls):
        self.all = controls
        self.hard, self.soft, self.kernel = controls.margin.hard, controls.margin.soft, controls.kernel.list
        self.penalize, self.use_nu, self.sigma = (
            controls.penalize.box,
            controls.use_nu.box,
            controls.sigma.field,
        )
        for name, control in controls.parameters.items():
            setattr(self, name, control.field)
            setattr(self, f"{name}_slider", control.slider)

    def __getattr__(self, name):
        return getattr(self.all, name)


class Driver:
    def __init__(self, window):
        self.window, self.workspace, self.stage = window, window.workspace, window.stage
        self.canvas, self.controls = self.stage.canvas, Controls(self.stage.sidebar.controls)
        self._answers, self.errors, self._held = [], [], NO_BUTTON
        self._watch = QTimer(interval=5)
        self._watch.timeout.connect(self._look_for_dialog)
        self._watch.start()

    def expect(self, *answers):
        """Each answers one of the next dialogs."""
        self._answers += answers

    def _look_for_dialog(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog.property("answered"):
            return
        if isinstance(dialog, QProgressDialog) and not (
            self._answers and hasattr(self._answers[0], "for_progress")
        ):
            return
        dialog.setProperty("answered", True)
        QTimer.singleShot(0, lambda: self._answer(dialog))

    def _answer(self, dialog):
        try:
            assert self._answers, f"unexpected dialog: {getattr(dialog, 'text', dialog.windowTitle)()}"
            self._answers.pop(0)(dialog)
        except Exception as error:
            self.errors.append(error)
            dialog.reject()

    def finish(self):
        self._watch.stop()
        assert (self.errors, self._answers) == ([], [])

    def settle(self, slow_panels=True):
        """Until three rounds of events start no work; but something that plays never stops."""
        quiet = 0
        for _ in range(20):
            QApplication.processEvents()
            workers = list(Worker._all) if slow_panels else [self.workspace.fitter.worker]
            quiet = quiet + 1 if all(worker.idle for worker in workers) and self._views_are_told() else 0
            assert all(worker.wait(60) for worker in workers)
            if quiet == 3:
                break
        while self.stage.sidebar.results.is_due:
            QTest.qWait(5)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert not self.errors, self.errors

    def _views_are_told(self):
        """In a gesture, they are told on a timer."""
        return self.workspace.views.idle or self.workspace.editor.gesture is not None

    def load(self, document, view=None):
        """Without a screen of its own it leaves the panel open, as File > Open does."""
        session = Session.of(document, "Test", view)
        if view is None:
            session.screen = replace(session.screen, page=self.workspace.screen.page)
        self.workspace.editor.open(session)
        self.settle()

    def key(self, *sequences):
        for sequence in sequences:
            if QApplication.activeWindow() is not self.window:
                self.window.activateWindow()
                QApplication.processEvents()
            keys = QKeySequence(sequence)[0]
            QTest.keyClick(self.window.focusWidget() or self.canvas, keys.key(), keys.keyboardModifiers())
            if (
                self.window.isFullScreen()
            ):  # the offscreen platform's screen is 800 × 800, and no projector is
                self.window.showNormal()
                self.window.resize(1366, 700)
            self.settle()

    def action(self, name):
        return next(action for command, action in self.window.commands.items() if command.name == name)

    def menu(self, name):
        """Click the command in its menu. What is in no menu, such as a data set, is found by search."""
        if not any(command.name == name and command.in_menu for command in self.window.commands):
            assert self.find(name).title == name
            return
        action = self.action(name)
        menu = next(each for each in action.associatedObjects() if isinstance(each, QMenu))
        assert action.isEnabled()
        menu.popup(self.window.pos())
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def find(self, words, go=True):
        """Type into search, and take the first result. Returns it."""
        self.key("Ctrl+K")
        search = self.window.search
        assert self.window.focusWidget() is search.field
        QTest.keyClicks(search.field, words)
        first = search.found[0]
        if go:
            self.key("Return")
        return first

    def press(self, widget):
        press(widget)
        self.settle()

    def enter(self, field, text):
        assert field.isVisible()
        type_into(field, text, Qt.Key.Key_Return)
        self.settle()

    def pick(self, box, start):
        pick(box, start)
        self.settle()

    def new(self):
        """File > New, discarding whatever is unsaved."""
        if unsaved := self.workspace.editor.session.unsaved:
            self.expect(answer("Discard" if len(unsaved) == 1 else "Discard all"))
        self.key("Ctrl+N")

    def ready_made(self, title, size_steps=0, noise_steps=0):
        """Click its thumbnail, move the sliders to the right, and put the thumbnails away."""
        self.key("Ctrl+D")
        gallery = self.window.gallery
        (item,) = gallery.list.findItems(title, Qt.MatchFlag.MatchExactly)
        gallery.list.scrollToItem(item)
        QTest.mouseClick(gallery.list.viewport(), LEFT, pos=gallery.list.visualItemRect(item).center())
        for slider in [gallery.size_slider] * size_steps + [gallery.noise] * noise_steps:
            QTest.keyClick(slider, Qt.Key.Key_Right)
        self.press(gallery.done)

    def task(self, title):
        self.pick(self.controls.task.list, title)

    def panel(self, title, page=None):
        host = next(host for host in self.stage.panels.hosts if host.tab.title == title)
        if not host.isVisible():
            self.key(f"Ctrl+{self.stage.panels.hosts.index(host) + 1}")
        if page:
            document, panel = self.workspace.document, host.panel
            view = next(view for view in pages_of(host.tab) if view.title_for(document) == page)
            if panel.view is not view:
                self.press(next(each for each in panel.tabs.buttons() if each.text() == (view.tab or page)))
            if panel.view is not view:
                self.press(panel.subtabs.button(pages_of(host.tab).index(view)))
            self.settle()
        return host.panel.page

    def mouse(self, kind, place, button=NO_BUTTON, modifiers=PLAIN, view=None):
        view = view or self.canvas
        pixel = place if isinstance(place, QPointF) else view.pixel_of(np.array(place, float))
        self._held = self._held | button if kind == PRESS else self._held & ~button
        event = QMouseEvent(kind, pixel, view.mapToGlobal(pixel), button, self._held, modifiers)
        QApplication.sendEvent(view.viewport(), event)

    def hover(self, place, view=None):
        self.mouse(MOVE, place, view=view)
        self.settle()

    def drag(self, *places, button=LEFT, modifiers=PLAIN, release=True, view=None):
        self.mouse(PRESS, places[0], button, modifiers, view)
        for place in places[1:]:
            self.mouse(MOVE, place, NO_BUTTON, modifiers, view)
        if release:
            self.mouse(RELEASE, places[-1], button, modifiers, view)
        self.settle()

    click = drag

    @property
    def points(self):
        return self.workspace.document.X.round(9).tolist()

    @property
    def function(self):
        shown = self.stage.sidebar.results
        return (shown.function.text() or shown.message.text()).replace("\xa0", " ")

    @property
    def results(self):
        """Every line, with the fold-out open."""
        self.stage.sidebar.results.fold.setChecked(True)
        return self.stage.sidebar.results.rows

    @property
    def notice(self):
        card = self.stage.notices.explanation
        return card.label.text() if card.isVisible() else ""

    @property
    def warning(self):
        card = self.stage.notices.warning
        return card.label.text() if card.isVisible() else ""

    @property
    def labels(self):
        return [shape.text for shape in self.canvas.figure.shapes if hasattr(shape, "text")]

    def math(self, page):
        return " ".join(self.panel("Theory", page).text.toPlainText().split())

    def table_row(self, number):
        model = self.panel("Table").table.model()
        rows = (
            [model.index(row, at).data() for at in range(model.columnCount())]
            for row in range(model.rowCount())
        )
        return next(row[1:] for row in rows if row[0] == str(number))
