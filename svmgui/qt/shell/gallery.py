"""The ready-made data as thumbnails, with live sliders for a shape's size and noise."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from svmgui.document import datasets, edits
from svmgui.document.document import Document, Recipe
from svmgui.qt.shell.thumbnails import thumbnail
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, button, column, described, holder, plain_label, row
from svmgui.qt.widgets.value_slider import ValueSlider

ShowData = Callable[[Document, str, bool], None]
"""Takes the data, their name, and whether this continues the last switch."""

_SIZES = (
    4,
    6,
    8,
    10,
    14,
    20,
    30,
    40,
    50,
    60,
    80,
    100,
    150,
    200,
    300,
    500,
    700,
    1_000,
    2_000,
    5_000,
    10_000,
    20_000,
)
_NOISE_STEP, _MAX_NOISE = 0.025, 1.5
_SIDE = 78
_NAME = Qt.ItemDataRole.UserRole


class Gallery(QWidget):
    """The list of ready-made data, with the controls of a generated shape."""

    finished = Signal()

    def __init__(self, workspace: Workspace, show_data: ShowData) -> None:
        super().__init__()
        self._workspace, self._show_data = workspace, show_data
        self._drawn_for: object = None
        self.list = described(QListWidget(), "Ready-made data", "Undo brings back what you had")
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setWordWrap(True)
        self.list.setMinimumHeight(60)
        for name, each in (datasets.SHAPES | datasets.REAL_DATA).items():
            item = QListWidgetItem(each.title, self.list)
            item.setData(_NAME, name)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.size_slider = self._slider("Size", "How many points the shape has", len(_SIZES) - 1)
        self.noise = self._slider(
            "Noise", "The deviation added to each point", round(_MAX_NOISE / _NOISE_STEP)
        )
        self._values = plain_label(), plain_label()
        self.again = button("Shuffle", "Draw other points of the same shape", self._shuffle)
        self.done = button("Done", "Put the thumbnails away", self.finished.emit)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for line, (slider, value) in enumerate(
            zip((self.size_slider, self.noise), self._values, strict=True)
        ):
            for at, widget in enumerate((plain_label(slider.accessibleName()), slider, value)):
                grid.addWidget(widget, line, at)
        self._shape = holder(
            row(grid, self.again)
        )  # under the list, so that no thumbnail moves when it shows
        heading = row(plain_label("Data sets"), STRETCH, self.done)
        self.setLayout(column(heading, self.list, self._shape, margin=8))
        workspace.editor.document_changed.connect(self._follow)
        workspace.display.restyled.connect(self._follow)

    def _slider(self, name: str, tip: str, most: int) -> ValueSlider:
        slider = ValueSlider(name, tip)
        slider.setMaximum(most)
        slider.setPageStep(3)
        slider.valueChanged.connect(self._slide)
        return slider

    def minimumSizeHint(self) -> QSize:
        return QSize(200, super().minimumSizeHint().height())

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._spread()

    def _spread(self) -> None:
        """As many columns as fit, which share the width."""
        side = max(self.list.iconSize().width(), 1)
        room = self.list.width() - self.list.verticalScrollBar().sizeHint().width() - 8
        columns = max(int(room / (1.12 * side)), 1)
        self.list.setGridSize(QSize(room // columns, side + 2 * self.list.fontMetrics().height() + 6))

    def _choose(self, item: QListWidgetItem) -> None:
        document, title = datasets.ready_made(item.data(_NAME))
        if not document.same_as(self._workspace.document):
            self._show_data(document, title, False)

    def _slide(self) -> None:
        if recipe := self._workspace.document.recipe:
            if self.sender() is self.noise:
                self._generate(recipe._replace(noise=round(self.noise.value() * _NOISE_STEP, 3)))
            else:
                self._generate(recipe._replace(size=_SIZES[self.size_slider.value()]))

    def _shuffle(self) -> None:
        if recipe := self._workspace.document.recipe:
            self._generate(recipe._replace(seed=recipe.seed + 1))

    def _generate(self, recipe: Recipe) -> None:
        """With the model and the share of test points that the user has set meanwhile."""
        old = self._workspace.document
        document = replace(datasets.generate(*recipe), settings=old.settings)
        document = edits.hold_out(document, float(old.held_out.mean())) if old.held_out.any() else document
        self._show_data(document, datasets.SHAPES[recipe.name].title, True)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        self._draw()
        recipe = self._workspace.document.recipe
        self._shape.setVisible(recipe is not None)
        if recipe is None:
            return
        places = int(np.abs(np.subtract(_SIZES, recipe.size)).argmin()), round(recipe.noise / _NOISE_STEP)
        texts = f"{recipe.size:,}", f"{recipe.noise:g}"
        for slider, label, place, text in zip(
            (self.size_slider, self.noise), self._values, places, texts, strict=True
        ):
            with QSignalBlocker(slider):
                slider.setValue(place)
            slider.set_value_text(text)
            label.setText(text)
            label.setFixedWidth(self.fontMetrics().horizontalAdvance("20,000") + 4)

    def _draw(self) -> None:
        theme = self._workspace.theme
        if self._drawn_for == theme:
            return
        self._drawn_for, side = theme, round(_SIDE * theme.scale**0.7)
        font = self.font()
        font.setPixelSize(round(self.fontInfo().pixelSize() * 0.88))
        self.list.setFont(font)
        self.list.setIconSize(QSize(side, side))
        self._spread()
        for item in map(self.list.item, range(self.list.count())):
            picture = thumbnail(
                datasets.ready_made(item.data(_NAME))[0], theme, side, self.devicePixelRatioF()
            )
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)
            item.setIcon(icon)
