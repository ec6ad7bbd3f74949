"""A document and its view as typed data, the form that saved files and lessons share.

Points and columns are numbered from 1 there.
"""

import math
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

import msgspec
import numpy as np
from msgspec import UNSET, Struct, UnsetType

from svmgui.document import edits
from svmgui.document.document import MAX_COLUMNS, MAX_COORDINATE, PER_POINT, Document, Point
from svmgui.document.schema import partial_schema, stated
from svmgui.document.screen import PLANE_FIELDS, Layer, Screen
from svmgui.document.settings import Settings
from svmgui.errors import UserError

Data = dict[str, Any]
VERSION = 2
SettingsData = partial_schema(Settings, degree=float, k=float, task=str)  # 3.0 is a degree too
ScreenData = partial_schema(Screen, PLANE_FIELDS, layers=list[Layer])


class DocumentData(Struct, kw_only=True):
    """A key that is left out keeps the value of the document that this is laid over."""

    axes: tuple[str, ...] | UnsetType = UNSET
    classes: tuple[str, ...] | UnsetType = UNSET
    credit: str | UnsetType = UNSET
    settings: SettingsData | UnsetType = UNSET  # type: ignore[valid-type]
    line: list[Point] | UnsetType = UNSET
    held_out: list[float] | UnsetType = UNSET
    points: list[list[float]] | UnsetType = UNSET  # each is its columns, and then its class
    features: list[int] | UnsetType = UNSET
    target: int | UnsetType = UNSET
    weights: list[float] | UnsetType = UNSET
    names: list[str] | UnsetType = UNSET
    texts: list[str] | UnsetType = UNSET
    matrix: list[list[float]] | UnsetType = UNSET
    scaling: list[list[float]] | UnsetType = UNSET
    image: tuple[int, int] | UnsetType = UNSET
    typed_line: list[float] | UnsetType = UNSET


def _from_version_1(data: DocumentData) -> DocumentData:
    """Two columns, and classes as ±1."""
    for number, row in enumerate(data.points or (), 1):
        if len(row) != 3:
            raise UserError(f"point {number} must be [x₁, x₂, class], not {str(row)[:40]}")
        if abs(row[2]) != 1:
            raise UserError(f"the class of point {number} must be 1 or -1")
    return data


# Each takes data of its version to the next.
_MIGRATIONS: dict[int, Callable[[Any], Any]] = {1: _from_version_1}
# Release 1.0 passes over "scaling" in a saved document, and shows the standardized points.
_VERSION_1 = {
    "": {"axes", "classes", "credit", "settings", "line", "held_out", "points", "scaling"},
    "settings": {"kernel", "hard", "C", "gamma", "degree", "coef0", "penalize_bias"},
    "view": {"bounds", "equal_scales", "layers", "lift"},
    "kernels": {"linear", "poly", "rbf"},
    "layers": {"solution", "margins", "regions", "support", "slack", "w", "alpha", "ghost", "hulls"},
    "lifts": {"radius", "product", "surface"},
}


def lowest_version(document: Data, screen: Data) -> int:
    """Of the results of `encode_document` and `encode_screen`."""
    used = {
        "": document,
        "settings": document["settings"],
        "view": screen,
        "kernels": [document["settings"]["kernel"]],
        "layers": screen["layers"],
        "lifts": [screen.get("lift", "radius")],
    }
    plain = len(document["axes"]) == len(document["classes"]) == 2
    return 1 if plain and all(set(used[part]) <= known for part, known in _VERSION_1.items()) else VERSION


def _encoded(value: Any, always: set[str]) -> Data:
    """A dataclass, without those of its newer fields that are as usual."""
    usual = type(value)()
    names = [part.name for part in fields(value)]
    kept = {
        name: getattr(value, name)
        for name in names
        if name in always or getattr(value, name) != getattr(usual, name)
    }
    return dict(msgspec.json.decode(msgspec.json.encode(kept, enc_hook=str)))


def encode_document(document: Document) -> Data:
    classes = document.y if len(document.classes) == 2 else document.labels + 1
    optional = {
        "features": None if document.features is None else [column + 1 for column in document.features],
        "target": None if document.target is None else document.target + 1,
        "typed_line": document.typed_line and list(document.typed_line),
        "image": document.image and list(document.image),
        "matrix": None if document.rows is None else document.kernel(document.rows, document.rows).tolist(),
    }
    for name in ("scaling", "weights", "names", "texts"):
        optional[name] = None if (part := getattr(document, name)) is None else part.tolist()
    return {
        "axes": list(document.column_names),
        "classes": list(document.classes),
        "credit": document.credit,
        "settings": _encoded(document.settings, _VERSION_1["settings"]),
        "line": [list(end) for end in document.line or ()],
        "held_out": (document.held_out.nonzero()[0] + 1).tolist(),
        **{name: value for name, value in optional.items() if value is not None},
        "points": [
            [*place, label] for place, label in zip(document.X.tolist(), classes.tolist(), strict=True)
        ],
    }


def encode_screen(screen: Screen) -> Data:
    data = _encoded(screen.plane, _VERSION_1["view"] - {"lift"})
    return data | {"bounds": list(map(float, screen.bounds)), "layers": sorted(data["layers"])}


def decode_document(data: DocumentData, base: Document, version: int = VERSION) -> Document:
    """`base` with whatever `data` states."""
    for step in range(version, VERSION):
        data = _MIGRATIONS[step](data)
    given = {name: value for name, value in stated(data).items() if name in DocumentData.__struct_fields__}
    parts = {part.name: getattr(base, part.name) for part in fields(base)}
    if "points" in given:
        parts |= dict.fromkeys((*PER_POINT, "matrix", "scaling", "recipe")) | _points(given, base)
        if parts["X"].shape[1] != len(base.column_names):
            parts |= dict.fromkeys(("features", "target", "image")) | {
                "column_names": edits.default_column_names(parts["X"].shape[1])
            }
        del parts["rows"]
    parts |= {
        name: given[name]
        for name in ("classes", "credit", "weights", "names", "texts", "image")
        if name in given
    }
    parts |= {name: _table(given[name], name) for name in ("matrix", "scaling") if name in given}
    if "axes" in given:
        parts["column_names"] = given["axes"]
    if "features" in given:
        parts["features"] = tuple(column - 1 for column in given["features"])
    if "target" in given:
        parts["target"] = given["target"] - 1
    if "held_out" in given:
        count = len(parts["X"])
        if not all(number % 1 == 0 and 1 <= number <= count for number in given["held_out"]):
            raise UserError(f'"held_out" must list point numbers from 1 to {count}')
        parts["held_out"] = np.isin(np.arange(1, count + 1), given["held_out"])
    if "line" in given:
        parts["line"] = _line(given["line"])
    if "typed_line" in given:
        parts["typed_line"] = tuple(_table([given["typed_line"]], "typed_line")[0].tolist()) or None
    document = edits.configure(edits.new(**parts), **stated(data.settings))
    return replace(document, X=base.X) if "points" not in given else document  # so that it is shared


def _points(given: Data, base: Document) -> Data:
    """A point's class is its number among the classes, or −1 for the second. It may be left out."""
    rows = _table(given["points"], "points")
    numbers = "texts" not in given and "matrix" not in given
    width = len(given["axes"]) if "axes" in given else len(base.column_names) if numbers else 0
    if not len(rows):
        rows = np.zeros((0, width))
    if rows.shape[1] not in (width, width + 1):
        raise UserError(f'a point must be its {width} columns, as in "axes", and then its class')
    classes = np.ones(len(rows)) if rows.shape[1] == width else np.where(rows[:, -1] == -1, 2, rows[:, -1])
    most = len(given.get("classes", base.classes))
    if len(odd := ((classes % 1 != 0) | (classes < 1) | (classes > most)).nonzero()[0]):
        raise UserError(f"the class of point {odd[0] + 1} must be from 1 to {most}, or -1 for the second")
    return {"X": rows[:, :width], "labels": classes.astype(int) - 1}


def _table(rows: list[list[float]], key: str) -> np.ndarray:
    if rows and len(rows[0]) > MAX_COLUMNS + 1:
        raise UserError(f'entry 1 of "{key}" is past the limit of {MAX_COLUMNS:,} columns')
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise UserError(
                f'entry {number} of "{key}" has {len(row)} numbers, but the first has {len(rows[0])}'
            )
    table = np.array(rows, float).reshape(len(rows), len(rows[0]) if rows else 0)
    if len(odd := (~(np.abs(table) <= MAX_COORDINATE)).any(axis=1).nonzero()[0]):
        raise UserError(
            f'entry {odd[0] + 1} of "{key}" must hold finite numbers of size at most {MAX_COORDINATE:g}'
        )
    return table


def _line(ends: list[Point]) -> tuple[Point, Point] | None:
    _table([list(end) for end in ends], "line")
    if ends and (len(ends) != 2 or ends[0] == ends[1]):
        raise UserError('"line" must hold two different points, or none')
    return (ends[0], ends[1]) if ends else None


def decode_screen(data: Any, base: Screen) -> Screen:
    """`base` with whatever a `ScreenData` states."""
    screen = replace(base, **stated(data))
    left, right, bottom, top = screen.bounds
    finite = all(math.isfinite(edge) and abs(edge) <= 1e6 * MAX_COORDINATE for edge in screen.bounds)
    if not (finite and left < right and bottom < top):
        raise UserError('"bounds" must be [left, right, bottom, top], with left < right and bottom < top')
    return replace(screen, layers=frozenset(screen.layers))
