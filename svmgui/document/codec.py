"""A document and its view as plain data, the form that saved files and lessons share."""

import math
from collections.abc import Iterable
from dataclasses import asdict, replace
from enum import StrEnum
from typing import Any, TypeVar

import numpy as np

from svmgui.document import edits
from svmgui.document.model import LARGEST_COORDINATE, Document, Layer, Lift, Settings, View

Data = dict[str, Any]
Word = TypeVar("Word", bound=StrEnum)
DOCUMENT_KEYS = ("axes", "classes", "credit", "settings", "line", "held_out", "points")
_KINDS = {str: "text", bool: "true or false", int: "a whole number", float: "a number"}
_KINDS |= {list: "a list", dict: "a table of names and values"}


def typed(data: Data, key: str, kind: type, default: Any = None) -> Any:
    """data[key], which must be of this kind. Without a default, it must be there."""
    if key not in data:
        if default is None:
            raise ValueError(f'"{key}" is missing')
        return default
    value = data[key]
    if kind is float and type(value) is int and abs(value) < 1e300:
        return float(value)
    if kind is int and type(value) is float and value.is_integer():
        return int(value)
    if type(value) is not kind:
        raise ValueError(f'"{key}" must be {_KINDS[kind]}, not {str(value)[:40]!r}')
    return value


def check_names(names: Iterable[Any], known: Iterable[str], what: str) -> None:
    choices = list(known)
    for name in names:
        if name not in choices:
            raise ValueError(f'"{name}" is not a known {what}; the choices are {", ".join(choices)}')


def words(names: Iterable[Any], kind: type[Word], what: str) -> frozenset[Word]:
    check_names(names, kind, what)
    return frozenset(map(kind, names))


def check_format(data: Any, name: str, newest: int, what: str) -> None:
    if not isinstance(data, dict) or data.get("format") != name:
        raise ValueError(f'it is not an svmgui {what}: its "format" is not "{name}"')
    version = typed(data, "version", int)
    if version > newest:
        raise ValueError(
            f"it has format version {version}, from a newer svmgui; this one reads up to {newest}"
        )
    if version < 1:
        raise ValueError(f"there is no format version {version}")


def encode_document(document: Document) -> Data:
    return {
        "axes": list(document.axes),
        "classes": list(document.classes),
        "credit": document.credit,
        "settings": asdict(document.settings),
        "line": [list(end) for end in document.line or ()],
        "held_out": (document.held_out.nonzero()[0] + 1).tolist(),
        "points": [
            [*place, sign] for place, sign in zip(document.X.tolist(), document.y.tolist(), strict=True)
        ],
    }


def encode_view(view: View) -> Data:
    return asdict(view) | {
        "bounds": list(view.bounds),
        "layers": sorted(map(str, view.layers)),
        "lift": str(view.lift),
    }


def decode_document(data: Data, base: Document) -> Document:
    """`base` with whatever `data` states."""
    if "points" in data:
        rows = _rows(typed(data, "points", list), 3, "point", "[x₁, x₂, class]")
        if len(odd := (np.abs(rows[:, 2]) != 1).nonzero()[0]):
            raise ValueError(f"the class of point {odd[0] + 1} must be 1 or -1")
        base = edits.add(edits.keep(base, np.zeros(0, int)), rows[:, :2], rows[:, 2])
    if "held_out" in data:
        numbers = typed(data, "held_out", list)
        if not all(_is_number(number) and number % 1 == 0 and 1 <= number <= len(base) for number in numbers):
            raise ValueError(f'"held_out" must list point numbers from 1 to {len(base)}')
        base = replace(base, held_out=np.isin(np.arange(1, len(base) + 1), numbers))
    if "line" in data:
        ends = [(x, y) for x, y in _rows(typed(data, "line", list), 2, "line end", "[x₁, x₂]").tolist()]
        if ends and (len(ends) != 2 or ends[0] == ends[1]):
            raise ValueError('"line" must hold two different points, or none')
        base = replace(base, line=(ends[0], ends[1]) if ends else None)
    settings, usual = typed(data, "settings", dict, {}), asdict(Settings())
    check_names(settings, usual, "setting")
    return replace(
        edits.configure(base, **{key: typed(settings, key, type(usual[key])) for key in settings}),
        axes=_two_names(data, "axes", base.axes),
        classes=_two_names(data, "classes", base.classes),
        credit=typed(data, "credit", str, base.credit),
    )


def decode_view(data: Data, base: View) -> View:
    check_names(data, asdict(base), "part of a view")
    bounds = typed(data, "bounds", list, base.bounds)
    numbers = len(bounds) == 4 and all(_is_number(edge, 1e6 * LARGEST_COORDINATE) for edge in bounds)
    if not (numbers and bounds[0] < bounds[1] and bounds[2] < bounds[3]):
        raise ValueError('"bounds" must be [left, right, bottom, top], with left < right and bottom < top')
    left, right, bottom, top = map(float, bounds)
    (lift,) = words([typed(data, "lift", str, base.lift)], Lift, "lift")
    return View(
        (left, right, bottom, top),
        typed(data, "equal_scales", bool, base.equal_scales),
        words(typed(data, "layers", list, base.layers), Layer, "layer"),
        lift,
    )


def _is_number(value: Any, limit: float = LARGEST_COORDINATE) -> bool:
    return type(value) in (int, float) and abs(value) <= limit and math.isfinite(value)


def _rows(rows: list[Any], width: int, what: str, form: str) -> np.ndarray:
    for number, row in enumerate(rows, 1):
        if not (isinstance(row, list) and len(row) == width and all(map(_is_number, row))):
            raise ValueError(f"{what} {number} must be {form} in finite numbers, not {str(row)[:40]}")
    return np.array(rows, float).reshape(-1, width)


def _two_names(data: Data, key: str, default: tuple[str, str]) -> tuple[str, str]:
    names = typed(data, key, list, default)
    if len(names) != 2 or not all(isinstance(name, str) for name in names):
        raise ValueError(f'"{key}" must be two names')
    return names[0], names[1]
