"""The theme as Qt needs it: a palette, icons, and the system's preference."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from svmgui.locate import resource
from svmgui.scene.drawing.theme import THEMES, Theme, blend

SYSTEM = "system"


def theme_named(name: str) -> Theme:
    if name in THEMES:
        return THEMES[name]
    hints = QApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        return THEMES["contrast"]
    return THEMES["dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"]


def apply_palette(theme: Theme) -> None:
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("fusion")  # the native styles ignore a palette
    role = QPalette.ColorRole
    palette = QPalette(QColor(blend(theme.window, theme.ink, 0.1 if theme.dark else 0)), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    colors = dict.fromkeys(texts, theme.ink) | dict.fromkeys(
        (role.Highlight, role.Accent, role.Link), theme.positive
    )
    colors |= dict.fromkeys((role.Base, role.ToolTipBase, role.HighlightedText), theme.paper)
    colors |= {role.AlternateBase: theme.wash(theme.ink, 0.035), role.PlaceholderText: theme.muted}
    for part, color in colors.items():
        palette.setColor(part, QColor(color))
    for part in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(blend(theme.window, theme.ink, 0.42)))
    if palette != QApplication.palette():
        QApplication.setPalette(palette)


@cache
def icon(name: str, color: str) -> QIcon:
    drawing = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", color.encode())
    pixmap = QPixmap(72, 72)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    return QIcon(pixmap)
