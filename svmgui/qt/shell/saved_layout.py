"""The open page and the panel's width, which are kept from run to run."""

import struct
from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtCore import QByteArray

from svmgui.document.screen import NO_PAGE
from svmgui.qt.widgets.dialogs import preference, preferences
from svmgui.scene.views.registry import PAGES

_USUAL_WIDTH = 430
_WIDTHS = range(200, 10_000)
_PAGES_BY_TAB = dict(enumerate(("points", "primal", "line", "lift", "gram", "errors")))  # as 2.0 counted them


@dataclass(frozen=True)
class SavedLayout:
    """How the user left the panel."""

    page: str = NO_PAGE
    panel_width: int = _USUAL_WIDTH  # in pixels, at the usual font

    @classmethod
    def read(cls) -> "SavedLayout":
        """Release 2.0 saved a "tab" and a "splitter", which count until a newer release has saved its own."""
        older = cls(_PAGES_BY_TAB.get(preference("tab", -1), NO_PAGE), _width_in_splitter())
        return cls(
            preference("page", older.page, (NO_PAGE, *PAGES)),
            preference("panel_width", older.panel_width, _WIDTHS),
        )

    def write(self) -> None:
        saved = preferences()
        saved.setValue("page", self.page)
        saved.setValue("panel_width", self.panel_width)


def _width_in_splitter() -> int:
    """A QSplitter's state begins with a marker, a version, the number of its parts, and their widths."""
    with suppress(struct.error):
        marker, _, parts, _, width = struct.unpack_from(">5i", preference("splitter", QByteArray()).data())
        if (marker, parts) == (0xFF, 2) and width in _WIDTHS:
            return int(width)
    return _USUAL_WIDTH
