"""What the window adds to the main picture. None of it is saved."""

from dataclasses import dataclass

from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Mark
from svmgui.scene.views.plane.sheet import Overlay
from svmgui.scene.views.plane.street_view import StreetView


@dataclass(frozen=True, eq=False)
class Extras:
    overlays: tuple[Overlay, ...] = ()
    ghost: Solution | None = None  # from before the gesture
    lit: Mark | None = None
    street: StreetView | None = None  # the last one shown, whose signs and bounds the next one keeps
