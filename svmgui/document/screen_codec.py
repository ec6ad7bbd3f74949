"""A screen as plain data: the plane's fields under the key "view", and all others under "screen".

Both follow the dataclass, so a new field of `Screen` is saved with no change here, unless it holds
positions of points, which files number from 1.
"""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace
from typing import Any

from msgspec import UNSET, UnsetType

from svmgui.document import codec
from svmgui.document.document import MAX_COORDINATE, Document
from svmgui.document.evaluation import TRIAL_PAGES, TrialSettings
from svmgui.document.schema import Data, check_names, convert, partial_schema, plain, stated
from svmgui.document.screen import PLANE_FIELDS, Layer, Pin, Screen
from svmgui.document.screen_checks import check_belongs, check_pin_letters, check_screen, trimmed
from svmgui.errors import UserError

# Documents whose points a file holds already, by the name with which "points_of" refers to them.
PointSources = Mapping[str, Document]
MAIN_DOCUMENT = "document"
OTHER_FIELDS = tuple(part.name for part in fields(Screen) if part.name not in PLANE_FIELDS)
ViewData = partial_schema(Screen, PLANE_FIELDS, layers=list[Layer])
_OtherData = partial_schema(Screen, OTHER_FIELDS, pins=list[Data])


class _PinData(codec.DocumentData, kw_only=True, forbid_unknown_fields=True):
    letter: str
    name: str = ""
    points_of: str | None = None
    view: ViewData | UnsetType = UNSET  # type: ignore[valid-type]
    screen: Data = {}  # noqa: RUF012 - msgspec copies it


def encode_screen(screen: Screen, document: Document, sources: PointSources | None = None) -> Data:
    """The key "view", and "screen" unless all of it is as usual. By default `document` is the source.

    The document's "shape" is among them if the Bayes boundary needs it, since older releases do not know it.
    """
    view = plain(screen.plane, always=("bounds", "equal_scales", "layers"))
    view["bounds"] = list(map(float, screen.bounds))
    rest = plain(_renumbered(trimmed(replace(screen, pins=()), document), +1))
    rest = {name: value for name, value in rest.items() if name in OTHER_FIELDS}
    known = dict(sources or {MAIN_DOCUMENT: document})
    for pin in screen.pins:
        rest.setdefault("pins", []).append(_encode_pin(pin, known))
        known[pin.letter] = pin.document
    shape = document.recipe._asdict() if document.recipe and _shows_shape(screen) else None
    return {key: value for key, value in (("view", view), ("screen", rest), ("shape", shape)) if value}


def _shows_shape(screen: Screen) -> bool:
    """Whether it shows something that needs the recipe: the Bayes boundary, or trials on fresh samples."""
    has_trials = screen.page in TRIAL_PAGES or screen.evaluation.trials != TrialSettings()
    return has_trials or Layer.BAYES in screen.layers


def _encode_pin(pin: Pin, sources: PointSources) -> Data:
    data: Data = {"letter": pin.letter, "name": pin.name}
    data |= encode_screen(replace(pin.screen, pins=()), pin.document)
    for name, source in sources.items():
        if codec.same_bulk(source, pin.document):
            return data | {"points_of": name} | codec.encode_description(pin.document)
    return data | codec.encode_document(pin.document)


def _renumbered(screen: Screen, by: int) -> Screen:
    multipliers = tuple(
        replace(typed, machine=typed.machine + by, point=typed.point + by) for typed in screen.multipliers
    )
    selected = tuple(sorted(point + by for point in screen.selected))
    return replace(screen, selected=selected, multipliers=multipliers)


def decode_view(data: Any, base: Screen) -> Screen:
    """`base` with whatever a `ViewData` states."""
    screen = replace(base, **stated(data))
    left, right, bottom, top = screen.bounds
    finite = all(math.isfinite(edge) and abs(edge) <= 1e6 * MAX_COORDINATE for edge in screen.bounds)
    if not (finite and left < right and bottom < top):
        raise UserError('"bounds" must be [left, right, bottom, top], with left < right and bottom < top')
    return replace(screen, layers=frozenset(screen.layers))


def decode_screen(
    data: Data, plane: Screen, document: Document, sources: PointSources | None = None
) -> Screen:
    """The plane's fields of `plane`, with the others as the key "screen" states them."""
    screen = decode_unmatched(data, plane, sources or {MAIN_DOCUMENT: document})
    with _naming('in "screen"'):
        check_belongs(screen, document)
    return screen


def decode_unmatched(data: Data, plane: Screen, sources: PointSources) -> Screen:
    """As `decode_screen`, but it may speak of points that its document lacks."""
    with _naming('in "screen"'):
        given = stated(convert(data, _OtherData))
        tables = given.pop("pins", [])
        for name, value in given.items():
            _check_keys(data[name], value, name)
        screen = _renumbered(replace(plane.plane, **given), -1)
        check_screen(screen)
        check_pin_letters([table.get("letter", "") for table in tables])
    pins, known = [], dict(sources)
    for table in tables:
        with _naming(f"pin {table['letter']}"):
            pins.append(pin := _decode_pin(convert(table, _PinData), known))
        known[pin.letter] = pin.document
    return replace(screen, pins=tuple(pins))


def _decode_pin(data: _PinData, sources: PointSources) -> Pin:
    if (data.points_of is None) == (data.points is UNSET):
        raise UserError('it needs either "points" or "points_of"')
    if "pins" in data.screen:
        raise UserError("a pin cannot hold pins")
    base = Document()
    if data.points_of is not None:
        check_names([data.points_of], sources, "source of points")
        base = codec.bulk_of(sources[data.points_of])
    document = codec.decode_document(data, base)
    screen = decode_screen(data.screen, decode_view(data.view, Screen()), document)
    return Pin(data.letter, document, screen, data.name)


def _check_keys(given: Any, decoded: object, name: str) -> None:
    """msgspec passes over a misspelt key of a dataclass."""
    if is_dataclass(decoded):
        check_names(given, [part.name for part in fields(decoded)], f'key of "{name}"')
        for key, value in given.items():
            _check_keys(value, getattr(decoded, key), key)
    elif isinstance(decoded, tuple):
        for one, other in zip(given, decoded, strict=True):
            _check_keys(one, other, name)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{place}: {error}") from error
