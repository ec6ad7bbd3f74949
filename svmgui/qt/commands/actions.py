"""Turn the table of commands into actions, menus and the toolbar, and keep them up to date."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from svmgui.qt.widgets.appearance import icon
from svmgui.scene.drawing.theme import Theme


class Toolbar(Enum):
    """The toolbar's groups, from the left."""

    DATA = auto()
    LESSONS = auto()
    PRESENT = auto()
    TOOLS = auto()
    CLASSES = auto()
    HISTORY = auto()
    VIEW = auto()
    SEARCH = auto()


class Kind(Enum):
    """What sort of thing search has found. Among equally good matches, they stand in this order."""

    PAGE = "Page"
    CONTROL = "Control"
    TOOL = "Tool"
    LAYER = "Layer"
    COMMAND = "Command"
    DATA = "Data set"
    LESSON = "Lesson"
    MANUAL = "Manual"


@dataclass(frozen=True, eq=False)
class Command:
    """One thing that the user can do, as menus, keys, the toolbar and search offer it."""

    text: str
    tip: str
    run: Callable[[], object]
    keys: str = ""  # alternatives are separated by "; "
    icon: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    visible: Callable[[], bool] | None = None  # for a command that applies only to some documents
    toolbar: Toolbar | None = None
    in_menu: bool = True  # if not, its keys and search still reach it
    kind: Kind = Kind.COMMAND
    keywords: tuple[str, ...] = ()  # other names, for search
    needs: str = ""  # ends the sentence "It needs …", which search shows while it is disabled or hidden

    @property
    def name(self) -> str:
        return self.text.replace("&", "").removesuffix("…")


@dataclass(frozen=True)
class Menu:
    """A titled list of entries. None is a separator; entries given as a function are made when it opens."""

    title: str
    entries: "Entries | Callable[[], Entries]"


Entries = Sequence[Command | Menu | None]


class _Toolbar(QToolBar):
    """In a narrow window, buttons give up their icons, and then their words, before any is cut off."""

    _ICONS, _WORDS = Qt.ToolButtonStyle.ToolButtonIconOnly, Qt.ToolButtonStyle.ToolButtonTextOnly
    _BOTH = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
    _STYLES = ((_BOTH, _BOTH), (_WORDS, _WORDS), (_WORDS, _ICONS), (_ICONS, _ICONS))  # (the others, tools)

    def __init__(self) -> None:
        super().__init__("Tools", movable=False, iconSize=QSize(18, 18))
        self._buttons: list[tuple[QToolButton, Toolbar]] = []
        self._fitted: object = None
        self.toggleViewAction().setVisible(False)

    def add(self, action: QAction, name: str, group: Toolbar) -> None:
        self.addAction(action)
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setAccessibleName(name)
        self._buttons.append((button, group))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().event(event)

    def _needed(self) -> int:
        widgets = (self.widgetForAction(action) for action in self.actions() if action.isVisible())
        return sum(widget.sizeHint().width() + 2 for widget in widgets) + 8

    def _fit(self) -> None:
        if self._fitted == (self.width(), self._needed()):
            return
        wordless = dict.fromkeys((Toolbar.HISTORY, Toolbar.VIEW), self._ICONS)
        for others, tools in self._STYLES:
            styles = wordless | {Toolbar.TOOLS: tools}
            for button, group in self._buttons:
                button.setToolButtonStyle(styles.get(group, others))
            if self._needed() <= self.width():
                break
        self._fitted = (self.width(), self._needed())


class Actions(dict[Command, QAction]):
    """Each command's QAction, with the menus and the toolbar that hold them."""

    def __init__(
        self, window: QMainWindow, menus: Sequence[Menu], widgets: Mapping[Toolbar, QWidget]
    ) -> None:
        self._window = window
        self.menus = [self._menu(menu) for menu in menus]
        for menu in self.menus:
            window.menuBar().addMenu(menu)
        self.toolbar = _Toolbar()
        window.addToolBar(self.toolbar)
        for group in Toolbar:
            if group is Toolbar.SEARCH:
                gap = QWidget()
                gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
                self.toolbar.addWidget(gap)
            elif group in (Toolbar.TOOLS, Toolbar.CLASSES, Toolbar.HISTORY):
                self.toolbar.addSeparator()
            if group in widgets:
                self.toolbar.addWidget(widgets[group])
                continue
            for command, action in self.items():
                if command.toolbar is group:
                    self.toolbar.add(action, command.name, group)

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
                if entry.in_menu:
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
        for command, action in self.items():
            if command.icon:
                action.setIcon(icon(command.icon, theme.ink))


def _action(command: Command, parent: QMenu) -> QAction:
    action = QAction(command.text, parent, checkable=command.checked is not None, iconVisibleInMenu=False)
    action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setStatusTip(command.tip)
    action.setToolTip(f"{command.tip} ({keys})" if keys else command.tip)
    action.setEnabled(command.enabled() if command.enabled else True)
    action.triggered.connect(lambda: command.run())
    return action
