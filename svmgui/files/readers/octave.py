"""The variables in Octave's text form, which its `save` writes by default."""

import math
import re
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from svmgui.errors import UserError
from svmgui.files.readers.damage import damage_reported
from svmgui.svm.arrays import Checkpoint

_NAME = re.compile(r"^[#%] name: *(.*)\n(?=[#%] type:)", re.MULTILINE)
_KEY = re.compile(r"^[#%] (\w+): *(.*)\n", re.MULTILINE)


def is_octave(text: str) -> bool:
    return bool(_NAME.search(text, endpos=2_000))


def octave_variables(text: str, checkpoint: Checkpoint) -> dict[str, Any]:
    """As `matlab_variables`."""
    _, *parts = _NAME.split(text + "\n")
    blocks = zip(parts[::2], parts[1::2], strict=True)
    variables: dict[str, Any] = {}
    for name, block in blocks:
        checkpoint()
        try:
            variables.update(_flat(name.strip(), block, blocks))
        except RecursionError:
            raise UserError(f"its variable {name} is nested too deeply") from None
    return variables


def _flat(name: str, block: str, following: Iterator[tuple[str, str]]) -> list[tuple[str, Any]]:
    """A struct or a cell array takes its members from the blocks that follow."""
    form = f"Octave's text form, at {name}"

    def next_block() -> tuple[str, str]:
        if (found := next(following, None)) is None:
            raise UserError(f"it is cut off, damaged or not {form} (a member is missing)")
        return found

    keys = dict(_KEY.findall(block))
    kind = keys.get("type", "").removeprefix("global ").strip()
    words = re.sub(r"(?m)^[#%].*\n", "", block).split()
    if kind.endswith("struct"):
        with damage_reported(form):
            length = int(keys["length"])
        found = []
        for _ in range(length):
            field, part = next_block()
            found += _flat(f"{name}.{field}", part, following)
        return found
    if kind.endswith("string"):
        return [(name, np.array(re.findall(r"(?m)^[#%] length: \d+\n(.*)", block)))]
    with damage_reported(form):
        rank = int(keys.get("ndims", 0))
        shape = tuple(map(int, words[:rank] or (keys.get("rows", 1), keys.get("columns", 1))))
    if kind == "cell":
        members = [_flat(name, next_block()[1], following) for _ in range(math.prod(shape))]
        cell = np.fromiter((member[0][1] if member else "" for member in members), object)
        with damage_reported(form):
            return [(name, cell.reshape(shape, order="F"))]
    if "complex" in kind or not re.search("matrix|scalar|bool|range", kind) or re.search("diag|perm", kind):
        return [(name, np.full((2, 2), None))]  # no numbers that we can use
    with damage_reported(form):
        return [(name, _matrix(kind, words[rank:], shape, "F" if rank else "C", keys.get("nnz", "")))]


def _matrix(
    kind: str, words: list[str], shape: tuple[int, ...], order: Literal["F", "C"], nonzeros: str
) -> Any:
    """An array or a sparse matrix. numpy and scipy refuse words that do not make one."""
    numbers = np.array(["nan" if word == "NA" else word for word in words], float)
    if kind.endswith("range"):
        first, last, step = numbers[:3]
        return np.arange(first, last + step / 2, step)[None]
    if kind.startswith("sparse"):
        from scipy.sparse import coo_array

        rows, columns, values = numbers.reshape(int(nonzeros), 3).T
        return coo_array((values, (rows.astype(int) - 1, columns.astype(int) - 1)), shape)
    return numbers.reshape(shape, order=order)
