"""One open piece of work: the document, how it is viewed, its history and where it came from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from svmgui.document.model import Document
from svmgui.document.view import View, view_of
from svmgui.qt.state.history import History

if TYPE_CHECKING:
    from svmgui.files.tables.choice import Choice
    from svmgui.files.tables.table import Table


@dataclass(frozen=True)
class Imported:
    path: Path
    table: "Table"
    choice: "Choice | None"  # None until the columns have been chosen


@dataclass
class Session:
    document: Document
    view: View
    name: str
    saved: Document | None  # as it was when it was last safe to discard
    path: Path | None = None  # where Save writes
    imported: Imported | None = None
    put_aside: "Session | None" = None  # the user's own work, while this is a lesson's step
    history: History = field(default_factory=History)

    @classmethod
    def of(cls, document: Document, name: str, view: View | None = None) -> "Session":
        return cls(document, view or view_of(document), name, saved=document)

    @property
    def in_lesson(self) -> bool:
        return self.put_aside is not None

    @property
    def own_work(self) -> "Session":
        return self.put_aside or self

    @property
    def modified(self) -> bool:
        return self.document is not self.saved and not self.in_lesson
