"""What a view is: a row that the export dialog, `--view` and lessons all read."""

from collections.abc import Callable
from dataclasses import dataclass, field

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.views.evaluation.settings import EvaluationSettings
from svmgui.scene.views.plane.extras import Extras
from svmgui.scene.views.space.camera import Camera
from svmgui.svm.arrays import Checkpoint, never_cancel

Drawing = Callable[[tuple[float, float]], Figure]
"""A figure for a plot area of a given size."""


@dataclass(frozen=True)
class Scene:
    """All that a figure can depend on."""

    solution: Solution
    screen: Screen
    theme: Theme
    extras: Extras = field(default_factory=Extras)
    camera: Camera = field(default_factory=Camera)
    checkpoint: Checkpoint = never_cancel
    evaluation: EvaluationSettings = field(default_factory=EvaluationSettings)


@dataclass(frozen=True)
class ViewKind:
    name: str
    title: str
    prepare: Callable[[Scene], Drawing]  # does the slow work; a ValueError says why there is no figure
    applies: Callable[[Document], bool] = lambda document: True
