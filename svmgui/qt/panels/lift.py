"""The rotatable view of feature space."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QEvent, QObject, QVariantAnimation
from PySide6.QtGui import QKeyEvent

from svmgui.document.view import Lift
from svmgui.qt.panels.figure_panel import FigurePanel
from svmgui.qt.plane.keyboard import ARROWS
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import button, column, combo_box, row
from svmgui.scene.drawing.marks import pointing_marks
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.space.lift import HEIGHT_NAMES, lift_figure, lifted
from svmgui.svm.arrays import Array


class LiftPanel(FigurePanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "The lifted points; drag or use the arrow keys to turn them")
        self.height_choice = combo_box(
            "Height",
            "The third coordinate",
            [(f"Height: {HEIGHT_NAMES[lift]}", str(lift)) for lift in HEIGHT_NAMES],
        )
        self.height_choice.activated.connect(
            lambda: workspace.editor.set_view(lift=Lift(self.height_choice.currentData()))
        )
        self._rising = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=1400)
        self._rising.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._rising.valueChanged.connect(self._rise)
        self.rise = button("Rise", "Watch the points rise from the floor", self._rising.start)
        choices = row(self.height_choice, self.rise)
        choices.setStretch(0, 1)
        layout = column(choices, self.plot, self.caption, margin=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.plot.dragged.connect(self._turn)
        self.plot.hovered.connect(lambda place: workspace.pointing.point_at(self._point_at(place)))
        self.plot.pressed.connect(self._select)
        self.plot.installEventFilter(self)

    def refresh(self) -> None:
        solution, lift = self.workspace.solution, self.workspace.view.lift
        self.height_choice.setCurrentIndex(max(self.height_choice.findData(str(lift)), 0))
        self.ask((solution, lift), lambda checkpoint: lifted(solution, lift, checkpoint))

    def figure(self) -> Figure:
        return lift_figure(
            self.model, self.workspace.display.camera, self.plot.plot_size, self.workspace.theme
        )

    def follow_pointing(self) -> None:
        workspace, places = self.workspace, self.plot.figure.places
        if places is not None:
            self.plot.show_marks(
                [
                    *pointing_marks(
                        places, 4.5, workspace.pointing.selection, workspace.pointing.hover, workspace.theme
                    )
                ]
            )

    def _point_at(self, place: Array) -> int | None:
        places = self.plot.figure.places
        return None if places is None else self.plot.mapping.nearest(places, place, 8)

    def _select(self, place: Array) -> None:
        if (point := self._point_at(place)) is not None:
            self.workspace.pointing.select([point])

    def _turn(self, right: float, down: float) -> None:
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
