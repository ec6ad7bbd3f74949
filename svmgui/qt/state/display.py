"""How the plane is shown: its projection, theme and size, and what panels lay over it."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from svmgui.document.document import Document
from svmgui.document.screen import Bounds, bounds_around, own_columns, screen_of
from svmgui.qt.state.editor import Editor, Gesture
from svmgui.qt.state.history import Change
from svmgui.scene.drawing.theme import THEMES, Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.plane.extras import Extras
from svmgui.scene.views.plane.feature_projection import FeatureProjection, awaited
from svmgui.scene.views.plane.projection import Projection, held, section_of


class _Held(NamedTuple):
    """A projection that stays still while a gesture drags one point in it."""

    projection: Projection
    point: int
    gesture: Gesture | None


def _units(document: Document) -> object:
    """When it changes, the old bounds mean nothing."""
    return own_columns(document), document.scaling_kind


class Display(QObject):
    """The plane's projection, viewport and theme, and the overlays that views have laid on it."""

    changed = Signal()  # the viewport or the theme
    restyled = Signal()
    outdated = Signal(bool)  # the figure must be built again; true while more such changes may follow

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.theme = THEMES["light"]
        self.extras = Extras()
        self.plot_size = (800.0, 700.0)
        self._plane = editor.screen.plane
        self._held: _Held | None = None
        self._projection: Projection | None = None
        self._sources: tuple[object, ...] = ()
        self._units, self._zoom = _units(editor.document), editor.screen.zoom
        self._has_target = editor.document.target_column is not None
        editor.screen_changed.connect(self._follow_screen)
        editor.revealing.connect(self._reveal)
        editor.opening.connect(self._start_afresh)
        editor.document_changed.connect(self._follow_columns)

    @property
    def projection(self) -> Projection:
        """Of the document as it is now, as far as that is known without its fit."""
        document, screen, gesture = self._editor.document, self._editor.screen, self._editor.gesture
        sources = (
            document,
            screen.street,
            screen.columns,
            screen.through,
            gesture,
            self._held,
            self.extras.street,
        )
        if self._projection is None or sources != self._sources:
            if self._held and self._held.gesture is gesture:
                self._projection = held(self._held.projection, document, self._held.point)
            else:
                section = section_of(document, screen, self._projection, still=gesture is not None)
                self._projection = section or awaited(document, self.extras.street)
            self._sources = sources
        return self._projection

    @property
    def viewport(self) -> Viewport:
        return self.projection.viewport(self._editor.screen, self.plot_size, self.theme.scale)

    def hold(self, projection: Projection, point: int) -> None:
        """Keep the street view's plane still while the open gesture drags this point in it."""
        if isinstance(projection, FeatureProjection):
            self._held = _Held(projection, point, self._editor.gesture)

    def release(self) -> None:
        self._held = None

    def adopt(self, projection: Projection) -> None:
        """Note the projection of the newest figure, so that the next one keeps its directions and bounds."""
        before, street = self.extras.street, projection if isinstance(projection, FeatureProjection) else None
        held_still = street is None and before and projection.frame == before.frame
        if street is before or held_still:
            return
        self.extras = replace(self.extras, street=street)
        if street and before and street.frame != before.frame and self._editor.screen.zoom:
            self._editor.set_screen(zoom=None)

    def show_bounds(self, bounds: Bounds) -> None:
        if self.projection.home:
            self._editor.set_screen(zoom=bounds)
        else:
            self._editor.set_screen(bounds=bounds)

    def show_columns(self, columns: tuple[int, int] | None, street: bool = False) -> None:
        """None is the model's own picture."""
        own = columns == own_columns(self._editor.document)
        self._editor.set_screen(columns=None if own else columns, street=street, zoom=None)

    def fit_view(self) -> None:
        if self.projection.home:
            self._editor.set_screen(zoom=None)
        else:
            self._editor.set_screen(bounds=screen_of(self._editor.document).bounds)
        self.reveal_new_points()

    def reveal_new_points(self) -> None:
        """Zoom out if a predicted row is out of sight."""
        if not self.extras.new_points:
            return
        projection = self.projection
        places = self.extras.new_points.places_in(projection)
        places = places[np.isfinite(places).all(axis=1)]
        if not self.viewport.holds(places).all():
            self.show_bounds(bounds_around(np.vstack((projection.places, places))))

    def set_plot_size(self, size: tuple[float, float]) -> None:
        self.plot_size = size
        self._announce(moving=True)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.restyled.emit()
        self._announce(moving=False)

    def set_extras(self, **changes: Any) -> None:
        self.extras = replace(self.extras, **changes)
        self.outdated.emit(False)

    def _follow_screen(self, moving: bool) -> None:
        """Most of the screen is about the pages, and leaves the figure as it is."""
        if self._plane != (plane := self._editor.screen.plane):
            self._plane = plane
            self._announce(moving)

    def _announce(self, moving: bool) -> None:
        zoom, self._zoom = self._zoom, self._editor.screen.zoom
        self.changed.emit()
        self.outdated.emit(moving or self._zoom not in (None, zoom))

    def _start_afresh(self) -> None:
        self.extras, self._held, self._projection = Extras(), None, None
        self._plane = self._editor.screen.plane
        self._units = _units(self._editor.document)
        self._has_target = self._editor.document.target_column is not None
        self.changed.emit()

    def _follow_columns(self) -> None:
        document, had_target = self._editor.document, self._has_target
        self._has_target = document.target_column is not None
        if self._units != (units := _units(document)):
            self._units, screen = units, screen_of(document)
            self._editor.set_screen(bounds=screen.bounds, equal_scales=screen.equal_scales, zoom=None)
        elif had_target and not self._has_target and screen_of(document).equal_scales:
            self._editor.set_screen(equal_scales=True)  # or the street would look askew

    def _reveal(self, change: Change) -> None:
        if (
            change.before.column_names != change.after.column_names
            or not self.viewport.holds(self.projection.places).all()
        ):
            self.fit_view()
