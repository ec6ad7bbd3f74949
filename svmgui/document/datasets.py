"""Ready-made point sets: two real ones, and seeded shapes."""

import json
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmgui.document import edits
from svmgui.document.model import Document
from svmgui.document.settings import Settings
from svmgui.locate import resource
from svmgui.svm.arrays import Array

REAL_DATA = {"iris": "Iris", "breast-cancer": "Breast cancer"}


def real_data(name: str) -> Document:
    data = json.loads(resource("data", f"{name}.json").read_bytes())
    empty = Document(
        settings=Settings(hard=data["separable"]),
        axes=tuple(data["axes"]),
        classes=tuple(data["classes"]),
        credit=data["credit"],
    )
    rows = np.array(data["points"])
    return edits.add_signed(empty, rows[:, :2], rows[:, 2])


def first_example() -> Document:
    blue = [(-3.4, 2.9), (-1.1, 3.0), (-1.6, 2.1), (-3.0, 1.8), (-4.1, 1.0), (-2.4, 0.8), (-0.5, 1.5)]
    blue += [(-3.2, -0.2), (-1.9, -0.4), (0.9, -0.4)]
    red = [(-0.5, -0.9), (0.7, -1.6), (2.0, -1.2), (3.3, -0.2), (4.2, -0.7), (0.6, -2.7), (2.4, -2.2)]
    red += [(3.6, -2.0), (1.9, -3.1), (2.6, 0.5)]
    return edits.add_signed(edits.add_signed(Document(), blue, 1), red, -1)


@dataclass(frozen=True)
class Shape:
    title: str
    places: Callable[[Array, Array], Array]  # from each point's class and its share of the way along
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


_RBF = Settings(kernel="rbf", C=10.0, gamma=0.5)
SHAPES = {
    "blobs": Shape("Blobs", _blobs, 0.6, Settings(hard=True)),
    "overlap": Shape("Overlap", lambda y, along: _blobs(y, along) / 2, 0.9, Settings()),
    "outlier": Shape("Outlier", _outlier, 0.45, Settings()),
    "xor": Shape("XOR", _xor, 0.3, Settings(kernel="poly", degree=2)),
    "rings": Shape("Rings", lambda y, along: _around(1.75 - 0.75 * y, 2 * np.pi * along), 0.25, _RBF),
    "moons": Shape("Moons", _moons, 0.3, _RBF),
    "spirals": Shape(
        "Spirals",
        lambda y, along: _around(y * (0.5 + 3.5 * along), 3 * np.pi * along),
        0.1,
        Settings(kernel="rbf", C=10.0, gamma=2.0),
    ),
}


def generate(name: str, size: int = 100, noise: float | None = None, seed: int = 0) -> Document:
    shape = SHAPES[name]
    y = np.where(np.arange(size) % 2, -1, 1)
    along = (np.arange(size) // 2 + 0.5) / ((size + 1) // 2)
    scatter = np.random.default_rng(seed).normal(size=(size, 2)) * (shape.noise if noise is None else noise)
    return edits.add_signed(Document(settings=shape.settings), shape.places(y, along) + scatter, y)
