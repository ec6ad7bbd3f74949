"""The classes as chips: the one that is pressed is what a click adds."""

import html
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from svmgui.document import edits
from svmgui.document.document import MAX_CLASSES
from svmgui.errors import UserError
from svmgui.qt.render.glyphs import sprite_of
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import described, row
from svmgui.scene.drawing.symbols import SYMBOLS
from svmgui.scene.text.words import shortened

_MAX_NAMED = 3  # of more classes, or of long names, only the one in hand shows its name
_MAX_LETTERS = 36  # shared by the names that show


class ClassChips(QWidget):
    """The toolbar's row of buttons, one for each class."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._state: object = None
        self.chips = [self._chip(label) for label in range(MAX_CLASSES)]
        self.add = described(QToolButton(autoRaise=True), "Add a class")
        self.add.setText("+")
        self.add.clicked.connect(self.add_class)
        layout = row(*self.chips, self.add)
        layout.setSpacing(0)
        self.setLayout(layout)
        for signal in (workspace.state_changed, workspace.display.restyled):
            signal.connect(self._follow)

    def _chip(self, label: int) -> QToolButton:
        chip = QToolButton(autoRaise=True)
        chip.setCheckable(True)
        chip.setIconSize(QSize(14, 18))
        chip.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        chip.customContextMenuRequested.connect(partial(self._offer, label))
        chip.clicked.connect(lambda: self._take(label))
        return chip

    def _take(self, label: int) -> None:
        self._state = None  # a second click must not leave the chip raised
        self._workspace.tool_state.set(label=label)

    def add_class(self) -> None:
        workspace = self._workspace
        if workspace.editor.apply("Add a class", edits.add_class(workspace.document)):
            self._take(len(workspace.document.classes) - 1)

    def _offer(self, label: int, place: QPoint) -> None:
        workspace, menu = self._workspace, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Rename…", partial(self._rename, label))
        menu.addAction(
            "Select its points",
            lambda: workspace.selection.select((workspace.document.labels == label).nonzero()[0]),
        )
        if len(workspace.document.classes) > 2:
            menu.addAction(
                "Remove, with its points",
                lambda: workspace.editor.apply(
                    "Remove a class", edits.remove_class(workspace.document, label)
                ),
            )
        menu.popup(self.chips[label].mapToGlobal(place))

    def _rename(self, label: int) -> None:
        document = self._workspace.document
        field = dialogs.text_field(document.classes[label])

        def rename() -> None:
            classes = (*document.classes[:label], field.text().strip(), *document.classes[label + 1 :])
            if not classes[label] or classes.count(classes[label]) > 1:
                raise UserError("Each class needs a name of its own")
            self._workspace.editor.apply("Rename", replace(document, classes=classes))

        dialogs.run(dialogs.Form(self.window(), "Rename the class", {"Name": field}, rename))

    def _follow(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        classes = document.class_names
        if self._state == (state := (classes, workspace.tool_state.label, workspace.theme)):
            return
        self._state = state
        if workspace.tool_state.label >= len(document.classes):
            self._take(0)
            return
        self.add.setVisible(0 < len(classes) < MAX_CLASSES)
        for label, chip in enumerate(self.chips):
            chip.setVisible(label < len(classes))
        all_named = len(classes) <= _MAX_NAMED and sum(map(len, classes)) <= _MAX_LETTERS
        letters = _MAX_LETTERS if all_named else _MAX_LETTERS // 2
        for label, (chip, name) in enumerate(zip(self.chips, classes, strict=False)):
            in_hand, color = label == workspace.tool_state.label, workspace.theme.of_label(label)
            chip.setChecked(in_hand)
            chip.setIcon(QIcon(sprite_of(4.0, SYMBOLS[label], 5.0, color, None, 0.0)))
            chip.setText(shortened(name, letters).replace("&", "&&"))
            named, style = in_hand or all_named, Qt.ToolButtonStyle
            chip.setToolButtonStyle(style.ToolButtonTextBesideIcon if named else style.ToolButtonIconOnly)
            described(
                chip,
                f"Class {name}",
                f"<p>Left-click adds class {html.escape(shortened(name))}. Right-click here for more.</p>",
            )
