"""How the plane is shown: its theme and size, and what panels lay over it. None of it is saved."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from svmgui.document.view import bounds_around
from svmgui.qt.state.editor import Editor
from svmgui.qt.state.history import Change
from svmgui.scene.drawing.theme import THEMES, Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.plane.overlays import Extras
from svmgui.scene.views.plane.sheet import Overlay
from svmgui.scene.views.space.camera import Camera


class Display(QObject):
    changed = Signal()  # the viewport or the theme
    restyled = Signal()
    outdated = Signal(bool)  # the figure must be built again; true while more such changes may follow

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.theme = THEMES["light"]
        self.extras, self.camera = Extras(), Camera()
        self._overlays: dict[object, Overlay] = {}
        self._plot_size = (800.0, 700.0)
        editor.view_changed.connect(self._announce)
        editor.revealing.connect(self._reveal)
        editor.opening.connect(self._start_afresh)

    @property
    def viewport(self) -> Viewport:
        view = self._editor.view
        return Viewport.showing(view.bounds, self._plot_size, view.equal_scales, self.theme.scale)

    def fit_view(self) -> None:
        self._editor.set_view(bounds=bounds_around(self._editor.document.X))

    def set_plot_size(self, size: tuple[float, float]) -> None:
        self._plot_size = size
        self._announce(moving=True)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.restyled.emit()
        self._announce(moving=False)

    def set_overlay(self, owner: object, overlay: Overlay | None) -> None:
        """Each owner has at most one. Opening another document removes them all."""
        if overlay != self._overlays.get(owner):
            self._overlays.pop(owner, None)
            self._overlays |= {owner: overlay} if overlay else {}
            self.set_extras(overlays=tuple(self._overlays.values()))

    def set_extras(self, **changes: Any) -> None:
        self.extras = replace(self.extras, **changes)
        self.outdated.emit(False)

    def _announce(self, moving: bool) -> None:
        self.changed.emit()
        self.outdated.emit(moving)

    def _start_afresh(self) -> None:
        self.extras, self._overlays = Extras(), {}
        self.changed.emit()

    def _reveal(self, change: Change) -> None:
        rescaled = change.before.axes != change.after.axes
        if rescaled or not self.viewport.holds(self._editor.document.X).all():
            self.fit_view()
