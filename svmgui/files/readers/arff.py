"""Weka's ARFF, dense or sparse, and KEEL's dialect of it, which scipy's reader rejects."""

import re

import numpy as np

from svmgui.files.readers.delimited import split_rows
from svmgui.files.tables.table import Column, Table, check_size
from svmgui.svm.arrays import Checkpoint

_ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.IGNORECASE)


def is_arff(lines: list[str]) -> bool:
    return any(line.lstrip().lower().startswith(("@relation", "@attribute")) for line in lines[:1000])


def read_arff(lines: list[str], checkpoint: Checkpoint) -> Table:
    lines = [line.strip() for line in lines]
    start = next((at + 1 for at, line in enumerate(lines) if line.lower().startswith("@data")), 0)
    attributes = [match for line in lines[:start] if (match := _ATTRIBUTE.match(line))]
    if not attributes:
        raise ValueError("it is cut off or damaged: ARFF needs @attribute lines and then @data")
    names = [match[1].strip("'\"") for match in attributes]
    nominal = [match[2].startswith("{") for match in attributes]
    # A sparse row leaves out zeros, and the first value of a nominal attribute.
    zeros = [
        re.split("[,}]", match[2])[0].strip("{ '\"") if match[2][:1] == "{" else "0" for match in attributes
    ]
    check_size(len(lines) - start, len(names))
    rows, numbers = [], []
    for number, line in enumerate(lines[start:], start + 1):
        checkpoint()
        if line and not line.startswith("%"):
            rows.append(_row(line, zeros, number))
            numbers.append(number)
    outputs = [line.split(None, 1)[-1] for line in lines[:start] if line.lower().startswith("@output")]
    label = next((names.index(name) for name in outputs if name in names), None)
    if label is None and nominal[-1]:
        label = len(names) - 1
    columns = zip(names, zip(*rows, strict=True), nominal, strict=False)
    typed = tuple(
        Column.of_text(name, texts, is_feature=not is_nominal) for name, texts, is_nominal in columns
    )
    return Table(typed, np.array(numbers), label, unfinished=bool(lines[-1]))


def _row(line: str, zeros: list[str], number: int) -> list[str]:
    try:
        if line.startswith("{") and line.endswith("}"):
            row = zeros.copy()
            for entry in filter(str.strip, line[1:-1].split(",")):
                index, value = entry.split(None, 1)
                row[int(index)] = value.strip(" '\"")
            return row
        delimiter, quote = "," if "," in line else " ", '"' if '"' in line else "'"
        row = next(split_rows([line.partition(" %")[0]], delimiter, quote)).cells
    except (ValueError, IndexError):
        row = []
    if len(row) < len(zeros) or any(cell[:1] not in ("", "{") for cell in row[len(zeros) :]):
        raise ValueError(f"it is cut off or damaged: line {number} does not hold {len(zeros)} values")
    return row[: len(zeros)]
