"""The search field with its results, laid over the window's top right corner."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from svmgui.qt.shell.search.button import TIP, TITLE
from svmgui.qt.shell.search.entries import Catalogue, Entry
from svmgui.qt.widgets.basic import column, described, plain_label

_ROWS, _WIDTH_IN_LETTERS, _PADDING = 8, 80, 6
_STEPS: dict[int, int] = {
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_PageDown: _ROWS,
    Qt.Key.Key_PageUp: -_ROWS,
}
_LINES = (
    Qt.ItemDataRole.UserRole
)  # an item's title, its kind and keys, its second line, and whether it applies


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 2 * _PADDING)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        title, kind, second_line, applies = index.data(_LINES)
        palette, metrics, align = option.palette, option.fontMetrics, Qt.AlignmentFlag
        ink, muted = palette.text().color(), palette.placeholderText().color()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            tint = palette.accent().color()
            painter.fillRect(option.rect.adjusted(0, 0, 3 - option.rect.width(), 0), tint)
            tint.setAlphaF(0.13)
            painter.fillRect(option.rect, tint)
        box = option.rect.adjusted(2 * _PADDING, _PADDING, -_PADDING, -_PADDING)
        painter.setPen(muted)
        painter.drawText(box, align.AlignTop | align.AlignRight, kind)
        painter.drawText(
            box, align.AlignBottom, metrics.elidedText(second_line, Qt.TextElideMode.ElideRight, box.width())
        )
        font = painter.font()
        font.setBold(applies)
        painter.setFont(font)
        painter.setPen(ink if applies else muted)
        room = box.width() - metrics.horizontalAdvance(kind) - _PADDING
        painter.drawText(
            box, align.AlignTop, painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room)
        )
        painter.restore()


class SearchBox(QWidget):
    """Type, choose with the arrows, and go with Enter or a click. Escape or a click elsewhere closes it."""

    def __init__(self, window: QWidget, catalogue: Catalogue) -> None:
        super().__init__(window)
        self.catalogue = catalogue
        self.found: list[Entry] = []
        self._focus_before: QWidget = window
        self.field = described(QLineEdit(placeholderText=TITLE, maxLength=100), TITLE, TIP)
        self.field.setTextMargins(4, 3, 4, 3)
        self.list = QListWidget()
        self.list.setAccessibleName("Search results")
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setItemDelegate(_TwoLines(self.list))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFocusProxy(self.field)
        self.note = plain_label(wrap=True)  # that nothing was found, or why the chosen entry cannot be used
        self.note.setMargin(_PADDING)
        self._column = column(self.field, self.list, self.note, margin=_PADDING)
        self.setLayout(self._column)
        self.field.textEdited.connect(self._find)
        self.list.itemClicked.connect(self._go)
        self.field.installEventFilter(self)
        window.installEventFilter(self)
        self.hide()

    def open(self) -> None:
        if not self.isVisible():
            self._focus_before = self.window().focusWidget() or self.window()
            self.field.clear()
            self.show()
            self.raise_()
            self._find()
        self.window().activateWindow()
        self.field.setFocus()
        self.field.selectAll()

    def _dismiss(self) -> None:
        self._focus_before.setFocus()  # first, or hiding would pass the focus on like Tab
        self.hide()

    def _find(self) -> None:
        self.found = self.catalogue.find(self.field.text())
        self.list.clear()
        for entry in self.found:
            obstacle = entry.obstacle()
            kind = " · ".join(filter(None, (entry.keys, entry.kind.value)))
            second_line = obstacle or entry.description
            item = QListWidgetItem(f"{entry.title}, {kind}. {second_line}", self.list)  # as it is spoken
            item.setData(_LINES, (entry.title, kind, second_line, not obstacle))
        self.list.setVisible(bool(self.found))
        self._say("" if self.found else "Nothing has this name. Try fewer words, or another name.")
        self._choose(0)

    def _choose(self, at: int) -> None:
        if self.found:
            self.list.setCurrentRow(min(max(at, 0), len(self.found) - 1))
            self._announce(self.list.currentItem().text())

    def _say(self, note: str) -> None:
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self._place()
        if note:
            self._announce(note)

    def _announce(self, text: str) -> None:
        """The focus stays in the field, so a screen reader would not notice the list by itself."""
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.field, text))

    def _go(self) -> None:
        if not self.found:
            return
        entry = self.found[self.list.currentRow()]
        if obstacle := entry.obstacle():
            self._say(f"{entry.title} cannot be used now. {obstacle}")
        else:
            self._dismiss()
            entry.go()

    def _place(self) -> None:
        window, top = self.window(), 4 * _PADDING
        width = min(_WIDTH_IN_LETTERS * self.fontMetrics().averageCharWidth(), window.width() - 2 * _PADDING)
        if self.found:
            row = self.list.sizeHintForRow(0)
            self.list.setFixedHeight(row * min(len(self.found), _ROWS, max(window.height() // row - 3, 1)))
        self._column.activate()
        height = max(self._column.totalHeightForWidth(width), self._column.totalMinimumSize().height())
        self.setGeometry(window.width() - width - _PADDING, top, width, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self.field:
            if event.type() == QEvent.Type.Resize and self.isVisible():
                self._place()
        elif event.type() == QEvent.Type.FocusOut and self.window().focusWidget() is not self.field:
            self.hide()
        elif isinstance(event, QKeyEvent) and event.key() in (
            *_STEPS,
            Qt.Key.Key_Escape,
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
        ):
            event.accept()  # as a ShortcutOverride, this keeps the key from the window's commands
            if event.type() == QEvent.Type.KeyPress:
                self._press(event.key())
            return True
        return False

    def _press(self, key: int) -> None:
        if key in _STEPS:
            self._choose(self.list.currentRow() + _STEPS[key])
        elif key == Qt.Key.Key_Escape:
            self._dismiss()
        else:
            self._go()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().placeholderText().color())
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
