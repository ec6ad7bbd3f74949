"""From MATLAB's or NumPy's variables to a table. Names, never positions, say what belongs together."""

import math
import re
from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from svmgui.document.document import MAX_CLASSES
from svmgui.errors import UserError
from svmgui.files.tables import names
from svmgui.files.tables.table import Column, Note, Role, Table, check_size, kept_indices, listed
from svmgui.svm.arrays import Array

TRAINING, TEST, VALIDATION = "train", "test", "val"
_SETS = {
    TRAINING: "train(?:ing)?|trn?|app",
    TEST: "test(?:ing)?|tst|te|ts|(?<=[xy])t",
    VALIDATION: "val(?:id(?:ation)?)?|cv",
}
_POINTS = "x|data|features?|fea|inputs?|meas|patterns|instances?|samples?"
_LABELS = "y|t|labels?|lab|targets?|class(?:es)?|gnd|groups?|species|outputs?|response"
_OBJECTS = "in MATLAB, save a table with writetable, and convert strings or categories with cellstr"
_NOUN = f"(?:{_POINTS}|{_LABELS}|k|set)?"


class _Variable(NamedTuple):
    name: str
    value: Any  # a 2-D array, or a sparse matrix
    part: str  # the set that its name puts it in, or ""
    stem: str  # the rest of its name

    @property
    def length(self) -> int | None:
        """None unless it is a vector."""
        return max(self.value.shape) if 1 in self.value.shape else None

    def is_called(self, nouns: str) -> bool:
        return bool(re.search(rf"(^|[ .])({nouns}) ?\d*( \w+)?$", self.stem))


def table_of_variables(arrays: dict[str, Any], transposed: bool) -> Table:
    """The training set is the one called so, or not called anything; a test or validation set is held out."""
    objects = [name for name, value in arrays.items() if value is None]  # MATLAB's, which scipy cannot read
    arrays = {name: value for name, value in arrays.items() if value is not None}
    variables = [_variable(name, value) for name, value in arrays.items() if math.prod(value.shape) > 1]
    usable = [each for each in variables if each.value.ndim == 2 and each.value.dtype.kind in "biufUO"]
    sets = {part: [each for each in usable if each.part == part] for part in (TRAINING, "", TEST, VALIDATION)}
    if not (parts := [part for part, members in sets.items() if any(map(_has_numbers, members))]):
        if objects:
            raise UserError(f"it has no matrix of numbers, and {listed(objects)} cannot be read: {_OBJECTS}")
        raise UserError("it has no matrix or vectors of numbers; save a table or a dataset as arrays X and y")
    first, *others = parts
    if first == TRAINING:  # Xtrain may go with a plain y
        stems = {each.stem for each in sets[first]}
        sets[first] += [each for each in sets[""] if each.length and each.stem not in stems]
    columns, used = _columns(sets[first], transposed)
    count = len(next(iter(columns.values())).numbers)
    for part in filter(None, others):
        test, sources = _columns(sets[part], transposed, like=columns)
        if all(key in test or column.role is Role.ASIDE for key, column in columns.items()):
            columns = {key: _joined(column, test.get(key), test) for key, column in columns.items()}
            held = np.arange(len(next(iter(columns.values())).numbers)) >= count
            columns[names.HELD_OUT] = Column(names.HELD_OUT, held * 1.0, role=Role.TEST)
            used |= {f"test {key}": name for key, name in sources.items() if key in columns}
            count = len(held)
            break
    check_size(count, len(columns))
    taken = {name for key, name in used.items() if key not in columns or columns[key].role is not Role.ASIDE}
    left = [each.name for each in variables if each.name not in taken]
    notes = [Note(f"these variables were left out: {listed(left)}")] if left else []
    if objects:
        notes.append(Note(f"{listed(objects)} could not be read: {_OBJECTS}"))
    return Table(tuple(columns.values()), np.arange(1, count + 1), tuple(notes))


def _variable(name: str, value: Any) -> _Variable:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])", " ", name).lower()
    value = value.reshape(-1, 1) if value.ndim == 1 else value
    for part, tags in _SETS.items():
        stem, found = re.subn(rf"\b({_NOUN})(?:{tags})({_NOUN})\b", r"\1\2", words)
        if found:
            return _Variable(name, value, part, " ".join(stem.split()))
    return _Variable(name, value, "", words)


def _has_numbers(variable: _Variable) -> bool:
    return variable.value.dtype.kind in "biuf"


def _few_values(variable: _Variable) -> bool:
    return len(_vector(variable, None).values) <= MAX_CLASSES


def _columns(
    members: list[_Variable], transposed: bool, like: dict[str, Column] | None = None
) -> tuple[dict[str, Column], dict[str, str]]:
    """One set's columns, and the variable that each is from, under keys that are the same in every set."""
    matrices = [each for each in members if _has_numbers(each) and not each.length]
    if any(each.length for each in members) or not all(each.is_called(_LABELS) for each in matrices):
        matrices = [each for each in matrices if not each.is_called(_LABELS)]
    points = max(
        matrices, key=lambda each: (each.is_called(_POINTS), math.prod(each.value.shape)), default=None
    )
    lengths = Counter(each.length for each in members if each.length and (points or _has_numbers(each)))
    sizes = points.value.shape if points else [length for length, _ in lengths.most_common(1)]
    label = _label(members, points, sizes)
    if label and label.length:
        count = label.length
    elif label:
        count = max(size for size in sizes if size in label.value.shape)
    elif points and like is None:
        count = sizes[1] if transposed else next((size for size in sizes if size in lengths), sizes[0])
    elif points and transposed:
        count = sizes[1]
    else:
        count = sizes[0] if sizes else 0
    columns, sources = {}, {}
    if points:
        turned = sizes[0] != count or (transposed and sizes[1] == count)
        columns = _matrix_columns(points, turned, like)
        sources = dict.fromkeys(columns, points.name)
    for each in members:
        if each is not label and each.length == count:
            role = Role.ASIDE if points and label else None
            columns[each.stem], sources[each.stem] = _vector(each, role), each.name
    if label and not points and len(columns) == 1 and _few_values(label):  # as release 1.0 named it
        columns = {key: replace(each, name=f"{each.name}(:,1)") for key, each in columns.items()}
    if label:
        # Beside a lone x or a z, y may be a coordinate, so the guess decides.
        sure = (
            points
            or not re.search(r"\by$", label.stem)
            or any(each.part or each.name == "X" for each in members)
        )
        columns["label"], sources["label"] = _vector(label, Role.LABEL if sure else None), label.name
        if not sure:
            columns = dict(sorted(columns.items(), key=lambda item: item[1].name.lower()[-1] == "z"))
    return columns, sources


def _label(members: list[_Variable], points: _Variable | None, sizes: Any) -> _Variable | None:
    """The variable that is called a label; or, beside a matrix, any vector of its length."""
    called = [each for each in members if each.is_called(_LABELS) and each is not points]
    if points is None:
        fitting = [each for each in called if each.length in sizes and each.stem != "t"]  # t may be a time
        fitting = [each for each in fitting if not each.is_called("y")] or fitting  # and y a coordinate
    else:
        vectors = [each for each in members if each.length]
        fitting = [
            each
            for each in called or vectors
            if set(sizes) & ({each.length} if each.length else set(each.value.shape))
        ]
        fitting = [each for each in fitting if each.length or not points.is_called(_LABELS)]
        fitting = [each for each in fitting if called or _has_numbers(each) or each.length == max(sizes)]
        if not fitting and (wrong := [each for each in called if each.length]):
            shape = " × ".join(map(str, sizes))
            raise UserError(f"{points.name} is {shape}, but {wrong[0].name} has {wrong[0].length:,} labels")

    def kinship(each: _Variable) -> tuple[bool, bool]:
        """X2 goes with y2, and a.X with a.y."""
        rest = [re.sub(rf"\b({_POINTS}|{_LABELS})\b", "", other.stem) for other in (each, points or each)]
        return rest[0] == rest[1], each.is_called("y")

    return max(fitting, key=kinship, default=None)


def _matrix_columns(points: _Variable, turned: bool, like: dict[str, Column] | None) -> dict[str, Column]:
    matrix = points.value.T if turned else points.value
    (rows, width), kept = matrix.shape, list(range(matrix.shape[1]))
    if hasattr(matrix, "tocsc"):
        wanted = [at for at in kept if f"#{at}" in like] if like else matrix.nonzero()[1].tolist()
        kept = kept_indices(rows, range(width), wanted)
        matrix = matrix.tocsc()[:, kept].toarray()
    check_size(*matrix.shape)
    if like and f"#{width - 1}" not in like and not hasattr(points.value, "tocsc"):
        return {}
    name = "K" if points.is_called("k|gram|kernel") else points.name
    return {
        f"#{at}": Column(f"{name}(:,{at + 1})", values)
        for at, values in zip(kept, _finite(matrix.T), strict=True)
    }


def _finite(numbers: Array) -> Array:
    with np.errstate(invalid="ignore"):
        return np.where(np.isfinite(numbers), numbers, np.nan).astype(float)


def _vector(variable: _Variable, role: Role | None) -> Column:
    name, value = variable.name, variable.value
    value = value.toarray() if hasattr(value, "toarray") else value
    if not variable.length:  # one column, or row, for each class
        marks = (value if len(value) >= value.shape[1] else value.T) == 1
        if (marks.sum(axis=1) != 1).any():
            raise UserError(f"{name} gives several labels a row, and a point can have only one")
        return Column(name, marks.argmax(axis=1) + 1.0, role=role)
    if _has_numbers(variable):
        return Column(name, _finite(value.ravel()), role=role)
    return Column.of_text(
        name, ["".join(map(str, np.ravel(cell))).strip() for cell in value.ravel()], role=role
    )


def _joined(column: Column, below: Column | None, test: dict[str, Column]) -> Column:
    below = below or Column("", np.full(len(next(iter(test.values())).numbers), np.nan))
    numbers = np.concatenate([column.numbers, below.numbers])
    if column.texts is None and below.texts is None:
        return replace(column, numbers=numbers)
    return replace(column, numbers=numbers, texts=[*column.written, *below.written])
