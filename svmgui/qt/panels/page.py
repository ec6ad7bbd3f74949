"""The widget that shows any view. A view that has controls gets a subclass."""

from dataclasses import replace
from typing import Generic

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea, QBoxLayout, QProgressBar, QWidget

from svmgui.qt.panels.linked_text import LinkedText
from svmgui.qt.render.figure_view import FigureView
from svmgui.qt.state.view_runner import WORKING
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import STRETCH, button, column, described, holder, plain_label, row
from svmgui.qt.widgets.rich_text import tint
from svmgui.scene.drawing.marks import selection_marks
from svmgui.scene.drawing.shapes import Figure, Fill, Label
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import corners_of
from svmgui.scene.text.words import unbroken
from svmgui.scene.views.honesty import warning_for
from svmgui.scene.views.mathematics.markup import escaped
from svmgui.scene.views.view import Content, Result, Scene, Size, View
from svmgui.svm.arrays import Array

BLANK = Figure((0, 1, 0, 1))
_MIN_PLOT = (110, 110)  # pixels; a smaller figure shows nothing, so the page scrolls instead
_AXIS_HEIGHT, _LEGEND_HEIGHT = 40, 26  # pixels, about


class Page(QWidget, Generic[Result]):
    """From the top: any warning, `header`, the view's text, its plots, their caption, and `footer`.

    It veils an answer that is outdated, and shows the progress of long work. A subclass puts its controls
    into `header` and `footer`, shows the screen in them in `show_controls`, and writes the user's changes
    to the screen. It keeps no state that matters.
    """

    caption_lines = 2  # it keeps room for so many, so that a changing caption seldom resizes the plot

    def __init__(self, workspace: Workspace, view: View[Result]) -> None:
        super().__init__()
        self.workspace, self.view = workspace, view
        self.runner = workspace.views.runner(view)
        self.warning = plain_label(wrap=True)
        self.text = LinkedText(view.title, workspace)
        self.plots = [FigureView(plot.name, plot.with_axes, plot.with_legend) for plot in view.plots]
        self.caption = plain_label(wrap=True)
        self.progress = described(QProgressBar(textVisible=False), "Progress")
        self.cancel = button("Cancel", "Stop this work, or start it again", self._cancel_or_restart)
        self.header, self.footer = column(), row()
        self.plot_layout = row(*self.plots)
        self._plot_area = holder(self.plot_layout)
        self._lay_out()
        for plot in self.plots:
            plot.setMinimumSize(*_MIN_PLOT)
            plot.resized.connect(self._follow_room)
        if self.plots:
            self.plot.hovered.connect(lambda place: workspace.selection.point_at(*self.points_at(place)))
            self.plot.left.connect(workspace.selection.point_at)
        self.runner.changed.connect(self.redraw)
        workspace.selection.changed.connect(self._follow_selection)

    def _lay_out(self) -> None:
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.progress.setFixedHeight(4)
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self.plot_layout.setSpacing(0)
        self.footer.setSpacing(4)
        bottom = row(self.footer, STRETCH, self.cancel)
        bottom.setStretch(0, 1000)
        self.body = column(
            self.warning, self.header, self.text, self._plot_area, self.progress, self.caption, bottom
        )
        self.body.setSpacing(3)
        self.body.setStretchFactor(self.text, 1)
        self.body.setStretchFactor(self._plot_area, 1)
        self.setLayout(self.body)
        for widget in (self.warning, self.text, self.progress, self.cancel):
            widget.hide()
        self._plot_area.setVisible(bool(self.plots))
        self.caption.setVisible(bool(self.plots))

    @property
    def plot(self) -> FigureView:
        """The last plot, which is the one that shares the hover and the selection."""
        return self.plots[-1]

    @property
    def result(self) -> Result | None:
        """The one that is shown, which may be outdated."""
        return self.runner.answer.result if self.runner.answer else None

    @property
    def fresh_result(self) -> Result | None:
        """The one that is shown, unless it is veiled. Clicks act only on this."""
        return None if self.runner.outdated else self.result

    def show_controls(self) -> None:
        """Show the screen and `result` in the subclass's own widgets."""

    def content(self, result: Result, scene: Scene) -> Content:
        """What the view draws. A subclass may add what only the window has, such as an animation."""
        return self.view.draw(result, scene)

    def show_selection(self) -> None:
        """Mark the points that are under the mouse or selected."""
        if not self.plots:
            return
        selection, places = self.workspace.selection, self.plot.figure.places
        if places is None:
            self.plot.show_marks([])
        else:
            marks = selection_marks(places, 4.5, selection.points, selection.hover, self.workspace.theme)
            self.plot.show_marks(list(marks))

    def points_at(self, place: Array) -> list[int]:
        """Those that this place in the last plot stands for."""
        places = self.plot.figure.places
        point = None if places is None else self.plot.mapping.nearest(places, place)
        return [] if point is None else [point]

    def select_at(self, place: Array) -> None:
        self.workspace.selection.select(self.points_at(place)[:1])

    def room_of(self, plot: FigureView) -> Size:
        """The size for which the view draws into this plot."""
        return plot.plot_size

    def steady_room_of(self, plot: FigureView) -> Size:
        """About that size, whatever the axes take. A figure that chooses its titles by size needs this."""
        legend = _LEGEND_HEIGHT if self.view.plots[self.plots.index(plot)].with_legend else 0
        margins = (_AXIS_HEIGHT + legend) * self.workspace.theme.scale**0.8
        return plot.plot_size[0], max(plot.height() - margins, 1)

    def take_focus(self) -> None:
        """For its figure, its text or its table, rather than for a button."""
        areas = [area for area in self.findChildren(QAbstractScrollArea) if area.isVisible()]
        (areas[0] if areas else self).setFocus()

    def redraw(self) -> None:
        if not self.isVisible():
            return
        runner, theme = self.runner, self.workspace.theme
        self.show_controls()
        if runner.answer:
            scene = replace(runner.answer.scene, theme=theme)
            self._show_warning(warning_for(self.view, scene))
            self._show_content(self.content(runner.answer.result, scene))
        else:
            self._show_warning("")
            self._show_message(runner.message)
        self._hide_blank_plots()
        self.progress.setValue(int(100 * runner.progress))
        self.progress.setVisible(runner.working)
        self.cancel.setText("Restart" if runner.cancelled else "Cancel")
        self.cancel.setVisible(self.view.takes_long and (runner.working or runner.cancelled))
        self.show_selection()

    def _hide_blank_plots(self) -> None:
        """So that the reason stands at the top. Work that is under way leaves the layout as it is."""
        if any(plot.figure.shapes for plot in self.plots):
            self._plot_area.show()
        elif not self.runner.working:
            self._plot_area.hide()

    def _show_warning(self, warning: str) -> None:
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
        if warning:
            tint(self.warning, self.workspace.theme.warning)

    def _show_content(self, content: Content) -> None:
        theme, outdated = self.workspace.theme, self.runner.outdated
        self.text.setVisible(bool(content.text))
        if content.text:
            self.text.show_text(content.text)
            self.text.setEnabled(not outdated)
        captions = []
        for plot, drawing in zip(self.plots, content.drawings, strict=True):
            plot.setVisible(drawing is not None)
            figure = drawing(self.room_of(plot)) if drawing else BLANK
            captions.append(figure.caption)
            plot.show_figure(_veiled(figure, theme) if outdated and drawing else figure, theme)
        if self.plots:
            self._show_caption(WORKING if outdated else captions[-1])

    def _show_message(self, message: str) -> None:
        self.text.setVisible(not self.plots)
        self.text.setEnabled(True)
        if not self.plots:
            self.text.show_text(escaped(message))
        for plot in self.plots:
            plot.show_figure(BLANK, self.workspace.theme)
        if self.plots:
            self._show_caption(message)

    def _show_caption(self, caption: str) -> None:
        self.caption.setText(unbroken(caption))
        kept = self.caption_lines * self.caption.fontMetrics().lineSpacing()
        self.caption.setMinimumHeight(0)
        self.caption.setMinimumHeight(max(self.caption.heightForWidth(self.caption.width()), kept) + 2)

    def _cancel_or_restart(self) -> None:
        if self.runner.cancelled:
            self.runner.restart(self.workspace.views.scene(self.view))
        else:
            self.runner.cancel()

    def _follow_selection(self) -> None:
        if self.isVisible():
            self.show_selection()

    def _follow_room(self) -> None:
        if self.isVisible():
            self.workspace.views.show(self.view, self.room_of(self.plot) if self.plots else None)

    def hasHeightForWidth(self) -> bool:
        """So that it scrolls only below its least size; wrapped text would make that its usual size."""
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        tall, ways = self.height() > 0.88 * self.width(), QBoxLayout.Direction
        self.plot_layout.setDirection(ways.TopToBottom if tall else ways.LeftToRight)
        self._follow_room()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_room()

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.views.hide(self.view)


def _veiled(figure: Figure, theme: Theme) -> Figure:
    corners = corners_of(figure.bounds)
    veil = Fill([corners], translucent(theme.paper, 0.8))
    note = Label(corners.mean(axis=0), "Updating…", theme.ink, background=theme.paper)
    return replace(figure, shapes=[*figure.shapes, veil, note])
