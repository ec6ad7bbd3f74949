"""Undo, as snapshots on a QUndoStack, within a limit on steps and on memory."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QUndoCommand, QUndoStack

from svmgui.document.model import Document

MOST_STEPS = 1_000
MOST_BYTES = 200_000_000


@dataclass(frozen=True)
class Change:
    text: str
    before: Document
    after: Document
    reveals: bool = False  # it can put points out of sight, so the view may follow it

    @property
    def size(self) -> int:
        pairs = ((getattr(self.before, name), getattr(self.after, name)) for name in ("X", "y", "held_out"))
        return sum(max(old.nbytes, new.nbytes) for old, new in pairs if old is not new)


class _Command(QUndoCommand):
    def __init__(self, change: Change) -> None:
        super().__init__(change.text)
        self.change, self.size = change, change.size


class History:
    def __init__(self) -> None:
        self.stack = QUndoStack()
        self.stack.setUndoLimit(MOST_STEPS)
        self._size = 0  # at least what the stack holds

    def _command(self, index: int) -> _Command:
        command = self.stack.command(index)
        assert isinstance(command, _Command)
        return command

    def record(self, change: Change, continues: bool = False) -> None:
        """A change that `continues` the last one, as a held key does, shares its step."""
        if continues and self.stack.undoText() == change.text and not self.stack.canRedo():
            last = self._command(self.stack.index() - 1)
            last.change = replace(last.change, after=change.after)
            return
        self.stack.push(_Command(change))
        self._size += change.size
        if self._size > MOST_BYTES:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        kept: list[Change] = []
        self._size = 0
        for index in reversed(range(self.stack.count())):
            command = self._command(index)
            if self._size + command.size > 0.8 * MOST_BYTES:
                break
            kept.append(command.change)
            self._size += command.size
        self.stack.clear()
        for change in reversed(kept):
            self.stack.push(_Command(change))

    def undo(self) -> Change | None:
        if not self.stack.canUndo():
            return None
        self.stack.undo()
        return self._command(self.stack.index()).change

    def redo(self) -> Change | None:
        if not self.stack.canRedo():
            return None
        self.stack.redo()
        return self._command(self.stack.index() - 1).change
