"""The saved document: versioned JSON in UTF-8, one point a line."""

import codecs
import json
import re
from dataclasses import dataclass
from typing import TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from svmgui.document import codec
from svmgui.document.document import Document
from svmgui.document.json_limits import TooLarge, check_size
from svmgui.document.schema import Data, Header, explaining
from svmgui.document.screen import Screen, screen_of
from svmgui.document.screen_codec import OTHER_FIELDS, ViewData, decode_screen, decode_view, encode_screen
from svmgui.document.versions import VERSION, lowest_version
from svmgui.errors import UserError

FORMAT = "svmgui"
_ONE_ENTRY_A_LINE = ("points", "matrix", "texts", "pins", "multipliers")
_Schema = TypeVar("_Schema")


class _File(codec.DocumentData, kw_only=True):
    points: list[list[float]]
    view: ViewData | UnsetType = UNSET
    screen: Data = {}  # noqa: RUF012 - msgspec copies it


@dataclass(frozen=True)
class Saved:
    """The content of a saved document."""

    document: Document
    screen: Screen


def dump_saved(document: Document, screen: Screen) -> bytes:
    """In the lowest version that holds it. It is read back, so that whatever is saved also opens."""
    data = _dumped(encode_screen(screen, document) | codec.encode_document(document))
    try:
        parse_saved(data)
    except UserError as error:
        advice = " Remove a pin, and save again." if screen.pins and isinstance(error, TooLarge) else ""
        raise UserError(
            f"This work cannot be saved, since the file would not open: {error}.{advice}"
        ) from error
    return data


def _dumped(content: Data) -> bytes:
    text = _laid_out({"format": FORMAT, "version": lowest_version(content)} | content, "")
    return f"{text}\n".encode(errors="replace")  # half of a surrogate pair has no code in UTF-8


def _laid_out(table: Data, indent: str) -> str:
    """One key a line, and long lists with one entry a line."""
    inner, lines = indent + "  ", []
    for key, value in table.items():
        if key == "screen":
            text = _laid_out(value, inner)
        elif key in _ONE_ENTRY_A_LINE:
            entries = (_laid_out(each, inner + "  ") if key == "pins" else _json(each) for each in value)
            text = "[\n" + ",\n".join(f"{inner}  {entry}" for entry in entries) + f"\n{inner}]"
        else:
            text = _json(value)
        lines.append(f'{inner}"{key}": {text}')
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


_json = json.JSONEncoder(ensure_ascii=False).encode


def parse_saved(data: bytes) -> Saved:
    data = data.removeprefix(codecs.BOM_UTF8)
    check_size(data)
    version = header_of(data).checked_version(FORMAT, VERSION, "document")
    file = decode_json(data, _File)
    document = codec.decode_document(file, Document(), version)
    # A later release may save more of the screen in this version, as long as that is not work.
    known = {name: value for name, value in file.screen.items() if name in OTHER_FIELDS}
    return Saved(document, decode_screen(known, decode_view(file.view, screen_of(document)), document))


def header_of(data: bytes) -> Header:
    if data.lstrip()[:1] == b"[":
        return Header()
    try:
        return _decoded(data, Header)
    except msgspec.ValidationError as error:
        raise UserError('it is not an svmgui document: it has no "format" and "version"') from error


def decode_json(data: bytes, schema: type[_Schema]) -> _Schema:
    with explaining(schema):
        return _decoded(data, schema)


def _decoded(data: bytes, schema: type[_Schema]) -> _Schema:
    try:
        return msgspec.json.decode(data, type=schema)
    except msgspec.ValidationError:  # a kind of DecodeError, which the caller explains
        raise
    except msgspec.DecodeError as error:
        at = re.search(r"\(byte (\d+)\)", str(error))
        line = data.count(b"\n", 0, int(at[1]) if at else None) + 1
        raise UserError(f"the JSON is cut off or damaged at line {line}") from error
    except UnicodeError as error:
        raise UserError("a document is JSON, which must be saved as UTF-8 text") from error
    except RecursionError:
        raise UserError("the JSON is nested too deeply to be an svmgui document") from None
