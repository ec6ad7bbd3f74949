"""The variables in Octave's text form, which its `save` writes by default."""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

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
        with damage_reported(f"Octave's text form, at {name}"):
            variables.update(_flat(name.strip(), block, blocks))
    return variables


def _flat(name: str, block: str, following: Iterator[tuple[str, str]]) -> list[tuple[str, Any]]:
    """A struct or a cell array takes its members from the blocks that follow."""
    keys, body = dict(_KEY.findall(block)), re.sub(r"(?m)^[#%].*\n", "", block)
    kind, words = keys["type"].removeprefix("global ").strip(), body.split()
    if kind.endswith("struct"):
        fields = (next(following) for _ in range(int(keys["length"])))
        return [found for field, part in fields for found in _flat(f"{name}.{field}", part, following)]
    if kind.endswith("string"):
        return [(name, np.array(re.findall(r"(?m)^[#%] length: \d+\n(.*)", block)))]
    rank = int(keys.get("ndims", 0))
    shape = tuple(map(int, words[:rank] or (keys.get("rows", 1), keys.get("columns", 1))))
    if kind == "cell":
        members = [_flat(name, next(following)[1], following) for _ in range(math.prod(shape))]
        cell = np.fromiter((member[0][1] if member else "" for member in members), object)
        return [(name, cell.reshape(shape, order="F"))]
    if "complex" in kind or not re.search("matrix|scalar|bool|range", kind) or re.search("diag|perm", kind):
        return [(name, np.full((2, 2), None))]  # no numbers that we can use
    numbers = np.array(["nan" if word == "NA" else word for word in words[rank:]], float)
    if kind.endswith("range"):
        first, last, step = numbers[:3]
        return [(name, np.arange(first, last + step / 2, step)[None])]
    if kind.startswith("sparse"):
        from scipy.sparse import coo_array

        rows, columns, values = numbers.reshape(int(keys["nnz"]), 3).T
        return [(name, coo_array((values, (rows.astype(int) - 1, columns.astype(int) - 1)), shape))]
    return [(name, numbers.reshape(shape, order="F" if rank else "C"))]
