"""LIBSVM text: a label, then index:value pairs with the zeros left out."""

import re
from array import array

import numpy as np

from svmgui.errors import UserError
from svmgui.files.tables import names
from svmgui.files.tables.table import Column, Note, Role, Table, kept_indices
from svmgui.svm.arrays import Array, Checkpoint

# The labels, SVMlight's qid and cost, and the pairs.
_ROW = re.compile(r"\s*((\w+, ?)*[^\s:,;]+\s+)?((qid|cost):\S+\s+)*(\d+:[^\s:,;]*(\s+|$))++")
_SEVERAL_LABELS = re.compile(r"\s*[^\s:,]+,\s?[^\s:]+(\s|$)")


def is_libsvm(lines: list[str]) -> bool:
    sample = [text for line in lines[:100] if len((text := line.partition("#")[0]).split(None, 1)) > 1]
    return 2 * sum(bool(_ROW.fullmatch(text)) for text in sample) > len(sample)


def read_libsvm(lines: list[str], checkpoint: Checkpoint) -> Table:
    labels = []
    costs = []
    numbers = []
    sizes = []
    indices = array("q")
    values = array("d")
    ranked = False
    for number, line in enumerate(lines, 1):
        checkpoint()
        if not (words := (line := line.partition("#")[0]).split()):
            continue
        if _SEVERAL_LABELS.match(line):
            raise UserError(f"line {number} has several labels, and a point can have only one")
        labels.append("" if ":" in words[0] else words.pop(0))
        damaged = f"line {number} is cut off or is not LIBSVM's 'label index:value …'"
        try:
            pairs = dict(word.split(":") for word in words)
        except ValueError:
            raise UserError(damaged) from None
        if len(pairs) < len(words):  # an index is repeated
            raise UserError(damaged)
        ranked |= pairs.pop("qid", None) is not None
        costs.append(pairs.pop("cost", "1"))
        try:
            indices.extend(map(int, pairs))
            values.extend(np.nan if value == "?" else float(value) for value in pairs.values())
        except (ValueError, OverflowError):
            raise UserError(damaged) from None
        sizes.append(len(pairs))
        numbers.append(number)
    if (lowest := min(indices, default=-1)) < 0:
        raise UserError("LIBSVM indices must be 0 or more")
    kept = kept_indices(len(labels), range(min(1, lowest), max(indices) + 1), indices)
    matrix = np.zeros((len(kept), len(labels)))
    places = np.searchsorted(kept, indices), np.repeat(np.arange(len(labels)), sizes)
    matrix[places] = np.where(np.isfinite(values), values, np.nan)
    columns = _kernel_columns(kept, matrix) or [
        Column(str(index), column) for index, column in zip(kept, matrix, strict=True)
    ]
    if any(labels):
        columns.append(Column.of_text("label", labels, role=Role.LABEL))
    if set(costs) != {"1"}:
        columns.append(Column.of_text(names.WEIGHT, costs, role=Role.WEIGHT))
    notes = (Note("the queries (qid) were left out"),) if ranked else ()
    return Table(tuple(columns), np.array(numbers), notes, sparse=True)


def _kernel_columns(indices: list[int], matrix: Array) -> list[Column]:
    """A precomputed kernel has each row's serial number at index 0, and k(x, xⱼ) at index j."""
    serials = matrix[0]
    if indices[0] or len(set(serials.tolist()) & set(indices[1:])) < max(2, len(serials)):
        return []
    square = matrix[np.searchsorted(indices, serials)]
    if not np.allclose(square, square.T, rtol=1e-3, atol=1e-6):
        if len(square) == len(matrix) - 1 > 3:  # else a first feature may count the rows by chance
            raise UserError("its precomputed kernel is not symmetric")
        return []
    return [
        Column(names.kernel_column(int(serial)), row) for serial, row in zip(serials, square, strict=True)
    ]
