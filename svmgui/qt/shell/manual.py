"""The manual, from resources/docs, with a table of shortcuts made from the real actions."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from svmgui.locate import resource
from svmgui.qt.plane.hints import key_rows
from svmgui.qt.widgets.basic import described, row
from svmgui.qt.widgets.rich_text import RichText

_ORDER = (
    "guide",
    "window",
    "model",
    "plane",
    "kernels",
    "by-hand",
    "evaluation",
    "teaching",
    "downloads",
    "tables",
    "mathematics",
    "formats",
    "reference",
    "solver",
    "exactness",
    "architecture",
)


def shortcut_table(actions: Iterable[QAction]) -> str:
    rows = [
        (
            ", ".join(
                f"`{keys.toString(QKeySequence.SequenceFormat.NativeText)}`" for keys in action.shortcuts()
            ),
            action.statusTip(),
        )
        for action in actions
        if action.shortcuts()
    ]
    tables = ("\n".join(f"| {keys} | {meaning} |" for keys, meaning in part) for part in (key_rows(), rows))
    head = "| Keys | Action |\n|---|---|"
    return "# Shortcuts\n\n## On the plane\n\n{0}\n{1}\n\n## Anywhere\n\n{0}\n{2}\n".format(head, *tables)


def _pages(actions: Iterable[QAction]) -> list[tuple[str, str]]:
    """Each page's name in links, and its text."""
    pages = [(f"{name}.md", resource("docs", f"{name}.md").read_text("utf-8")) for name in _ORDER]
    pages.insert(1, ("shortcuts", shortcut_table(actions)))
    return pages


class Section(NamedTuple):
    """A heading in the manual."""

    page: int
    page_title: str
    heading: int  # its position among the page's headings
    title: str


def sections(actions: Iterable[QAction]) -> Iterator[Section]:
    for page, (_, text) in enumerate(_pages(actions)):
        prose = re.sub(r"(?ms)^```.*?^```", "", text)
        titles = [re.sub("[`$*]", "", title) for title in re.findall(r"(?m)^#+ (.+)", prose)]
        yield from (Section(page, titles[0], at, title) for at, title in enumerate(titles))


class Manual(QDialog):
    """The window that shows the manual."""

    def __init__(self, parent: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(parent)
        self.setWindowTitle("svmgui manual")
        self._names, self._texts = zip(*_pages(actions), strict=True)
        self.contents = described(QListWidget(), "Contents")
        self.contents.setMaximumWidth(190)
        self.contents.setSpacing(2)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._texts])
        self.page = RichText("Manual page", resource("docs"))
        self.contents.currentRowChanged.connect(self._show_page)
        self.page.anchorClicked.connect(self._follow_link)
        self.setLayout(row(self.contents, self.page, margin=8))
        self.resize(940, 660)
        self.contents.setCurrentRow(0)

    def show_section(self, section: Section) -> None:
        self.contents.setCurrentRow(section.page)
        document = self.page.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        heading = [block for block in blocks if block.blockFormat().headingLevel()][section.heading]
        top = document.documentLayout().blockBoundingRect(heading).top()
        document.size()  # lays out the rest, or the scroll bar would end too early
        self.page.verticalScrollBar().setValue(round(top))

    def _show_page(self, at: int) -> None:
        self.page.show_text(self._texts[at], markdown=True)
        self.page.verticalScrollBar().setValue(0)

    def _follow_link(self, link: QUrl) -> None:
        if link.path() in self._names:
            self.contents.setCurrentRow(self._names.index(link.path()))
