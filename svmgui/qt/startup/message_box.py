"""A message for a user who has no console, when there is no window either."""

import ctypes
import sys

from svmgui.qt.startup.display import check_display

_ERROR_ICON, _INFORMATION_ICON, _IN_FRONT = 0x10, 0x40, 0x10000  # flags of MessageBoxW


def show_message(text: str, is_error: bool) -> None:
    if sys.platform == "win32":  # the system's own box, since Qt may be what failed
        icon = _ERROR_ICON if is_error else _INFORMATION_ICON
        ctypes.windll.user32.MessageBoxW(None, text, "svmgui", icon | _IN_FRONT)
    else:
        _show_with_qt(text, is_error)


def _show_with_qt(text: str, is_error: bool) -> None:
    try:
        check_display()
    except OSError:  # only the log is left
        return
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QMessageBox

    if not QApplication.instance():
        QApplication(["svmgui"])
    if QApplication.platformName() != "offscreen":  # where nobody could close it
        box = QMessageBox(
            QMessageBox.Icon.Critical if is_error else QMessageBox.Icon.Information, "svmgui", text
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
