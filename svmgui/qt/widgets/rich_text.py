"""Read-only HTML or Markdown in which $…$ is a formula, and $$…$$ is one on a line of its own."""

import re
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QPalette, QResizeEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser, QWidget

from svmgui.lessons.captions import FORMULA, formula_in
from svmgui.qt.widgets import formulas
from svmgui.qt.widgets.worker import Worker
from svmgui.scene.text.words import shortened, unbroken

_MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_FORMULA_SIZE = 1.3  # mathematical type looks smaller than the text around it
_PICTURE = "\ufffc"
_SPACE_IN_PLACE = re.compile(r"(\(−?[\d.]+,) (?=−?[\d.]+\))")  # as in (1, 2), which must stay on one line
_PROSE = re.compile(r"(?P<code>`+[^`]*`+|^    .*)|[^`\n]+", re.MULTILINE)
_UNTITLED_IMAGE = re.compile(r"(?P<code>`[^`]*`)|(?<!\\)!\[\s*\](?=[(\[])")  # which Qt would drop


def tint(widget: QWidget, color: str, ground: bool = False) -> None:
    """Colour its text or its ground; the rest of its palette still follows the theme."""
    palette = QPalette()
    palette.setColor(widget.backgroundRole() if ground else widget.foregroundRole(), QColor(color))
    widget.setPalette(palette)


class FormulaDocument(QTextDocument):
    """A text with typeset formulas. It loads nothing but those, and pictures from the folder `pictures`."""

    pictures: Path | None = None
    color = "#000000"
    pixels = 13.0  # the size of the text
    room = 500  # the greatest width of a picture
    ratio = 1.0  # the device's pixel ratio
    gap = 0  # the least room between paragraphs

    def fill(self, text: str, markdown: bool) -> None:
        """Formulas that have not been typeset yet show as dots."""
        self.clear()  # also forgets pictures of another size or colour
        self._formulas: dict[str, str] = {}
        text = FORMULA.sub(lambda match: self._embedded(match, markdown), text)
        if markdown:
            text = _SPACE_IN_PLACE.sub("\\1\xa0", text)
            text = _PROSE.sub(lambda match: match["code"] or unbroken(match[0]), text)
            self.setMarkdown(_UNTITLED_IMAGE.sub(lambda match: match["code"] or "![image]", text), _MARKDOWN)
            (edit := QTextCursor(self)).beginEditBlock()  # or each change would lay its paragraph out again
            if not self.pictures:
                self._name_images()
            self._centre_formulas()
            self._space_blocks()
            edit.endEditBlock()
        else:
            self.setHtml(text)

    def _embedded(self, match: re.Match[str], markdown: bool) -> str:
        formula = formula_in(match)
        if not formula or not formulas.is_valid(formula):
            return match[0]
        shown, address = "…", f"{'display' if match['display'] else 'inline'}:{len(self._formulas)}"
        if formulas.is_ready(formula):
            self._formulas[address] = formula
            shown = f"![formula]({address})" if markdown else f'<img src="{address}" align="middle">'
        if match["display"]:
            return f"\n\n{shown}\n\n" if markdown else f'<p align="center">{shown}</p>'
        return shown

    def _name_images(self) -> None:
        """A Markdown image is never loaded, so words say what is missing."""
        italic = QTextCharFormat()
        italic.setFontItalic(True)
        cursor = QTextCursor(self)
        while not (cursor := self.find(_PICTURE, cursor)).isNull():
            image = cursor.charFormat().toImageFormat()
            if image.isValid() and image.name() not in self._formulas:
                words = image.stringProperty(QTextCharFormat.Property.ImageAltText).strip()
                name = ", ".join(filter(None, (words, shortened(image.name(), 60))))
                cursor.insertText(f"[Picture not in the lesson: {name}]", italic)

    def _centre_formulas(self) -> None:
        centred = QTextCharFormat()
        centred.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        cursor = QTextCursor(self)
        while not (cursor := self.find(_PICTURE, cursor)).isNull():
            if cursor.charFormat().toImageFormat().name().startswith("display:"):
                style = cursor.blockFormat()
                style.setAlignment(Qt.AlignmentFlag.AlignHCenter)
                cursor.setBlockFormat(style)
            cursor.mergeCharFormat(centred)

    def add_spoken_formulas(self) -> None:
        """Follow each formula with its words, unseen and of no width: Qt reads out no picture's own text."""
        unseen = QTextCharFormat()
        unseen.setForeground(Qt.GlobalColor.transparent)
        unseen.setProperty(QTextCharFormat.Property.FontPixelSize, 1)
        unseen.setFontLetterSpacing(1)  # percent; 0 would mean the usual spacing
        (edit := QTextCursor(self)).beginEditBlock()
        cursor = QTextCursor(self)
        while not (cursor := self.find(_PICTURE, cursor)).isNull():
            if formula := self._formulas.get(cursor.charFormat().toImageFormat().name()):
                cursor.clearSelection()
                cursor.insertText(formulas.in_words(formula), unseen)
        edit.endEditBlock()

    def _space_blocks(self) -> None:
        block = self.begin().next()
        while block.isValid():
            if (style := block.blockFormat()).headingLevel():
                style.setTopMargin(20)
                QTextCursor(block).setBlockFormat(style)
            elif style.topMargin() < self.gap and not (block.textList() or style.nonBreakableLines()):
                style.setTopMargin(self.gap)
                QTextCursor(block).setBlockFormat(style)
            block = block.next()

    def loadResource(self, kind: int, address: QUrl | str) -> QImage:
        address = QUrl(address)
        if formula := self._formulas.get(address.toString()):
            return formulas.picture(formula, self.pixels * _FORMULA_SIZE, self.color, self.room, self.ratio)
        if self.pictures and not (image := QImage(self.pictures / address.path())).isNull():
            width = round(min(image.width(), self.room) * self.ratio)
            image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(self.ratio)
            return image
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)  # with None, Qt would look for the file itself
        blank.fill(0)
        return blank


class RichText(QTextBrowser):
    """A read-only view of a text with formulas. It follows no link by itself."""

    source_text = ""
    _rendered_for: object = None

    def __init__(self, name: str, pictures: Path | None = None) -> None:
        super().__init__(openLinks=False)
        self._is_markdown, self._document = False, FormulaDocument(self)
        self._document.pictures = pictures
        self._document.setDocumentMargin(8)
        self.setDocument(self._document)
        self.worker = Worker()
        self.worker.done.connect(self._render)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)

    def show_text(self, text: str, markdown: bool = False) -> None:
        if text == self.source_text:
            return
        self.source_text, self._is_markdown = text, markdown
        if missing := formulas.missing_from(text):
            self.worker.submit(
                lambda checkpoint: formulas.typeset(missing, checkpoint, generated=not markdown)
            )
        self._render()

    def _render(self) -> None:
        document, scrolled = self._document, self.verticalScrollBar().value()
        document.color = self.palette().text().color().name()
        document.pixels = self.fontInfo().pixelSize()
        document.room, document.ratio = max(self.width() - 50, 50), self.devicePixelRatioF()
        document.fill(self.source_text, self._is_markdown)
        document.add_spoken_formulas()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        document.size()  # lays it out now, so that the old scroll position is in range
        self.verticalScrollBar().setValue(scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._rendered_for:
            self._rendered_for = self.width()
            self._render()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self.source_text:
            self._render()
