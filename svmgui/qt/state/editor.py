"""The edited document. Every edit passes through here, and becomes one undo step."""

from dataclasses import replace
from types import TracebackType
from typing import Any

from PySide6.QtCore import QObject, Signal

from svmgui.document.model import Document
from svmgui.document.view import Layer, View
from svmgui.qt.state.history import Change
from svmgui.qt.state.session import Session


class Gesture:
    """Many previews that become one undo step. Once it has ended, for any reason, it does nothing."""

    def __init__(self, editor: "Editor", text: str) -> None:
        self._editor, self.text, self.before = editor, text, editor.document

    @property
    def active(self) -> bool:
        return self._editor.gesture is self

    def preview(self, document: Document) -> None:
        if self.active and not document.same_as(self._editor.document):
            self._editor.show(document)

    def end(self, keep: bool = True) -> None:
        if self.active:
            self._editor.end_gesture(keep)

    def __enter__(self) -> "Gesture":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.end(keep=kind is not GeneratorExit)


class Editor(QObject):
    document_changed = Signal()  # also for each preview
    view_changed = Signal(bool)  # whether it was moved or zoomed
    starting = Signal()  # a gesture or an edit is about to change the document
    revealing = Signal(Change)  # the document has changed in a way that can put points out of sight
    opening = Signal()  # another session is in place, but not yet announced
    opened = Signal()
    settled = Signal()  # the history or the saved state has changed

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.gesture: Gesture | None = None

    @property
    def document(self) -> Document:
        return self.session.document

    @property
    def view(self) -> View:
        return self.session.view

    def open(self, session: Session) -> None:
        self.end_gesture()
        self.session = session
        self.opening.emit()
        self.document_changed.emit()
        self.opened.emit()
        self.settled.emit()

    def apply(self, text: str, document: Document, reveals: bool = False, continues: bool = False) -> None:
        """One edit, as one undo step; one that `continues` the last shares its step."""
        self.end_gesture()
        if not document.same_as(self.document):
            change = Change(text, self.document, document, reveals)
            self.session.history.record(change, continues)
            self._travel(change, document, continues)

    def begin(self, text: str) -> Gesture:
        self.end_gesture()
        self.gesture = Gesture(self, text)
        self.starting.emit()
        return self.gesture

    def end_gesture(self, keep: bool = True) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture is None:
            return
        changed = keep and not self.document.same_as(gesture.before)
        if changed:
            self.session.history.record(Change(gesture.text, gesture.before, self.document))
        self.show(self.document if changed else gesture.before)
        self.settled.emit()

    def undo(self) -> None:
        self.end_gesture()
        if change := self.session.history.undo():
            self._travel(change, change.before)

    def redo(self) -> None:
        self.end_gesture()
        if change := self.session.history.redo():
            self._travel(change, change.after)

    def _travel(self, change: Change, document: Document, continues: bool = False) -> None:
        if not continues:
            self.starting.emit()
        self.session.document = document
        if change.reveals:
            self.revealing.emit(change)
        self.document_changed.emit()
        self.settled.emit()

    def show(self, document: Document) -> None:
        """Without an undo step: for a gesture's previews."""
        self.session.document = document
        self.document_changed.emit()

    def set_view(self, **changes: Any) -> None:
        self.session.view = replace(self.view, **changes)
        self.view_changed.emit("bounds" in changes)

    def set_layer(self, layer: Layer, shown: bool) -> None:
        self.set_view(layers=self.view.layers | {layer} if shown else self.view.layers - {layer})
