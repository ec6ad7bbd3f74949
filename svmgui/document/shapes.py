"""The families of random data sets in the plane, by name."""

from dataclasses import dataclass

import numpy as np

from svmgui.document.distributions import Curve, Distribution, RandomLine, Scatter
from svmgui.document.settings import Settings
from svmgui.svm.arrays import Array
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION
from svmgui.svm.tasks.regression import REGRESSION


@dataclass(frozen=True)
class Shape:
    """A family of random data sets in the plane, with settings that suit it."""

    title: str
    distribution: Distribution
    noise: float
    settings: Settings


def _around(radius: Array, angle: Array) -> Array:
    return np.column_stack((radius * np.cos(angle), radius * np.sin(angle)))


def _blobs(y: Array, along: Array) -> Array:
    return np.outer(y, [-1.8, 1.2])


def _outlier(y: Array, along: Array) -> Array:
    places = _blobs(y, along)
    places[0] = (0.7, -0.5)
    return places


def _xor(y: Array, along: Array) -> Array:
    side = np.where(along < 0.5, 1.0, -1.0)
    return np.column_stack((side, -side * y))


def _moons(y: Array, along: Array) -> Array:
    return (_around(np.full(len(y), 2.0), np.pi * along) - [1, 0.5]) * y[:, None]


def _clusters(y: Array, along: Array) -> Array:
    places = np.where(along[:, None] < 0.55, (-1.8, -0.7), (1.8, 0.9))
    places[::20] = _around(np.full(len(y), 3.8), 23 * along)[::20]  # a few strays
    return places


_SVR = Settings(task=REGRESSION, kernel="rbf", C=10.0, gamma=0.5, epsilon=0.3)
_ONE_CLASS = Settings(task=OUTLIER_DETECTION, kernel="rbf", gamma=0.3, nu=0.15)
_RBF = Settings(kernel="rbf", C=10.0, gamma=0.5)
SHAPES = {
    "blobs": Shape("Blobs", Scatter(_blobs), 0.6, Settings(hard=True)),
    "overlap": Shape("Overlap", Scatter(lambda y, along: _blobs(y, along) / 2), 0.9, Settings()),
    "outlier": Shape("Outlier", Scatter(_outlier, one_stray=True), 0.45, Settings()),
    "random-line": Shape("Random line", RandomLine(), 0.0, Settings(hard=True)),
    "xor": Shape("XOR", Scatter(_xor), 0.3, Settings(kernel="poly", degree=2)),
    "rings": Shape(
        "Rings", Scatter(lambda y, along: _around(1.75 - 0.75 * y, 2 * np.pi * along)), 0.25, _RBF
    ),
    "moons": Shape("Moons", Scatter(_moons), 0.3, _RBF),
    "spirals": Shape(
        "Spirals",
        Scatter(lambda y, along: _around(y * (0.5 + 3.5 * along), 3 * np.pi * along)),
        0.1,
        Settings(kernel="rbf", C=10.0, gamma=2.0),
    ),
    "three-blobs": Shape(
        "Three blobs",
        Scatter(lambda y, along: _around(np.full(len(y), 2.2), 2.6 - 2.1 * y), 3),
        0.65,
        Settings(),
    ),
    "pinwheel": Shape(
        "Pinwheel",
        Scatter(lambda y, along: _around(0.7 + 3 * along, np.pi / 2 * y + 2 * along), 4),
        0.18,
        _RBF,
    ),
    "trend": Shape("Trend", Curve(lambda x: 0.5 * x + 0.5), 0.5, Settings(task=REGRESSION, epsilon=0.6)),
    "wave": Shape("Wave", Curve(lambda x: 2 * np.sin(1.1 * x)), 0.25, _SVR),
    "step": Shape("Step", Curve(lambda x: 1.5 * np.sign(x)), 0.2, _SVR),
    "clusters": Shape("Clusters", Scatter(_clusters, 1), 0.55, _ONE_CLASS),
    "ring-cloud": Shape(
        "Halo",
        Scatter(lambda y, along: _around(np.full(len(y), 2.5), 2 * np.pi * along), 1),
        0.25,
        _ONE_CLASS,
    ),
}
