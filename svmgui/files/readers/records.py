"""Tables in JSON: records, one record a line, rows, or columns, as pandas and web services write them."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from svmgui.errors import UserError
from svmgui.files.readers.grid import table_in
from svmgui.files.readers.header import Row
from svmgui.files.tables.table import MAX_CELLS, MAX_ROWS, Layout, Table, check_size
from svmgui.svm.arrays import Checkpoint

# Numbers stay as they were written, like the cells of any other table.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)
PADDING = r"(?:\s|(?:#|//|```)[^\n]*+)*+"  # around values: spaces, comments and Markdown's fences
_PADDING = re.compile(PADDING)
_TEXT = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def read_records(data: bytes, layout: Layout, checkpoint: Checkpoint) -> Table:
    """Where messages name a line, it is the record's number."""
    try:
        text = data.decode(layout.encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise UserError("it is JSON, which must be saved as UTF-8 text") from None
    _check_size(text)
    try:
        values = list(_values(text, checkpoint))
        entries = _entries(values[0] if len(values) == 1 else values)
        records = []
        for entry in entries:
            checkpoint()
            records.append(dict(_cells(entry)))
    except json.JSONDecodeError as error:
        raise UserError(f"the JSON is cut off or damaged at line {error.lineno}") from error
    except RecursionError:
        raise UserError("the JSON is nested too deeply to be a table or an svmgui document") from None
    names = list(dict.fromkeys(name for record in records for name in record))
    if not names:
        raise UserError('it is not an svmgui document, nor a list of records such as [{"x": 1, "y": 2}, …]')
    check_size(len(records), len(names))
    rows = [Row(at, [record.get(name, "") for name in names], True) for at, record in enumerate(records, 1)]
    if isinstance(entries[0], dict):
        rows, layout = [Row(0, names, True), *rows], replace(layout, header=True)
    return table_in(rows, layout, checkpoint)


def _check_size(text: str) -> None:
    """Before it is parsed, since a value then takes dozens of bytes."""

    def too_large(text: str) -> bool:
        return text.count(",") > MAX_CELLS or text.count("[") + text.count("{") > 2 * MAX_ROWS

    if too_large(text) and too_large(_TEXT.sub("", text)):
        raise UserError(f"the table has more than the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")


def _values(text: str, checkpoint: Checkpoint) -> Iterator[Any]:
    end = 0
    while (padding := _PADDING.match(text, end)) and padding.end() < len(text):
        checkpoint()
        value, end = _DECODER.raw_decode(text, padding.end())
        yield value


def _entries(value: Any) -> list[Any]:
    """An object or a list for each row. Empty if it is no table."""
    if isinstance(value, list):
        return value if _all_are(value, dict) or _all_are(value, list) else []
    if not isinstance(value, dict) or isinstance(value.get("format"), str) or "nbformat" in value:
        return []  # such as a document, or a notebook
    names, rows = value.get("columns") or value.get("feature_names"), value.get("data")
    if _all_are(names, str) and _all_are(rows, list):
        records = [dict(zip(names or (), row, strict=False)) for row in value["data"]]
        if isinstance(targets := value.get("target"), list) and len(targets) == len(records):
            return [record | {"target": target} for record, target in zip(records, targets, strict=True)]
        return records
    parts = list(value.values())
    if _all_are(parts, list) and len(parts) > 1 and len(set(map(len, parts))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if wrapped := [part for part in parts if _all_are(part, dict)]:
        return list(max(wrapped, key=len))
    if _all_are(parts, dict) and len(parts) > 1 and all(part.keys() == parts[0].keys() for part in parts):
        if all(map(str.isdecimal, parts[0])):  # columns, each by the rows' numbers
            return [{name: column[row] for name, column in value.items()} for row in parts[0]]
        return parts
    return []


def _all_are(values: Any, kind: type) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(each, kind) for each in values)


def _cells(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    """What is nested gets names such as size.width and x.1."""
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _cells(part, f"{name}.{key}" if name else str(key))
    else:  # an escape may stand for half of a surrogate pair, which cannot be printed
        text = "" if value is None else str(value).strip()
        yield name.encode(errors="replace").decode(), text.encode(errors="replace").decode()
