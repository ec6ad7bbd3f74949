"""The import dialog's choices about the file itself: its direction, header and encoding."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from svmgui.files.tables.table import Layout
from svmgui.qt.widgets.basic import STRETCH, check_box, combo_box, row

_HEADERS = (("Header: guessed", None), ("With a header", True), ("Without a header", False))
_ENCODINGS = {
    "Encoding: guessed": None,
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "Western (1252)": "cp1252",
    "Central European (1250)": "cp1250",
    "Cyrillic (1251)": "cp1251",
    "Greek (1253)": "cp1253",
    "Turkish (1254)": "cp1254",
    "Hebrew (1255)": "cp1255",
    "Arabic (1256)": "cp1256",
    "Baltic (1257)": "cp1257",
    "Vietnamese (1258)": "cp1258",
    "Thai (874)": "cp874",
    "Chinese (GB18030)": "gb18030",
    "Chinese (Big5)": "cp950",
    "Japanese (932)": "cp932",
    "Korean (949)": "cp949",
    "Mac Roman": "mac-roman",
    "DOS (850)": "cp850",
}


class LayoutBar(QWidget):
    """The row of controls for a file's `Layout`."""

    changed = Signal()

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.transpose = check_box(
            "Samples are columns", "Turn the table over", lambda _: self.changed.emit()
        )
        self.header = combo_box("Header", "Whether the first row holds the columns' names", _HEADERS)
        self.encoding = combo_box("Encoding", "How the file's bytes are read as letters", _ENCODINGS.items())
        self.transpose.setChecked(layout.transposed)
        for box, value in ((self.header, layout.header), (self.encoding, layout.encoding)):
            box.setCurrentIndex(max(box.findData(value), 0))
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.activated.connect(lambda: self.changed.emit())
        self.setLayout(row(self.transpose, STRETCH, self.header, self.encoding))

    @property
    def chosen(self) -> Layout:
        return Layout(self.encoding.currentData(), self.transpose.isChecked(), self.header.currentData())
