"""Help > Log."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from svmgui.log import log_path, read_log
from svmgui.qt.widgets.basic import described, plain_label


class LogDialog(QDialog):
    """The log, to read or to copy into a report of a problem."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("svmgui log")
        log = read_log().strip()
        self.text = described(QPlainTextEdit(readOnly=True), "Log")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setPlainText(log or "No problem has been recorded.")
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        place = plain_label(f"When you report a problem, send this text. It is in {log_path()}", wrap=True)
        place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        copy = buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(log))
        layout = QVBoxLayout(self)
        for part in (self.text, place, buttons):
            layout.addWidget(part)
        place.setVisible(bool(log))
        copy.setVisible(bool(log))
        self.resize(760, 460)
