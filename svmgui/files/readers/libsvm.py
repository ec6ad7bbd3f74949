"""LIBSVM text: a label, then index:value pairs with the zeros left out."""

import re

import numpy as np

from svmgui.document.model import Document
from svmgui.files.tables.table import Column, Table, check_size
from svmgui.svm.arrays import Checkpoint

_ROW = re.compile(r"\s*[^\s:,;]+(\s+qid:\d+)?(\s+\d+:[^\s:,;]*)+\s*$")


def is_libsvm(lines: list[str]) -> bool:
    sample = [text for line in lines[:100] if len((text := line.partition("#")[0]).split()) > 1]
    return 2 * sum(bool(_ROW.match(text)) for text in sample) > len(sample)


def read_libsvm(lines: list[str], checkpoint: Checkpoint) -> Table:
    labels: list[str] = []
    numbers, entries = [], []
    for number, line in enumerate(lines, 1):
        checkpoint()
        if not (words := line.partition("#")[0].split()):
            continue
        try:
            pairs = [word.split(":") for word in words[1:] if not word.startswith("qid:")]
            entries += [(len(labels), int(index), float(value)) for index, value in pairs]
        except ValueError:
            raise ValueError(f"line {number} is cut off or is not LIBSVM's 'label index:value …'") from None
        labels.append(words[0])
        numbers.append(number)
    if (lowest := min((index for _, index, _ in entries), default=-1)) < 0:
        raise ValueError("LIBSVM indices must be 0 or more")
    first = min(1, lowest)
    width = max(index for _, index, _ in entries) + 1 - first
    check_size(len(labels), width)
    rows, indices, values = np.array(entries).T
    matrix = np.zeros((width, len(labels)))
    matrix[indices.astype(int) - first, rows.astype(int)] = np.where(np.isfinite(values), values, np.nan)
    features = (Column(str(index), column) for index, column in enumerate(matrix, first))
    return Table((*features, Column.of_text("label", labels)), np.array(numbers), label=width)


def dump_libsvm(document: Document) -> bytes:
    """The training points."""
    X, y = document.training
    rows = zip(X.tolist(), y.tolist(), strict=True)
    return "".join(f"{sign:+d} 1:{x1!r} 2:{x2!r}\n" for (x1, x2), sign in rows).encode()
