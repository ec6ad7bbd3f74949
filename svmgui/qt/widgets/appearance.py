"""The theme as Qt needs it: a palette, icons, and the system's preference."""

from functools import cache

from PySide6.QtCore import QChildEvent, QEvent, QObject, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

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
    palette = QPalette(
        QColor(blend(theme.window, theme.ink, 0.04 if theme.dark else 0)), QColor(theme.window)
    )
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    colors = dict.fromkeys(texts, theme.ink) | dict.fromkeys(
        (role.Highlight, role.Accent, role.Link), theme.positive
    )
    colors |= dict.fromkeys((role.Base, role.ToolTipBase, role.HighlightedText), theme.paper)
    colors |= {role.AlternateBase: theme.wash(theme.ink, 0.035), role.PlaceholderText: theme.muted}
    colors[role.Mid] = blend(theme.window, theme.ink, 0.18 * theme.weight**3)
    for part, color in colors.items():
        palette.setColor(part, QColor(color))
    for part in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(blend(theme.window, theme.ink, 0.42)))
    if palette != QApplication.palette():
        QApplication.setPalette(palette)
        # A handle as dark as a button would be lost on its groove.
        palette.setColor(
            QPalette.ColorGroup.Normal, role.Button, QColor(theme.muted if theme.dark else theme.window)
        )
        QApplication.setPalette(palette, "QSlider")  # type: ignore[arg-type]


class _FontSharer(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        child = event.child() if isinstance(event, QChildEvent) and event.polished() else None
        if isinstance(child, QWidget) and child.isWindow():
            self.adopt(child)
        return False

    def adopt(self, window: QWidget) -> None:
        window.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)
        window.setFont(window.font() if window.testAttribute(Qt.WidgetAttribute.WA_SetFont) else QFont())
        window.installEventFilter(self)


def share_font(window: QWidget) -> None:
    """Its menus and dialogs, present and future, follow its font. Qt would give them the application's."""
    sharer = window.findChild(_FontSharer) or _FontSharer(window)
    window.installEventFilter(sharer)
    for child in window.findChildren(QWidget):
        if child.isWindow():
            sharer.adopt(child)
    QToolTip.setFont(window.font())


@cache
def icon(name: str, color: str) -> QIcon:
    drawing = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", color.encode())
    pixmap = QPixmap(72, 72)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    return QIcon(pixmap)
