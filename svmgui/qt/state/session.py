"""One open piece of work: the document, how it is viewed, its history and where it came from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from svmgui.document.document import Document
from svmgui.document.screen import Screen, screen_of
from svmgui.document.screen_checks import same_work
from svmgui.files.disk import FileProblem, Stamp, same_file
from svmgui.lessons.lesson import Step
from svmgui.qt.state.history import History

if TYPE_CHECKING:
    from svmgui.files.tables.choice import Choice
    from svmgui.files.tables.table import Table


@dataclass(frozen=True)
class Imported:
    """The table that a document was made from, so that other columns can be chosen."""

    path: Path
    table: "Table"
    choice: "Choice | None"  # None until the columns have been chosen


@dataclass(eq=False)
class Session:
    """One open piece of work: a document, its screen, its history and its file."""

    document: Document
    screen: Screen
    name: str
    saved: Document | None  # as it was when it was last safe to discard
    path: Path | None = None  # where Save writes
    imported: Imported | None = None
    put_aside: "Session | None" = None  # the user's own work, while this is a lesson's step
    history: "History[Session]" = field(default_factory=History)
    stamp: Stamp | None = None  # of `path`, when it was last read or written
    step: Step | None = None
    covered: tuple["Session", ...] = ()  # unsaved work that a switch of data sets left in the history
    saved_screen: Screen = field(init=False)  # as it was when it was last safe to discard

    def __post_init__(self) -> None:
        self.saved_screen = self.screen

    @classmethod
    def of(cls, document: Document, name: str, screen: Screen | None = None) -> "Session":
        return cls(document, screen or screen_of(document), name, saved=document)

    @property
    def source(self) -> "tuple[Table, Choice] | None":
        """The table that the document was made from, and how it was read."""
        imported = self.imported
        return (imported.table, imported.choice) if imported and imported.choice else None

    @property
    def in_lesson(self) -> bool:
        return self.put_aside is not None

    @property
    def own_work(self) -> "Session":
        return self.put_aside or self

    @property
    def modified(self) -> bool:
        """Whether closing it would lose an edit, or work on the pages. A lesson keeps its own progress."""
        if self.in_lesson:
            return False
        return self.document is not self.saved or not same_work(self.screen, self.saved_screen)

    @property
    def unsaved(self) -> tuple["Session", ...]:
        """All that would be lost with it, the oldest first."""
        return tuple(each for each in (*self.covered, self) if each.modified)

    def require_writable(self, path: Path) -> None:
        for each in (*self.own_work.covered, self.own_work):
            if each.imported and same_file(path, each.imported.path):
                raise FileProblem(
                    f"{path} is the imported file, which is never overwritten. Choose another name."
                )
