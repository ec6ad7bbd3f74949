"""A document as typed data, the form that saved files and lessons share.

Points and columns are numbered from 1 there.
"""

from dataclasses import fields, replace

import numpy as np
from msgspec import UNSET, Struct, UnsetType

from svmgui.document import edits
from svmgui.document.document import MAX_COLUMNS, MAX_COORDINATE, PER_POINT, Document, Point, Recipe
from svmgui.document.scaling import rescale
from svmgui.document.schema import Data, check_names, partial_schema, plain, stated
from svmgui.document.settings import Settings
from svmgui.document.shapes import SHAPES
from svmgui.document.versions import KNOWN_IN_1, VERSION
from svmgui.errors import UserError
from svmgui.svm.arguments import MAX_KERNEL_POINTS
from svmgui.svm.scaling import SCALINGS, STANDARD
from svmgui.svm.tasks.registry import TASKS

_BULK = ("X", "labels", "texts", "matrix", "rows")  # the fields that make a document large
_MAX_NOISE = MAX_COORDINATE / 10
SettingsData = partial_schema(Settings, degree=float, k=float, task=str)  # 3.0 is a degree too


class _ShapeData(Struct, forbid_unknown_fields=True):
    name: str
    size: int
    noise: float
    seed: int


class DocumentData(Struct, kw_only=True):
    """A key that is left out keeps the value of the document that this is laid over."""

    axes: tuple[str, ...] | UnsetType = UNSET
    classes: tuple[str, ...] | UnsetType = UNSET
    credit: str | UnsetType = UNSET
    settings: SettingsData | UnsetType = UNSET  # type: ignore[valid-type]
    line: list[Point] | UnsetType = UNSET
    held_out: list[float] | UnsetType = UNSET
    test_set: list[float] | UnsetType = UNSET
    features_selected: bool | UnsetType = UNSET
    points: list[list[float]] | UnsetType = UNSET  # each is its columns, and then its class
    features: list[int] | UnsetType = UNSET
    target: int | UnsetType = UNSET
    weights: list[float] | UnsetType = UNSET
    names: list[str] | UnsetType = UNSET
    texts: list[str] | UnsetType = UNSET
    matrix: list[list[float]] | UnsetType = UNSET
    scaling: list[list[float]] | UnsetType = UNSET
    scaling_kind: str | UnsetType = UNSET
    image: tuple[int, int] | UnsetType = UNSET
    typed_line: list[float] | UnsetType = UNSET
    shape: _ShapeData | UnsetType = UNSET  # the recipe that the points come from


def _check_version_1(data: DocumentData) -> None:
    """Two columns, and classes as ±1."""
    for number, row in enumerate(data.points or (), 1):
        if len(row) != 3:
            raise UserError(f"point {number} must be [x₁, x₂, class], not {str(row)[:40]}")
        if abs(row[2]) != 1:
            raise UserError(f"the class of point {number} must be 1 or -1")


def encode_document(document: Document) -> Data:
    data = encode_description(document)
    if document.rows is not None:
        data["matrix"] = [row.tolist() for row in document.kernel(document.rows, document.rows)]
    if document.texts is not None:
        data["texts"] = document.texts.tolist()
    classes = document.y if len(document.classes) == 2 else document.labels + 1
    # Row by row, since one long call to numpy would pause the window's thread.
    data["points"] = [[*row.tolist(), label] for row, label in zip(document.X, classes.tolist(), strict=True)]
    return data


def encode_description(document: Document) -> Data:
    """All but its bulk. Laid over `bulk_of(document)`, it gives the document back."""
    optional = {
        "features": None if document.features is None else [column + 1 for column in document.features],
        "target": None if document.target is None else document.target + 1,
        "typed_line": document.typed_line,
        "image": document.image,
        "test_set": (document.in_test_set.nonzero()[0] + 1).tolist() or None,
        "features_selected": document.features_selected or None,
        "scaling_kind": None if document.scaling_kind == STANDARD else document.scaling_kind,
    }
    data = {
        "axes": list(document.column_names),
        "classes": list(document.classes),
        "credit": document.credit,
        "settings": plain(document.settings, always=KNOWN_IN_1["settings"]),
        "line": plain(document.line or ()),
        "held_out": (document.held_out.nonzero()[0] + 1).tolist(),
        **{name: plain(value) for name, value in optional.items() if value is not None},
    }
    for name in ("scaling", "weights", "names"):
        if (part := getattr(document, name)) is not None:
            data[name] = part.tolist()
    return data


def bulk_of(document: Document) -> Document:
    """Only its coordinates, labels, texts and given matrix, for a description to be laid over."""
    bulk = {name: getattr(document, name) for name in _BULK}
    return Document(held_out=np.zeros(len(document), bool), **bulk)


def same_bulk(one: Document, other: Document) -> bool:
    pairs = ((getattr(one, name), getattr(other, name)) for name in _BULK)
    return all(mine is theirs or np.array_equal(mine, theirs) for mine, theirs in pairs)


def decode_document(data: DocumentData, base: Document, version: int = VERSION) -> Document:
    """`base` with whatever `data` states."""
    if version == 1:
        _check_version_1(data)
    given = {name: value for name, value in stated(data).items() if name in DocumentData.__struct_fields__}
    parts = {part.name: getattr(base, part.name) for part in fields(base)}
    if "points" in given:
        parts |= dict.fromkeys((*PER_POINT, "matrix", "scaling", "recipe")) | _points(given, base)
        if parts["X"].shape[1] != len(base.column_names):
            parts |= dict.fromkeys(("features", "target", "image")) | {
                "column_names": edits.default_column_names(parts["X"].shape[1])
            }
        del parts["rows"]
        parts["features_selected"] = False
    parts |= {
        name: given[name]
        for name in ("classes", "credit", "weights", "names", "texts", "image", "features_selected")
        if name in given
    }
    parts |= {name: _table(given[name], name) for name in ("matrix", "scaling") if name in given}
    kind = given.get("scaling_kind", STANDARD)
    check_names([kind], SCALINGS, "kind of scaling")
    if "scaling" in given or "points" in given:
        parts["scaled_as"] = kind
    if "axes" in given:
        parts["column_names"] = given["axes"]
    if "features" in given:
        parts["features"] = tuple(column - 1 for column in given["features"])
    if "target" in given:
        parts["target"] = given["target"] - 1
    for name in ("held_out", "test_set"):
        if name in given:
            count = len(parts["X"])
            if not all(number % 1 == 0 and 1 <= number <= count for number in given[name]):
                raise UserError(f'"{name}" must list point numbers from 1 to {count}')
            parts[name] = np.isin(np.arange(1, count + 1), given[name])
    if "shape" in given:
        parts["recipe"] = _recipe(given["shape"])
    if "line" in given:
        parts["line"] = _line(given["line"])
    if "typed_line" in given:
        parts["typed_line"] = tuple(_table([given["typed_line"]], "typed_line")[0].tolist()) or None
    settings = stated(data.settings)
    if "task" in settings:
        check_names([settings["task"]], TASKS, "task")
    document = edits.configure(edits.new(**parts), **settings)
    if "scaling_kind" in given and "scaling" not in given:  # the scale is still to be learnt
        return rescale(document, kind)
    return replace(document, X=base.X) if "points" not in given else document  # so that it is shared


def _recipe(shape: _ShapeData) -> Recipe:
    check_names([shape.name], SHAPES, "shape")
    if not (2 <= shape.size <= MAX_KERNEL_POINTS and shape.seed >= 0):
        raise UserError(f'in "shape", "size" must be from 2 to {MAX_KERNEL_POINTS:,}, and "seed" at least 0')
    if not abs(shape.noise) <= _MAX_NOISE:
        raise UserError(f'in "shape", "noise" must be at most {_MAX_NOISE:g}')
    return Recipe(shape.name, shape.size, shape.noise, shape.seed)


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
    count = len(given.get("classes", base.classes))
    if len(odd := ((classes % 1 != 0) | (classes < 1) | (classes > count)).nonzero()[0]):
        raise UserError(f"the class of point {odd[0] + 1} must be from 1 to {count}, or -1 for the second")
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
