"""A box in three dimensions, and how it is seen."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmgui.svm.arrays import Array

FLOOR = (-1.0, 1.0, -1.0, 1.0)
BOX_HEIGHT = 1.3
_RISING = 0.62  # the share of the replay in which the points rise; then the plane comes down


@dataclass(frozen=True)
class Camera:
    """The direction from which the box is seen, and how far the lift's replay has come."""

    turn: float = -0.5  # radians about the vertical
    tilt: float = 0.36  # radians above the floor
    rise: float = 1.0  # how far the replay is: 0 is flat on the floor

    def dragged(self, right: float, down: float) -> "Camera":
        return replace(self, turn=self.turn + right / 120, tilt=min(max(self.tilt + down / 160, 0.0), 1.5))

    @property
    def risen(self) -> float:
        return _eased(self.rise / _RISING)

    @property
    def cut(self) -> float:
        """How far the plane has come on its way."""
        return _eased((self.rise - _RISING) / (1 - _RISING))

    @property
    def axes(self) -> Array:
        """(3, 3): as columns, the directions right, up and towards the eye."""
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        lift, lean = math.cos(self.tilt), math.sin(self.tilt)
        return np.array([[cos, sin * lean, -sin * lift], [-sin, cos * lean, -cos * lift], [0, lift, lean]])

    def __call__(self, solid: Array) -> Array:
        """(…, 3) in the box, to (…, 2) in the figure."""
        return solid @ self.axes[:, :2]

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """They hold the box however it is turned, with room for labels."""
        reach = 1.42 * math.sin(self.tilt) + 0.13
        return -1.5, 1.5, -reach, reach + BOX_HEIGHT * math.cos(self.tilt)


def _eased(share: float) -> float:
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)
