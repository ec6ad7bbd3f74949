"""The saved document: versioned JSON in UTF-8, one point a line."""

import codecs
import json
import re
from dataclasses import dataclass

import msgspec
from msgspec import UNSET, UnsetType

from svmgui.document import codec
from svmgui.document.document import MAX_CELLS, Document
from svmgui.document.schema import Header, explaining
from svmgui.document.screen import Screen, screen_of
from svmgui.errors import UserError
from svmgui.svm.arguments import MAX_POINTS

FORMAT = "svmgui"
MAX_BYTES = 256 * 2**20  # room for the most numbers that a document holds, with all their digits
_MAX_LISTS = 2 * MAX_POINTS
_MAX_TEXTS = 3 * MAX_POINTS  # a text and a name for each point, and the columns' names
_MAX_VALUES = MAX_CELLS + 10 * MAX_POINTS


class _File(codec.DocumentData, kw_only=True):
    points: list[list[float]]
    view: codec.ScreenData | UnsetType = UNSET


@dataclass(frozen=True)
class Saved:
    document: Document
    screen: Screen


def dump_saved(document: Document, screen: Screen) -> bytes:
    """In the lowest version that holds it."""
    content, looks = codec.encode_document(document), codec.encode_screen(screen)
    data: codec.Data = {
        "format": FORMAT,
        "version": codec.lowest_version(content, looks),
        "view": looks,
    } | content
    lines = []
    for key, value in data.items():
        if key in ("points", "matrix", "texts"):
            rows = ",\n".join(f"    {json.dumps(row) if key == 'texts' else row}" for row in value)
            lines.append(f'  "{key}": [\n{rows}\n  ]')
        else:
            lines.append(f'  "{key}": {json.dumps(value)}')
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def parse_saved(data: bytes) -> Saved:
    data = data.removeprefix(codecs.BOM_UTF8)
    # Counted first, since each would take dozens of bytes once it is read.
    texts = (data.count(b'"') - data.count(b'\\"')) // 2
    if texts > _MAX_TEXTS or data.count(b"[") > _MAX_LISTS or data.count(b",") > _MAX_VALUES:
        raise UserError(f"it is past a document's limit of {MAX_POINTS:,} points and {MAX_CELLS:,} numbers")
    try:
        header = msgspec.json.decode(data, type=Header) if data.lstrip()[:1] != b"[" else Header()
        version = header.checked_version(FORMAT, codec.VERSION, "document")
        with explaining(_File):
            file = msgspec.json.decode(data, type=_File)
    except msgspec.ValidationError as error:
        raise UserError('it is not an svmgui document: it has no "format" and "version"') from error
    except msgspec.DecodeError as error:
        at = re.search(r"\(byte (\d+)\)", str(error))
        line = data.count(b"\n", 0, int(at[1]) if at else None) + 1
        raise UserError(f"the JSON is cut off or damaged at line {line}") from error
    except UnicodeError as error:
        raise UserError("a document is JSON, which must be saved as UTF-8 text") from error
    except RecursionError:
        raise UserError("the JSON is nested too deeply to be an svmgui document") from None
    document = codec.decode_document(file, Document(), version)
    return Saved(document, codec.decode_screen(file.view, screen_of(document)))
