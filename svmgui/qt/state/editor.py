"""The edited document. Every edit passes through here, and becomes one undo step."""

from dataclasses import replace
from types import TracebackType
from typing import Any

from PySide6.QtCore import QObject, Signal

from svmgui.document.document import Document
from svmgui.document.scaling import following_test_points
from svmgui.document.screen import Layer, Screen
from svmgui.document.screen_edits import after_edit, work_to_restore
from svmgui.lessons.locks import Control, Lock
from svmgui.qt.state.history import Change
from svmgui.qt.state.session import Session


class Gesture:
    """Many previews that become one undo step. Once it has ended, for any reason, it does nothing."""

    def __init__(self, editor: "Editor", text: str) -> None:
        self._editor, self.text = editor, text
        self.before, self.screen_before = editor.document, editor.screen

    @property
    def active(self) -> bool:
        return self._editor.gesture is self

    def preview(self, document: Document) -> None:
        if self.active and not document.same_as(self._editor.document) and self._editor.admit(document):
            self._editor.show(document)

    def end(self, keep: bool = True) -> None:
        if self.active:
            self._editor.end_gesture(keep)

    def __enter__(self) -> "Gesture":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.end(keep=kind is not GeneratorExit)


class Editor(QObject):
    """The open session. It applies every change of its document and its screen, and announces it."""

    document_changed = Signal()  # also for each preview
    screen_changed = Signal(bool)  # whether it was moved or zoomed
    starting = Signal()  # a gesture or an edit is about to change the document
    revealing = Signal(Change)  # the document has changed in a way that can put points out of sight
    opening = Signal()  # another session is in place, but not yet announced
    opened = Signal()
    settled = Signal()  # the history or the saved state has changed
    refused = Signal(object)  # the Lock that has kept something from happening

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.gesture: Gesture | None = None

    @property
    def document(self) -> Document:
        return self.session.document

    @property
    def screen(self) -> Screen:
        return self.session.screen

    def locked(self, lock: Lock) -> bool:
        return self.session.step is not None and lock in self.session.step.locks

    def offers(self, control: Control) -> bool:
        """A button that changes a setting belongs only in a step whose controls can change it back."""
        return self.session.step is None or control in self.session.step.controls

    def permit(self, lock: Lock) -> bool:
        """Whether that lock is open. If not, the user is told."""
        if self.locked(lock):
            self.refused.emit(lock)
        return not self.locked(lock)

    def admit(self, document: Document) -> bool:
        """Whether the step's locks let this be the document. If not, the user is told."""
        if lock := self.session.step and self.session.step.lock_against(document):
            self.refused.emit(lock)
        return not lock

    def open(self, session: Session) -> None:
        self.end_gesture()
        self.session = session
        session.screen = self._within_locks(session.screen)
        self.opening.emit()
        self.document_changed.emit()
        self.opened.emit()
        self.settled.emit()

    def apply(self, text: str, document: Document, reveals: bool = False, continues: bool = False) -> bool:
        """One edit, as one undo step; one that `continues` the last shares its step. False if locked."""
        self.end_gesture()
        if (rescaled := following_test_points(self.document, document)) is not document:
            document, reveals = rescaled, True
        if (admitted := self.admit(document)) and not document.same_as(self.document):
            screens = self.screen, after_edit(self.screen, self.document, document)
            change: Change[Session] = Change(text, self.document, document, reveals, screens=screens)
            self.session.history.record(change, continues)
            self._apply_change(change, document, continues)
        return admitted

    def switch(self, session: Session, continues: bool = False) -> bool:
        """Other data, as one undo step, which brings back the work with its view, its name and its file."""
        self.end_gesture()
        old, text = self.session, f"Load {session.name}"
        if not self.admit(session.document):
            return False
        if continues and old.history.ends_with(text) and old.path is None:
            old.saved = old.document if old.document.same_as(session.document) else session.document
            return self.apply(text, session.document, reveals=True, continues=True)
        session.history, session.put_aside, session.step = old.history, old.put_aside, old.step
        session.covered = old.unsaved
        if old.in_lesson:
            session.name = old.name
        old.history.record(Change(text, old.document, session.document, sessions=(old, session)))
        self.open(session)
        return True

    def begin(self, text: str) -> Gesture:
        self.end_gesture()
        self.gesture = Gesture(self, text)
        self.starting.emit()
        return self.gesture

    def end_gesture(self, keep: bool = True) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture is None:
            return
        screens = gesture.screen_before, self.screen
        if keep and not self.document.same_as(gesture.before):
            self.session.history.record(Change(gesture.text, gesture.before, self.document, screens=screens))
        else:
            self._put(gesture.before, undoing=screens)
        self.document_changed.emit()
        self.settled.emit()

    def undo(self) -> None:
        self.end_gesture()
        if (change := self.session.history.undo()) and change.sessions:
            self.open(change.sessions[0])
        elif change:
            self._apply_change(change, change.before, undoing=change.screens)

    def redo(self) -> None:
        self.end_gesture()
        if (change := self.session.history.redo()) and change.sessions:
            change.sessions[1].covered = self.session.unsaved
            self.open(change.sessions[1])
        elif change:
            self._apply_change(change, change.after)

    def _apply_change(
        self,
        change: Change,
        document: Document,
        continues: bool = False,
        undoing: tuple[Screen, Screen] | None = None,
    ) -> None:
        if not continues:
            self.starting.emit()
        self._put(document, undoing)
        if change.reveals:
            self.revealing.emit(change)
        self.document_changed.emit()
        self.settled.emit()

    def show(self, document: Document) -> None:
        """Without an undo step: for a gesture's previews."""
        self._put(document)
        self.document_changed.emit()

    def _put(self, document: Document, undoing: tuple[Screen, Screen] | None = None) -> None:
        """`undoing` holds the screens before and after the edit that this takes back."""
        restored = work_to_restore(self.screen, *undoing) if undoing else {}
        screen = after_edit(self.screen, self.document, document)
        self.session.screen = replace(screen, **restored) if restored else screen
        self.session.document = document

    def set_screen(self, **changes: Any) -> None:
        wanted = replace(self.screen, **changes)
        self.session.screen = self._within_locks(wanted)
        if self.screen is not wanted:
            self.refused.emit(Lock.SOLUTION)
        self.screen_changed.emit("bounds" in changes)

    def set_evaluation(self, **changes: Any) -> None:
        self.set_screen(evaluation=replace(self.screen.evaluation, **changes))

    def _within_locks(self, screen: Screen) -> Screen:
        reveals = self.locked(Lock.SOLUTION) and Layer.SOLUTION in screen.layers
        return replace(screen, layers=screen.layers - {Layer.SOLUTION}) if reveals else screen

    def set_layer(self, layer: Layer, shown: bool) -> None:
        self.set_screen(layers=self.screen.layers | {layer} if shown else self.screen.layers - {layer})
