"""The lifted points, which can be turned, and raised again."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QVariantAnimation
from PySide6.QtGui import QKeyEvent

from svmgui.document.screen import Lift
from svmgui.qt.panels.page import Page
from svmgui.qt.plane.keyboard import ARROWS
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets.basic import button, combo_box, row
from svmgui.scene.views.space.camera import Camera
from svmgui.scene.views.space.lifting import offered_lifts
from svmgui.scene.views.space.views import LiftedPoints
from svmgui.scene.views.view import Content, Scene, View
from svmgui.svm.arrays import Array

_KEY_PIXELS = 15  # an arrow key turns it as far as a drag of this length


class LiftPage(Page[LiftedPoints]):
    """The lift, with a choice of its height and a replay of the points' rise."""

    def __init__(self, workspace: Workspace, view: View[LiftedPoints]) -> None:
        super().__init__(workspace, view)
        self._lifts: dict[Lift, str] = {}
        self._risen = 1.0  # how far the replay is
        self.height_choice = combo_box("Height", "How the points are raised")
        self.height_choice.activated.connect(
            lambda: workspace.editor.set_screen(lift=Lift(self.height_choice.currentData()))
        )
        self._rising = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=2400)
        self._rising.valueChanged.connect(self._rise)
        self.rise = button("Rise", "Watch the points rise, and the plane cut them apart", self._rising.start)
        choices = row(self.height_choice, self.rise)
        choices.setStretch(0, 1)
        self.header.addLayout(choices)
        self.plot.dragged.connect(self._turn)
        self.plot.pressed.connect(self._select)
        self.plot.installEventFilter(self)

    def show_controls(self) -> None:
        result = self.result
        if self._lifts != (lifts := offered_lifts(self.workspace.document)):
            self._lifts = lifts
            self.height_choice.clear()
            for lift, title in lifts.items():
                self.height_choice.addItem(title, str(lift))
        if result:
            self.height_choice.setCurrentIndex(max(self.height_choice.findData(str(result.model.lift)), 0))
        self.height_choice.setEnabled(len(lifts) > 1)
        self.rise.setEnabled(bool(result and result.model.names))
        for side in ("bottom", "left"):
            self.plot.plotItem.showAxis(side, result is not None and len(result.model.names) == 2)

    def content(self, result: LiftedPoints, scene: Scene) -> Content:
        camera = Camera(*self.workspace.screen.camera, rise=self._risen)
        return Content(drawings=[partial(result.figure, camera, theme=scene.theme)])

    def _select(self, place: Array) -> None:
        if self.points_at(place):  # a press elsewhere begins a turn
            self.select_at(place)

    def _turn(self, right: float, down: float) -> None:
        if self.result and self.result.box:
            camera = Camera(*self.workspace.screen.camera).dragged(right, down)
            self.workspace.editor.set_screen(camera=(camera.turn, camera.tilt))

    def _rise(self, share: float) -> None:
        self._risen = share
        self.redraw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ARROWS:
            right, up = ARROWS[event.key()]
            self._turn(_KEY_PIXELS * right, -_KEY_PIXELS * up)
            return True
        return False
