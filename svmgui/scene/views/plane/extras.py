"""What is added to the main picture. It follows from the screen, or passes with the gesture."""

from dataclasses import dataclass

from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Mark
from svmgui.scene.views.plane.feature_projection import FeatureProjection
from svmgui.scene.views.plane.new_points import NewPoints
from svmgui.scene.views.plane.plot_context import Overlay


@dataclass(frozen=True, eq=False)
class Extras:
    """What the plane shows besides the solution, the document and the screen."""

    overlays: tuple[Overlay, ...] = ()
    new_points: NewPoints | None = None  # the rows that were opened to be predicted
    ghost: Solution | None = None  # from before the gesture
    lit: Mark | None = None
    street: FeatureProjection | None = None  # the last one shown, whose signs and bounds the next one keeps
