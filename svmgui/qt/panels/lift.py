"""Feature space: the lifted points, which can be turned, and the weights."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QObject, QVariantAnimation
from PySide6.QtGui import QKeyEvent

from svmgui.document.screen import Lift
from svmgui.lessons.lesson import Page
from svmgui.qt.panels.figure_panel import FigurePanel
from svmgui.qt.panels.lift_text import MarkedText
from svmgui.qt.panels.writing import hidden_text
from svmgui.qt.plane.keyboard import ARROWS
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import button, column, combo_box, row
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.space.bars import weights_figure
from svmgui.scene.views.space.lift import LiftView
from svmgui.scene.views.space.lifting import lifted, lifts_for
from svmgui.scene.views.space.weights import Weights, has_weights, weights_of
from svmgui.svm.arrays import Array

_PAGES = {
    Page.LIFT: ("Lift", "The points raised into feature space"),
    Page.WEIGHTS: ("Weights", "w: how hard each feature pushes, and which way"),
}


class LiftPanel(FigurePanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Feature space; drag or use the arrow keys to turn a lift")
        self._switch = self.page_buttons(_PAGES)
        self._lifts: dict[Lift, str] = {}
        self._could_lift = True
        self._subject: object = None
        self.height_choice = combo_box("Height", "How the points are raised")
        self.height_choice.activated.connect(
            lambda: workspace.editor.set_screen(lift=Lift(self.height_choice.currentData()))
        )
        self._rising = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=2400)
        self._rising.valueChanged.connect(self._rise)
        self.rise = button("Rise", "Watch the points rise, and the plane cut them apart", self._rising.start)
        self.text = MarkedText()
        choices = row(self._switch, self.height_choice, self.rise)
        choices.setStretch(1, 1)
        layout = column(choices, self.plot, self.text, self.caption, margin=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.plot.dragged.connect(self._turn)
        self.plot.pressed.connect(self._select)
        self.plot.installEventFilter(self)
        workspace.editor.screen_changed.connect(self.schedule)

    def refresh(self) -> None:
        solution, revealed, lift = (
            self.workspace.solution,
            self.workspace.revealed,
            self.workspace.screen.lift,
        )
        self._offer()
        if self._subject != (subject := (self.page, revealed)):
            self._subject = subject
            self.say("")
        if self.page is Page.WEIGHTS:
            return (
                self.ask(solution, lambda _: weights_of(solution))
                if revealed
                else self.say(hidden_text(self.workspace))
            )
        if lift is Lift.AUTO and self.workspace.editor.gesture and isinstance(self.model, LiftView):
            lift = self.model.model.lift  # the height does not change under the hand
        layers = self.workspace.screen.layers
        return self.ask(
            (solution, lift, layers),
            lambda checkpoint: LiftView.of(lifted(solution, lift, layers, checkpoint)),
        )

    def _offer(self) -> None:
        """The pages and the lifts that apply. A page that was forced gives way again."""
        document = self.workspace.solution.document
        lifts, weighs = lifts_for(document), has_weights(document)
        pages = [Page.LIFT] * bool(lifts or not weighs) + [Page.WEIGHTS] * weighs
        self.offer_pages(pages)
        if lifts and not self._could_lift:
            self.show_page(Page.LIFT)
        self._could_lift = bool(lifts)
        self._switch.setVisible(len(pages) > 1)
        if lifts != self._lifts:
            self._lifts = lifts
            self.height_choice.clear()
            for lift, title in lifts.items():
                self.height_choice.addItem(title, str(lift))
        for control in (self.height_choice, self.rise):
            control.setVisible(bool(lifts) and self.page is Page.LIFT)
        self.text.setVisible(
            self.page is Page.WEIGHTS and document.texts is not None and self.workspace.revealed
        )

    def receive(self, model: LiftView | Weights | None) -> None:
        if isinstance(model, LiftView):
            self.height_choice.setCurrentIndex(max(self.height_choice.findData(str(model.model.lift)), 0))
        self.text.clear()
        self.plot.show_marks([])
        for side in ("bottom", "left"):
            self.plot.plotItem.showAxis(side, isinstance(model, LiftView) and len(model.model.names) == 2)
        super().receive(model)

    def figure(self) -> Figure:
        size, theme = self.plot.plot_size, self.workspace.theme
        if isinstance(self.model, Weights):
            return weights_figure(self.model, size, theme)
        return self.model.figure(self.workspace.display.camera, size, theme)

    def follow_selection(self) -> None:
        super().follow_selection()
        selection, theme = self.workspace.selection, self.workspace.theme
        if isinstance(self.model, Weights) and (solution := self.model.solution).document.texts is not None:
            pointed = (*selection.hover, *selection.points[:1], np.argmax(solution.values))
            self.text.show_point(
                solution, next(int(at) for at in pointed if at < len(solution.document)), theme
            )

    def _select(self, place: Array) -> None:
        if self.points_at(place):  # a press elsewhere begins a turn
            self.select_at(place)

    def _turn(self, right: float, down: float) -> None:
        if isinstance(self.model, LiftView) and self.model.box:
            self.workspace.display.camera = self.workspace.display.camera.dragged(right, down)
            self.redraw()

    def _rise(self, share: float) -> None:
        self.workspace.display.camera = replace(self.workspace.display.camera, rise=share)
        self.redraw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ARROWS:
            right, up = ARROWS[event.key()]
            self._turn(15 * right, -15 * up)
            return True
        return False
