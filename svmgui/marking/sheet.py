"""The marks of a class as CSV, in which a student's text stays text."""

import csv
import io
import re

from svmgui.files.tables.cells import escaped
from svmgui.marking.marks import ClassMarks, Item, Kind, Row
from svmgui.scene.text.words import shortened

_MAX_CELL = 10_000  # characters, which is more than a written answer can have
_LIKE_A_DATE = re.compile(r"\d.*[/:]|\d+-\d")  # a spreadsheet makes a date of 4/9


def csv_text(marks: ClassMarks) -> str:
    steps = [name for item in marks.items for name in _columns(item)]
    text = io.StringIO()
    table = csv.DictWriter(text, ["file", "name", "marks", "out of", *steps, "notes"], lineterminator="\n")
    table.writeheader()
    table.writerows(_cells(marks, row) for row in marks.rows)
    return text.getvalue()


def csv_bytes(marks: ClassMarks) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    text = csv_text(marks)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _columns(item: Item) -> list[str]:
    words = {Kind.GOAL: ["goal"], Kind.QUESTION: ["question", "answer"], Kind.WRITTEN: ["answer"]}
    return [f"step {item.at + 1} {word}" for word in words[item.kind]]


def _cells(marks: ClassMarks, row: Row) -> dict[str, object]:
    cells: dict[str, object] = {"file": _cell(row.place), "notes": _cell("; ".join(row.notes))}
    if row.progress:
        cells |= {"name": _typed(row.name), "marks": row.marks, "out of": marks.lesson.marks}
        for item, outcome in zip(marks.items, row.outcomes, strict=True):
            for name in _columns(item):
                cells[name] = _typed(outcome.answer) if name.endswith("answer") else int(outcome.right)
    return cells


def _cell(text: str) -> str:
    return escaped(shortened(text, _MAX_CELL))


def _typed(text: str) -> str:
    cell = _cell(text)
    return f"'{cell}" if _LIKE_A_DATE.match(cell) else cell
