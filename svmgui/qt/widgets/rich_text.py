"""Read-only HTML or Markdown in which $…$ is a formula."""

import re
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser

from svmgui.qt.widgets import formulas
from svmgui.qt.widgets.worker import Worker

_FORMULA = re.compile(r"(?P<code>`[^`]*`)|(?<!\\)\$(?=\S)(?P<formula>[^$]{1,500}?)(?<=\S)\$(?!\d)")
_MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_FORMULA_SIZE = 1.3  # mathematical type looks smaller than the text around it


class RichText(QTextBrowser):
    """It loads nothing but formulas, and pictures from `pictures`; it follows no link by itself."""

    source_text = ""

    def __init__(self, name: str, pictures: Path | None = None) -> None:
        super().__init__(openLinks=False)
        self._is_markdown, self._pictures = False, pictures
        self.worker = Worker()
        self.worker.done.connect(self._render)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(8)

    def show_text(self, text: str, markdown: bool = False) -> None:
        if text == self.source_text:
            return
        self.source_text, self._is_markdown = text, markdown
        wanted = [match["formula"] for match in _FORMULA.finditer(text) if match["formula"]]
        if missing := [formula for formula in wanted if not formulas.is_ready(formula)]:
            self.worker.submit(lambda checkpoint: formulas.typeset(missing, checkpoint), outdates=False)
        self._render()

    def _embedded(self, match: re.Match[str]) -> str:
        formula = match["formula"]
        if not formula or not formulas.is_valid(formula):
            return match[0]
        if not formulas.is_ready(formula):
            return "…"
        address = f"formula:{formula.encode().hex()}"
        return f"![formula]({address})" if self._is_markdown else f'<img src="{address}" align="middle">'

    def _render(self) -> None:
        document, scrolled = self.document(), self.verticalScrollBar().value()
        text = _FORMULA.sub(self._embedded, self.source_text)
        document.clear()  # also forgets pictures of another size or colour
        if self._is_markdown:
            document.setMarkdown(text, _MARKDOWN)
            self._centre_formulas()
            self._space_headings()
        else:
            document.setHtml(text)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        document.size()  # lays it out now, so that the old scroll position is in range
        self.verticalScrollBar().setValue(scrolled)

    def _centre_formulas(self) -> None:
        centred = QTextCharFormat()
        centred.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        cursor = QTextCursor(self.document())
        while not (cursor := self.document().find("\ufffc", cursor)).isNull():
            cursor.mergeCharFormat(centred)

    def _space_headings(self) -> None:
        block = self.document().begin().next()
        while block.isValid():
            if (style := block.blockFormat()).headingLevel():
                style.setTopMargin(20)
                QTextCursor(block).setBlockFormat(style)
            block = block.next()

    def loadResource(self, kind: int, address: QUrl | str) -> QImage:
        address, ratio, room = QUrl(address), self.devicePixelRatioF(), max(self.width() - 50, 50)
        if address.scheme() == "formula":
            formula = (
                bytes.fromhex(address.path()).decode()
                if re.fullmatch("(?:[0-9a-f]{2})+", address.path())
                else ""
            )
            if formulas.is_ready(formula):
                pixels = self.fontInfo().pixelSize() * _FORMULA_SIZE
                color = self.palette().text().color().name()
                return formulas.picture(formula, pixels, color, room, ratio)
        elif self._pictures and not (image := QImage(self._pictures / address.path())).isNull():
            image = image.scaledToWidth(
                round(min(image.width(), room) * ratio), Qt.TransformationMode.SmoothTransformation
            )
            image.setDevicePixelRatio(ratio)
            return image
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)  # with None, Qt would look for the file itself
        blank.fill(0)
        return blank

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self.property("rendered_width"):
            self.setProperty("rendered_width", self.width())
            self._render()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self.source_text:
            self._render()
