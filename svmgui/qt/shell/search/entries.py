"""What search can find. It reads the registries, so a new view, command or lesson needs no line here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QRadioButton,
    QScrollArea,
    QWidget,
)

from svmgui.document import datasets
from svmgui.document.document import Document
from svmgui.lessons.library import built_in_lessons, title_of
from svmgui.qt.commands.actions import Command, Kind
from svmgui.qt.shell import manual
from svmgui.qt.shell.search.ranking import Index, Names
from svmgui.qt.shell.stage import Stage
from svmgui.qt.state.workspace import Workspace
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.registry import PAGES

# Who types "kernel" or "slack" more often wants the thing itself than a text about it.
_HANDICAPS = {Kind.LESSON: 1.5, Kind.MANUAL: 4.5}
_OBSTACLE_HANDICAP = 0.5
_MAX_RESULTS = 40


@dataclass(frozen=True, eq=False)
class Entry:
    """One thing that search can find, and the way there."""

    kind: Kind
    title: str
    description: str
    go: Callable[[], object]
    keywords: tuple[str, ...] = ()
    keys: str = ""
    obstacle: Callable[[], str] = lambda: ""  # why it cannot be used now; empty if it can


class Catalogue:
    """All the entries, and the answer to a query."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = sorted(entries, key=lambda entry: list(Kind).index(entry.kind))
        self._index = Index(
            (
                each,
                Names(
                    each.title,
                    each.keywords,
                    f"{each.description} {each.kind.value}",
                    _HANDICAPS.get(each.kind, 0),
                ),
            )
            for each in self.entries
        )

    def find(self, query: str) -> list[Entry]:
        """Best first. Before anything is typed, it offers the pages that apply."""
        if not query.strip():
            return [each for each in self.entries if each.kind is Kind.PAGE and not each.obstacle()]
        found = self._index.find(query)[:_MAX_RESULTS]
        found.sort(key=lambda match: match[0] + (_OBSTACLE_HANDICAP if match[1].obstacle() else 0))
        return [entry for _, entry in found]


def commands(actions: Mapping[Command, QAction]) -> Iterator[Entry]:
    def obstacle(command: Command) -> str:
        if actions[command].isEnabled() and actions[command].isVisible():
            return ""
        return f"It needs {command.needs}." if command.needs else "It does not apply now."

    for command, action in actions.items():
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        yield Entry(
            command.kind,
            command.name,
            command.tip,
            action.trigger,
            command.keywords,
            keys,
            partial(obstacle, command),
        )


def pages(stage: Stage, workspace: Workspace) -> Iterator[Entry]:
    """Each page, and the controls on it that its view names."""

    def obstacle(name: str, control: str = "") -> str:
        view = PAGES[name]
        document = workspace.document
        needs = view.control_needs(control, document) if view.applies(document) else view.needs
        return f"It needs {needs}." if needs else ""

    def open_at(name: str, control: str) -> None:
        stage.open_page(name)
        QApplication.sendPostedEvents()  # a new page's widgets are shown by posted events
        for widget in stage.findChildren(QWidget):
            if widget.isVisible() and widget.accessibleName().startswith(control):
                focus(widget)
                return

    for name, view in PAGES.items():
        assert isinstance(view.panel, Panel)
        why_not, place = partial(obstacle, name), view.panel.title
        yield Entry(
            Kind.PAGE,
            view.title,
            f"{place} panel · {view.tip}",
            partial(stage.open_page, name),
            (view.tab, *view.keywords),
            obstacle=why_not,
        )
        for control, keywords in view.findable_controls:
            go = partial(open_at, name, control)
            yield Entry(
                Kind.CONTROL,
                control,
                f"{place} panel · {view.title}",
                go,
                keywords,
                obstacle=partial(why_not, control),
            )


def data_sets(show: Callable[[Document, str], None]) -> Iterator[Entry]:
    def go(name: str) -> None:
        show(*datasets.ready_made(name))

    titles = {name: each.title for name, each in datasets.REAL_DATA.items()}
    titles |= {name: each.title for name, each in datasets.SHAPES.items()}
    for name, title in titles.items():
        yield Entry(Kind.DATA, title, "Show these data; Undo brings back yours", partial(go, name), (name,))


def lessons(start: Callable[[str], object]) -> Iterator[Entry]:
    for number, (name, path) in enumerate(built_in_lessons().items(), 1):
        yield Entry(
            Kind.LESSON,
            title_of(path),
            f"Start lesson {number}; your work is kept",
            partial(start, name),
            (name,),
        )


def manual_sections(actions: Iterable[QAction], show: Callable[[manual.Section], None]) -> Iterator[Entry]:
    for section in manual.sections(actions):
        yield Entry(
            Kind.MANUAL, section.title, f"Read about it in “{section.page_title}”", partial(show, section)
        )


def main_parts(widget: QWidget) -> list[QWidget]:
    """Where Tab stops in it, best first: a field comes before its slider and a button without words."""
    stops = [
        each
        for each in (widget, *widget.findChildren(QWidget))
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (isinstance(each, QRadioButton) and not each.isChecked())
    ]
    return sorted(stops, key=_is_secondary)


def _is_secondary(part: QWidget) -> bool:
    return isinstance(part, QAbstractSlider) or (isinstance(part, QAbstractButton) and not part.text())


def focus(widget: QWidget) -> None:
    """Scroll to it and give it the focus."""
    QApplication.sendPostedEvents()  # lays out what has just been shown
    stops = [each for each in main_parts(widget) if each.isVisible() and each.isEnabled()]
    if not stops:
        return
    target = stops[0]
    target.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # draws the focus ring
    target.setFocus(Qt.FocusReason.TabFocusReason)
    for area in target.window().findChildren(QScrollArea):
        if area.isAncestorOf(target):
            area.ensureWidgetVisible(target)
