"""Turn the table of commands into actions, menus and the toolbar, and keep them up to date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar

from svmgui.qt.widgets.appearance import icon
from svmgui.scene.drawing.theme import Theme


class Toolbar(Enum):
    """The toolbar's groups, from the left."""

    TOOLS = auto()
    CLASSES = auto()
    VIEW = auto()
    HISTORY = auto()
    PRESENT = auto()


@dataclass(frozen=True, eq=False)
class Command:
    text: str
    tip: str
    run: Callable[[], object]
    keys: str = ""  # alternatives are separated by "; "
    icon: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    visible: Callable[[], bool] | None = None  # for a command that applies only to some documents
    toolbar: Toolbar | None = None

    @property
    def name(self) -> str:
        return self.text.replace("&", "").removesuffix("…")


@dataclass(frozen=True)
class Menu:
    """A None among the entries is a separator. Entries given as a function are made each time it opens."""

    title: str
    entries: "Entries | Callable[[], Entries]"


Entries = Sequence[Command | Menu | None]


class Actions(dict[Command, QAction]):
    def __init__(self, window: QMainWindow, menus: Sequence[Menu]) -> None:
        self._window = window
        self.menus = [self._menu(menu) for menu in menus]
        for menu in self.menus:
            window.menuBar().addMenu(menu)
        self.toolbar = QToolBar("Tools", movable=False, iconSize=QSize(18, 18))
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toolbar.toggleViewAction().setVisible(False)
        window.addToolBar(self.toolbar)
        for group in Toolbar:
            if self.toolbar.actions():
                self.toolbar.addSeparator()
            for command, action in self.items():
                if command.toolbar is group:
                    self.toolbar.addAction(action)
                    self.toolbar.widgetForAction(action).setAccessibleName(command.name)

    def _menu(self, menu: Menu) -> QMenu:
        widget = QMenu(menu.title, self._window)
        entries = menu.entries
        if callable(entries):
            widget.aboutToShow.connect(lambda: self._fill(widget, entries(), lasting=False))
        else:
            self._fill(widget, entries, lasting=True)
        return widget

    def _fill(self, menu: QMenu, entries: Entries, lasting: bool) -> None:
        menu.clear()
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Menu):
                menu.addMenu(self._menu(entry))
            else:
                action = _action(entry, menu)
                menu.addAction(action)
                if lasting:
                    self[entry] = action
                    self._window.addAction(action)  # its keys must work while the menus are hidden

    def follow(self) -> None:
        for command, action in self.items():
            if command.checked:
                action.setChecked(command.checked())
            if command.enabled:
                action.setEnabled(command.enabled())
            if command.visible:
                action.setVisible(command.visible())

    def restyle(self, theme: Theme) -> None:
        colors = {"positive": theme.positive, "negative": theme.negative}
        for command, action in self.items():
            if command.icon:
                action.setIcon(icon(command.icon, colors.get(command.icon, theme.ink)))


def _action(command: Command, parent: QMenu) -> QAction:
    action = QAction(command.text, parent, checkable=command.checked is not None, iconVisibleInMenu=False)
    action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setStatusTip(command.tip)
    action.setToolTip(f"{command.tip} ({keys})" if keys else command.tip)
    action.setEnabled(command.enabled() if command.enabled else True)
    action.triggered.connect(lambda: command.run())
    return action
