"""Undo, as snapshots on a QUndoStack, within a limit on steps and on memory."""

import sys
from dataclasses import dataclass, fields, replace
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtGui import QUndoCommand, QUndoStack

from svmgui.document.document import Document
from svmgui.document.screen import Screen

MAX_STEPS = 1_000
MAX_BYTES = 200_000_000
Work = TypeVar("Work")  # the open piece of work, which a switch of data sets replaces


@dataclass(frozen=True)
class Change(Generic[Work]):
    """One undo step: the document before and after it."""

    text: str
    before: Document
    after: Document
    reveals: bool = False  # it can put points out of sight, so the view may follow it
    sessions: tuple[Work, Work] | None = None  # before and after a switch of data sets
    screens: tuple[Screen, Screen] | None = None  # before and after an edit, which can take work from them

    @property
    def size(self) -> int:
        parts = (
            (getattr(self.before, part.name), getattr(self.after, part.name)) for part in fields(Document)
        )
        size = sum(max(_bytes_of(old), _bytes_of(new)) for old, new in parts if old is not new)
        if self.sessions and self.before.texts is not None:  # other edits share the texts themselves
            size += sum(map(sys.getsizeof, self.before.texts))
        return size


def _bytes_of(part: object) -> int:
    return part.nbytes if isinstance(part, np.ndarray) else 0


class _Command(QUndoCommand):
    def __init__(self, change: Change) -> None:
        super().__init__(change.text)
        self.change, self.size = change, change.size


class History(Generic[Work]):
    """The undo steps of one piece of work."""

    def __init__(self) -> None:
        self.stack = QUndoStack()
        self.stack.setUndoLimit(MAX_STEPS)
        self._size = 0  # at least what the stack holds

    def _command(self, index: int) -> _Command:
        command = self.stack.command(index)
        assert isinstance(command, _Command)
        return command

    def ends_with(self, text: str) -> bool:
        return self.stack.undoText() == text and not self.stack.canRedo()

    def record(self, change: Change[Work], continues: bool = False) -> None:
        """A change that `continues` the last one, as a held key does, shares its step."""
        if continues and self.ends_with(change.text):
            last = self._command(self.stack.index() - 1)
            self._size -= last.size
            first, latest = last.change.screens, change.screens
            screens = (first[0], latest[1]) if first and latest else None
            last.change = replace(last.change, after=change.after, screens=screens)
        else:
            self.stack.push(last := _Command(change))
        last.size = last.change.size
        self._size += last.size
        if self._size > MAX_BYTES:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        kept: list[Change[Work]] = []
        self._size = 0
        for index in reversed(range(self.stack.count())):
            command = self._command(index)
            if kept and self._size + command.size > 0.8 * MAX_BYTES:
                break
            kept.append(command.change)
            self._size += command.size
        self.stack.clear()
        for change in reversed(kept):
            self.stack.push(_Command(change))

    def undo(self) -> Change[Work] | None:
        if not self.stack.canUndo():
            return None
        self.stack.undo()
        return self._command(self.stack.index()).change

    def redo(self) -> Change[Work] | None:
        if not self.stack.canRedo():
            return None
        self.stack.redo()
        return self._command(self.stack.index() - 1).change
